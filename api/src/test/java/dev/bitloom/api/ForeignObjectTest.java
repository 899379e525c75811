package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.ValueMetadata;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No way into a module takes what belongs to another. */
class ForeignObjectTest {
  private static final String TEXT =
      """
      $c = comdat any
      @g = global i37 99, comdat($c)
      define void @f(ptr byval(i37) %p) {
        ret void
      }
      !n = !{!0}
      !0 = !{!"text"}
      """;

  static List<Executable> misuses() {
    IrModule ours = Bitloom.parse(TEXT);
    IrModule theirs = Bitloom.parse(TEXT);
    IrFunction function = ours.function("f");
    Instruction ret = function.entryBlock().terminator();
    Constant constant = theirs.variables().get(0).initializer();
    MdNode node = theirs.namedMetadata().get("n").get(0);
    return List.of(
        () -> ours.defineVariable("copy", constant),
        () -> ours.declareFunction("other", theirs.function("f").functionType()),
        () -> ours.declareNamedMetadata("n").add(node),
        () -> ours.namedMetadata().get("n").set(0, node),
        () -> function.appendBlock(new BasicBlock(theirs.context())),
        () -> function.setPersonality(theirs.function("f")),
        () -> function.setAttributes(theirs.function("f").attributes()),
        () -> function.setComdat(theirs.comdat("c")),
        () -> function.entryBlock().prepend(Instructions.freeze(constant)),
        () -> ret.attach(MetadataKinds.ANNOTATION, node),
        () -> ret.setDebugLocation(node),
        () -> Instructions.store(constant, function.argument(0), null),
        () -> Instructions.gep(constant.type(), function.argument(0)),
        () -> MdNode.tuple(ours.context(), node.operand(0)),
        () -> MdNode.distinctTuple(ours.context(), ValueMetadata.of(constant)),
        () -> FunctionType.of(ours.context().voidType(), constant.type()),
        () -> StructType.identified(ours.context(), "s").setBody(false, constant.type()));
  }

  @ParameterizedTest
  @MethodSource("misuses")
  void throwsAndSaysWhy(Executable misuse) {
    assertThat(assertThrows(IllegalArgumentException.class, misuse))
        .hasMessageThat()
        .contains("belongs to another module");
  }

  @Test
  void anArgumentIsReplacedInBlocksThatHaveMoved() {
    IrModule module =
        Bitloom.parse("define i8 @old(i8 %x) {\n  ret i8 %x\n}\ndeclare i8 @new(i8, i8)");
    IrFunction old = module.function("old");
    IrFunction wider = module.function("new");
    BasicBlock block = old.entryBlock();
    old.removeBlock(block);
    wider.appendBlock(block);
    old.argument(0).replaceAllUsesWith(wider.argument(1));
    assertThat(block.terminator().operand(0)).isSameInstanceAs(wider.argument(1));
  }
}
