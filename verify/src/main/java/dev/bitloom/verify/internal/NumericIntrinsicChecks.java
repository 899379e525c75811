package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_11;
import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_18;
import static dev.bitloom.ir.Release.LLVM_20;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** The intrinsics for integers and floats, constrained ones included. */
final class NumericIntrinsicChecks {
  static final int FLOAT_CLASS_LIMIT = 1 << 10;

  private NumericIntrinsicChecks() {}

  static void check(Report report, Call call, Intrinsic intrinsic) {
    Type result = call.type();
    switch (intrinsic) {
      case BSWAP ->
          report.require(
              result.scalarBits() % 16 == 0, LLVM_11, "llvm.bswap needs an even number of bytes");
      case SCMP, UCMP ->
          report.require(
              result.scalarBits() >= 2 && result.hasShapeOf(call.argument(0).type()),
              "the result needs two bits or more for each lane of the operands");
      case SMUL_FIX, SMUL_FIX_SAT, SDIV_FIX, SDIV_FIX_SAT ->
          report.require(
              Shapes.unsigned(call, 2) < result.scalarBits(), "the scale must be below the width");
      case UMUL_FIX, UMUL_FIX_SAT, UDIV_FIX, UDIV_FIX_SAT ->
          report.require(
              Shapes.unsigned(call, 2) <= result.scalarBits(),
              "the scale must not exceed the width");
      case IS_FPCLASS ->
          report.require(
              Shapes.unsigned(call, 1) < FLOAT_CLASS_LIMIT,
              LLVM_16,
              "the mask of classes must be below 1024");
      case LROUND, LLROUND -> checkRounding(report, call, LLVM_20);
      case LRINT, LLRINT -> checkRounding(report, call, LLVM_18);
      case FPTRUNC_ROUND ->
          report.require(
              isRoundingMode(Shapes.string(call, 1))
                  && !Shapes.string(call, 1).equals("round.dynamic"),
              "the last argument must be a static rounding mode");
      default -> {
        if (intrinsic.isIn("experimental.constrained.")) {
          checkConstrained(report, call, intrinsic);
        }
      }
    }
  }

  private static void checkRounding(Report report, Call call, Release firstWithVectors) {
    report.require(
        call.type().hasShapeOf(call.argument(0).type()),
        "the result must have the lanes of the operand");
    report.require(
        !call.type().isVector() || report.from(firstWithVectors),
        "this intrinsic takes no vectors in this release");
  }

  private static void checkConstrained(Report report, Call call, Intrinsic intrinsic) {
    int last = call.argumentCount() - 1;
    Type source = call.argument(0).type();
    report.require(
        Shapes.isOneOf(
            Shapes.string(call, last), "fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict"),
        "the last argument must be an exception behaviour");
    if (intrinsic == Intrinsic.CONSTRAINED_FCMP || intrinsic == Intrinsic.CONSTRAINED_FCMPS) {
      report.require(
          isFloatPredicate(Shapes.string(call, 2)), "the third argument must be a float predicate");
    } else if (call.argument(last - 1) instanceof MetadataValue) {
      report.require(
          isRoundingMode(Shapes.string(call, last - 1)),
          "the argument before the last must be a rounding mode");
    }
    switch (intrinsic) {
      case CONSTRAINED_LRINT, CONSTRAINED_LLRINT, CONSTRAINED_LROUND, CONSTRAINED_LLROUND ->
          report.require(
              !source.isVector() && !call.type().isVector(), "this intrinsic takes no vectors");
      case CONSTRAINED_FPTOSI, CONSTRAINED_FPTOUI -> checkCast(report, call, Opcode.FPTOSI);
      case CONSTRAINED_SITOFP, CONSTRAINED_UITOFP -> checkCast(report, call, Opcode.SITOFP);
      case CONSTRAINED_FPTRUNC -> checkCast(report, call, Opcode.FPTRUNC);
      case CONSTRAINED_FPEXT -> checkCast(report, call, Opcode.FPEXT);
      default -> {}
    }
  }

  /** For an intrinsic that does to its first argument what a cast does. */
  static void checkCast(Report report, Call call, Opcode cast) {
    Type source = call.argument(0).type();
    if (!cast.canCast(source, call.type())) {
      report.fail("this intrinsic cannot turn " + source + " into " + call.type());
    }
  }

  private static boolean isRoundingMode(String text) {
    return Shapes.isOneOf(
        text,
        "round.dynamic",
        "round.tonearest",
        "round.tonearestaway",
        "round.downward",
        "round.upward",
        "round.towardzero");
  }

  static boolean isFloatPredicate(String text) {
    return Shapes.isOneOf(
        text, "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
        "ule", "une");
  }
}
