package dev.bitloom.analysis.internal.value;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.fold.Floats;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks each claim about classes on the ends and the middle of every class of {@code half}. */
class FloatClassesTest {
  private static final int[] MAGNITUDES = {
    0, 1, 0x200, 0x3ff, 0x400, 0x3800, 0x3c00, 0x4000, 0x7bff, 0x7c00, 0x7c01, 0x7e00
  };

  private final IrContext context = new IrModule(Release.NEWEST).context();
  private final Type half = context.floatType(FloatFormat.HALF);
  private final ConstantFold folder = new ConstantFold(DataLayout.DEFAULT);

  private List<Constant> samples() {
    List<Constant> samples = new ArrayList<>();
    for (int magnitude : MAGNITUDES) {
      samples.add(Constants.floating(half, ApInt.of(16, magnitude)));
      samples.add(Constants.floating(half, ApInt.of(16, magnitude | 0x8000)));
    }
    return samples;
  }

  @ParameterizedTest
  @EnumSource(names = {"FADD", "FSUB", "FMUL", "FDIV", "FREM"})
  void operators(Opcode opcode) {
    for (Constant a : samples()) {
      for (Constant b : samples()) {
        check(
            folder.binary(opcode, a, b),
            ClassArithmetic.binary(opcode, classOf(a), classOf(b)),
            a,
            b);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MINNUM", "MAXNUM", "MINIMUM", "MAXIMUM", "MINIMUMNUM", "MAXIMUMNUM"})
  void minimaAndMaxima(Intrinsic intrinsic) {
    for (Constant a : samples()) {
      for (Constant b : samples()) {
        check(
            folder.intrinsic(intrinsic, half, a, b),
            ClassArithmetic.intrinsic(intrinsic, classOf(a), classOf(b)),
            a,
            b);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQRT", "FLOOR", "CEIL", "ROUND", "EXP", "LOG", "SIN"})
  void unaryIntrinsics(Intrinsic intrinsic) {
    for (Constant a : samples()) {
      check(
          folder.intrinsic(intrinsic, half, a),
          ClassArithmetic.intrinsic(intrinsic, classOf(a), classOf(a)),
          a,
          a);
    }
  }

  @Test
  void comparisons() {
    for (Constant a : samples()) {
      for (Constant b : samples()) {
        int claimed = FloatCompares.outcomes(classOf(a), Floats.of(b), Denormals.IEEE);
        assertWithMessage("%s against %s", Floats.of(a), Floats.of(b))
            .that(Floats.of(a).compare(Floats.of(b)) & ~claimed)
            .isEqualTo(0);
      }
    }
  }

  private static void check(Constant result, int claimed, Constant a, Constant b) {
    if (result != null) {
      assertWithMessage("%s and %s", Floats.of(a), Floats.of(b))
          .that(classOf(result) & ~claimed)
          .isEqualTo(0);
    }
  }

  private static int classOf(Constant constant) {
    return Floats.of(constant).floatClass();
  }
}
