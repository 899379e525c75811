package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ValueMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeBuilderTest {
  private static final int LANGUAGE_C99 = 0x0c;
  private static final int FULL_DEBUG = 1;

  @ParameterizedTest
  @EnumSource(Release.class)
  void fieldsComeBackByName(Release release) {
    IrModule module = Bitloom.read(Bitloom.toBitcode(withDebugInfo(release)));
    assertThat(Bitloom.verify(module)).isEmpty();
    MdNode location = module.function("f").entryBlock().terminator().debugLocation();
    MdNode subprogram = location.node("scope");
    assertThat(location.number("line")).isEqualTo(12);
    assertThat(subprogram.number("isLocal")).isEqualTo(1);
    assertThat(subprogram.number("thisAdjustment")).isEqualTo(-8);
    assertThat(subprogram.node("file").string("filename")).isEqualTo("f.c");
    assertThat(subprogram.node("type").node("types").node(1).number("size")).isEqualTo(32);
    assertThat(new NodeBuilder(location).uniqued()).isSameInstanceAs(location);
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void llvmKeepsTheDebugInfo(int release) {
    byte[] bitcode = Bitloom.toBitcode(withDebugInfo(Release.of(release)));
    assertThat(Llvm.require(release).disassemble(bitcode)).contains("!DILocation(line: 12");
  }

  @Test
  void refusesWhatAFieldCannotHold() {
    IrContext context = new IrModule(Release.LLVM_14).context();
    NodeBuilder location = new NodeBuilder(context, NodeKind.LOCATION);
    assertThrows(IllegalArgumentException.class, () -> location.set("row", 1));
    assertThrows(IllegalArgumentException.class, () -> location.set("column", 1 << 16));
    assertThrows(IllegalArgumentException.class, () -> location.set("scope", 1));
    assertThrows(IllegalArgumentException.class, () -> location.setString("line", "1"));
    assertThrows(IllegalArgumentException.class, () -> location.uniqued().number("scope"));
    assertThrows(InvalidIrException.class, () -> location.set("atomGroup", 1));
    assertThrows(InvalidIrException.class, () -> new NodeBuilder(context, NodeKind.ASSIGN_ID));
  }

  @Test
  void aGrowingTupleShowsOnlyWhatWasAdded() {
    IrContext context = new IrModule(Release.LLVM_22).context();
    MdNode list = MdNode.distinctTuple(context);
    for (int count = 1; count <= 20; count++) {
      int end = count;
      MdNode element = MdNode.distinctTuple(context);
      list.addOperand(element);
      assertThat(list.operandCount()).isEqualTo(count);
      assertThat(list.operands()).hasLength(count);
      assertThat(list.node(count - 1)).isSameInstanceAs(element);
      assertThrows(IndexOutOfBoundsException.class, () -> list.operand(end));
      assertThrows(IndexOutOfBoundsException.class, () -> list.setOperand(end, element));
    }
  }

  @Test
  void aDistinctNodeCanReachItself() {
    IrContext context = new IrModule(Release.LLVM_22).context();
    MdNode loop = MdNode.distinctTuple(context, (Metadata) null);
    loop.setOperand(0, loop);
    assertThat(loop.node(0)).isSameInstanceAs(loop);
    NodeBuilder struct = new NodeBuilder(context, NodeKind.COMPOSITE_TYPE);
    MdNode first = struct.distinct();
    first.setOperand("vtableHolder", first);
    assertThat(first.node("vtableHolder")).isSameInstanceAs(first);
    assertThat(struct.distinct().node("vtableHolder")).isNull();
  }

  private static IrModule withDebugInfo(Release release) {
    IrModule module = new IrModule(release);
    IrContext context = module.context();
    IrBuilder builder = new IrBuilder(module);
    MdNode file = new NodeBuilder(context, NodeKind.FILE).setString("filename", "f.c").uniqued();
    MdNode unit =
        new NodeBuilder(context, NodeKind.COMPILE_UNIT)
            .set("language", LANGUAGE_C99)
            .set("file", file)
            .set("emissionKind", FULL_DEBUG)
            .distinct();
    module.declareNamedMetadata("llvm.dbg.cu").add(unit);
    module
        .declareNamedMetadata("llvm.module.flags")
        .add(
            MdNode.tuple(
                context,
                ValueMetadata.of(builder.int32(2)),
                MdString.of(context, "Debug Info Version"),
                ValueMetadata.of(builder.int32(3))));
    MdNode integer =
        new NodeBuilder(context, NodeKind.BASIC_TYPE)
            .setString("name", "int")
            .set("size", 32)
            .uniqued();
    MdNode signature =
        new NodeBuilder(context, NodeKind.SUBROUTINE_TYPE)
            .set("types", MdNode.tuple(context, null, integer))
            .uniqued();
    MdNode subprogram =
        new NodeBuilder(context, NodeKind.SUBPROGRAM)
            .setString("name", "f")
            .set("file", file)
            .set("type", signature)
            .set("unit", unit)
            .set("isLocal", true)
            .set("thisAdjustment", -8)
            .distinct();
    IrFunction function =
        module.declareFunction("f", FunctionType.of(context.voidType(), context.intType(32)));
    function.setAttachments(Attachments.EMPTY.with(MetadataKinds.DBG, subprogram));
    MdNode location =
        new NodeBuilder(context, NodeKind.LOCATION)
            .set("line", 12)
            .set("scope", subprogram)
            .uniqued();
    builder.atEnd(function.appendBlock("")).locatedAt(location).retVoid();
    return module;
  }
}
