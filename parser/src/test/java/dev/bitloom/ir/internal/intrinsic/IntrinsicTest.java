package dev.bitloom.ir.internal.intrinsic;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class IntrinsicTest {
  @Test
  void everyRowIsFoundByItsName() {
    for (Intrinsic intrinsic : EnumSet.complementOf(EnumSet.of(Intrinsic.NONE))) {
      assertThat(Intrinsic.byName(intrinsic.baseName())).isEqualTo(intrinsic);
    }
  }

  @Test
  void theLongestStemInTheReleaseWins() {
    assertThat(Intrinsic.byName("llvm.memcpy.inline.p0.p0.i8")).isEqualTo(Intrinsic.MEMCPY_INLINE);
    assertThat(Intrinsic.byName("llvm.memcpy.inline.p0.p0.i8", Release.LLVM_10))
        .isEqualTo(Intrinsic.MEMCPY);
    assertThat(Intrinsic.byName("llvm.trap.i8")).isEqualTo(Intrinsic.NONE);
    assertThat(Intrinsic.byName("llvm.ctpopx")).isEqualTo(Intrinsic.NONE);
  }

  @Test
  void manglesTypedAndOpaquePointers() {
    IrContext context = new IrModule(Release.LLVM_14).context();
    Type lanes = VectorType.of(context.intType(8), 4, true);
    assertThat(Intrinsic.MASKED_LOAD.mangledName(lanes, PointerType.typed(lanes, 3)))
        .isEqualTo("llvm.masked.load.nxv4i8.p3nxv4i8");
    assertThat(Intrinsic.MASKED_LOAD.mangledName(lanes, PointerType.opaque(context, 3)))
        .isEqualTo("llvm.masked.load.nxv4i8.p3");
  }

  /** LLVM gives a declaration that it recognises its own attributes, and its own name. */
  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void llvmHasTheSameNamesAndAttributes(int number) {
    Llvm llvm = Llvm.require(number);
    IrModule ours = new IrModule(Release.of(number));
    Map<String, AttributeList> expected = new LinkedHashMap<>();
    for (Intrinsic intrinsic : Intrinsic.values()) {
      if (intrinsic.existsIn(ours.release()) && !intrinsic.isIn("dbg.")) {
        Type[] overloads = new Type[intrinsic.overloadCount(ours.release())];
        assertWithMessage(intrinsic.baseName())
            .that(choose(intrinsic, ours.context(), overloads, 0))
            .isTrue();
        FunctionType type = intrinsic.type(ours.context(), overloads);
        assertThat(intrinsic.overloads(type)).isEqualTo(overloads);
        ours.add(new IrFunction(ours, intrinsic.mangledName(overloads), type, 0));
        expected.put(intrinsic.mangledName(overloads), intrinsic.attributes(type));
      }
    }
    // Under other names, so that our parser does not supply the attributes itself.
    IrModule theirs =
        IrParser.parse(
            llvm.disassemble(llvm.assemble(IrPrinter.text(ours))).replace("@llvm.", "@plain."),
            ours.release());
    expected.forEach(
        (name, attributes) ->
            assertWithMessage(name)
                .that(theirs.function(name.replace("llvm.", "plain.")).attributes())
                .isEqualTo(attributes));
  }

  private static boolean choose(
      Intrinsic intrinsic, IrContext context, Type[] overloads, int slot) {
    if (slot == overloads.length) {
      try {
        return intrinsic.type(context, overloads) != null;
      } catch (InvalidIrException unsuitable) {
        return false;
      }
    }
    Type integer = context.intType(32);
    Type pointer = context.pointerTo(integer, 0);
    for (Type type :
        List.of(
            pointer,
            integer,
            context.floatType(FloatFormat.FLOAT),
            VectorType.fixed(integer, 840),
            VectorType.fixed(pointer, 840))) {
      overloads[slot] = type;
      if (choose(intrinsic, context, overloads, slot + 1)) {
        return true;
      }
    }
    return false;
  }
}
