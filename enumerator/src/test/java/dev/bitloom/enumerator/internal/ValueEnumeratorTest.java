package dev.bitloom.enumerator.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.parser.internal.IrParser;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValueEnumeratorTest {
  @Test
  void findsTypesThatOnlyOperationsName() {
    ValueEnumerator numbers =
        enumerate(
            """
            @g = global ptr getelementptr ([2 x i2], ptr @g, i64 0, i64 1)
            define void @f(ptr %p, <2 x i8> %v) {
              %a = alloca i3
              %b = getelementptr i4, ptr %p, i64 1
              call void (i8, ...) %p(i8 0, ptr byval(i5) %p)
              %s = shufflevector <2 x i8> %v, <2 x i8> %v, <3 x i32> zeroinitializer
              ret void, !note !{ptr getelementptr (i6, ptr @g, i64 1)}
            }
            """);
    assertThat(numbers.types().stream().map(Type::toString).toList())
        .containsAtLeast("[2 x i2]", "i2", "i3", "i4", "i5", "i6", "void (i8, ...)", "<3 x i32>");
  }

  @Test
  void namesOnlyIdentifiedStructsBeforeTheirNumbers() {
    ValueEnumerator numbers =
        enumerate(
            """
            %a = type { %b*, [2 x %a*] }
            %b = type { %a, void (%b*)* }
            @g = external global %a*
            """);
    assertThat(numbers.types()).containsNoDuplicates();
    for (Type type : numbers.types()) {
      for (int i = 0; i < type.partCount(); i++) {
        if (!(type.part(i) instanceof StructType struct) || struct.isLiteral()) {
          assertThat(numbers.numberOf(type.part(i))).isLessThan(numbers.numberOf(type));
        }
      }
    }
  }

  @Test
  void numbersConstantsAfterTheirOperands() {
    ValueEnumerator numbers =
        enumerate(
            """
            @g = global { i64, [2 x ptr] } { i64 add (i64 ptrtoint (ptr @g to i64), i64 1),
                [2 x ptr] [ptr getelementptr (i8, ptr @g, i64 7), ptr null] }
            """);
    assertThat(numbers.constants()).hasSize(8);
    for (Constant constant : numbers.constants()) {
      for (int i = 0; i < constant.operandCount(); i++) {
        assertThat(numbers.numberOf(constant.constantOperand(i)))
            .isLessThan(numbers.numberOf(constant));
      }
    }
  }

  @Test
  void givesAFunctionTheMetadataThatOnlyItUses() {
    ValueEnumerator numbers =
        enumerate(
            """
            define void @f() { ret void, !a !{!"first", !0} }
            define void @g() { ret void, !a !{!"second", !0} }
            !0 = distinct !{!{!"shared"}}
            """);
    assertThat(strings(numbers.metadata())).containsExactly("shared");
    assertThat(numbers.metadata()).hasSize(3);
    FunctionNumbering locals = new FunctionNumbering(numbers);
    locals.enter(1);
    assertThat(strings(locals.metadata())).containsExactly("second");
    assertThat(locals.numberOf(locals.metadata().get(0))).isEqualTo(3);
  }

  @Test
  void numbersArgumentsThenConstantsThenResults() {
    ValueEnumerator numbers =
        enumerate(
            """
            @g = global i32 1
            define i32 @f(i32 %x) {
              %a = add i32 %x, 1
              %b = add i32 %a, 2
              ret i32 %b
            }
            """);
    FunctionNumbering locals = new FunctionNumbering(numbers);
    IrFunction function = locals.enter(0);
    Instruction first = function.entryBlock().first();
    List<Value> inOrder =
        List.of(
            function,
            first.operand(1),
            function.argument(0),
            first.next().operand(1),
            first,
            first.next());
    assertThat(inOrder.stream().map(locals::numberOf).toList())
        .containsExactly(1, 2, 3, 4, 5, 6)
        .inOrder();
  }

  @Test
  void walksLongChainsWithoutRecursion() {
    IrModule module = new IrModule(Release.NEWEST);
    MdNode chain = MdNode.tuple(module.context());
    for (int i = 0; i < 100_000; i++) {
      chain = MdNode.tuple(module.context(), chain);
    }
    module.declareNamedMetadata("chain").add(chain);
    assertThat(new ValueEnumerator(module).numberOf(chain)).isEqualTo(100_000);
  }

  @Test
  void refusesAGlobalThatWasRemoved() {
    IrModule module = IrParser.parse("@a = global i8 0\n@b = global ptr @a");
    module.removeAll(List.of(module.global("a")));
    assertThat(assertThrows(InvalidIrException.class, () -> new ValueEnumerator(module)))
        .hasMessageThat()
        .contains("@a is used, but is not in the module");
  }

  private static ValueEnumerator enumerate(String text) {
    return new ValueEnumerator(IrParser.parse(text));
  }

  private static List<String> strings(List<Metadata> metadata) {
    return metadata.stream()
        .filter(MdString.class::isInstance)
        .map(item -> ((MdString) item).string())
        .toList();
  }
}
