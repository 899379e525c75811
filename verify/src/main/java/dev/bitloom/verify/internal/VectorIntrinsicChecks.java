package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_10;
import static dev.bitloom.ir.Release.LLVM_11;
import static dev.bitloom.ir.Release.LLVM_13;
import static dev.bitloom.ir.Release.LLVM_14;
import static dev.bitloom.ir.Release.LLVM_15;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_22;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** The intrinsics for vectors, masked accesses and matrices. */
final class VectorIntrinsicChecks {
  private VectorIntrinsicChecks() {}

  static void check(Report report, Call call, Intrinsic intrinsic) {
    Type result = call.type();
    switch (intrinsic) {
      case MASKED_LOAD -> checkMasked(report, call, result, 0);
      case MASKED_STORE -> checkMasked(report, call, call.argument(0).type(), 1);
      case MASKED_GATHER, MASKED_SCATTER -> {
        int alignment = intrinsic == Intrinsic.MASKED_GATHER ? 1 : 2;
        report.require(
            call.argumentCount() < 4 || Long.bitCount(Shapes.unsigned(call, alignment)) <= 1,
            LLVM_10,
            "the alignment must be 0 or a power of two");
      }
      case GET_ACTIVE_LANE_MASK ->
          report.require(result.isBoolOrBoolVector(), "the result must be a vector of i1");
      case EXPERIMENTAL_GET_VECTOR_LENGTH ->
          report.require(Shapes.signed(call, 1) > 0, "the factor must be positive");
      case STEPVECTOR, EXPERIMENTAL_STEPVECTOR ->
          report.require(
              result.isIntOrIntVector() && result.scalarBits() >= 8,
              "the lanes must be integers of 8 bits or more");
      case VECTOR_INSERT, EXPERIMENTAL_VECTOR_INSERT ->
          checkSubvector(report, result, call.argument(1).type(), Shapes.unsigned(call, 2));
      case VECTOR_EXTRACT, EXPERIMENTAL_VECTOR_EXTRACT ->
          checkSubvector(report, call.argument(0).type(), result, Shapes.unsigned(call, 1));
      case VECTOR_SPLICE, EXPERIMENTAL_VECTOR_SPLICE -> checkSplice(report, call, LLVM_14);
      case EXPERIMENTAL_VP_SPLICE -> checkSplice(report, call, LLVM_22);
      case VECTOR_SPLICE_LEFT, VECTOR_SPLICE_RIGHT ->
          report.require(
              !(call.argument(2) instanceof IntConstant)
                  || Shapes.unsigned(call, 2)
                      < leastLanes(call) + (intrinsic == Intrinsic.VECTOR_SPLICE_LEFT ? 0 : 1),
              "the index is beyond the lanes that the vector is known to have");
      case VECTOR_PARTIAL_REDUCE_ADD,
          VECTOR_PARTIAL_REDUCE_FADD,
          EXPERIMENTAL_VECTOR_PARTIAL_REDUCE_ADD ->
          report.require(
              call.argument(1).type().elementCount() % result.elementCount() == 0,
              "the input must have a multiple of the accumulator's lanes");
      case EXPERIMENTAL_VECTOR_MATCH -> {
        Type haystack = call.argument(0).type();
        Type needles = call.argument(1).type();
        report.require(
            haystack.isIntOrIntVector()
                && needles.scalarType() == haystack.scalarType()
                && !needles.isScalable(),
            "the operands must be vectors of one integer type, the second of a fixed length");
      }
      default -> checkFamilies(report, call, intrinsic);
    }
  }

  private static void checkFamilies(Report report, Call call, Intrinsic intrinsic) {
    if (intrinsic.isIn("vector.reduce.")) {
      Type vector = call.argument(call.argumentCount() - 1).type();
      report.require(
          intrinsic.isIn("vector.reduce.f")
              ? vector.isFloatOrFloatVector()
              : vector.isIntOrIntVector(),
          "the reduction cannot take lanes of this type");
    } else if (intrinsic.isIn("vp.") && report.from(LLVM_15)) {
      checkPredicated(report, call, intrinsic);
    } else if (intrinsic.isIn("matrix.") && report.from(LLVM_11)) {
      checkMatrix(report, call, intrinsic);
    }
  }

  /** Until LLVM 22 the alignment is the argument after the pointer. */
  private static void checkMasked(Report report, Call call, Type vector, int pointer) {
    report.require(
        ((PointerType) call.argument(pointer).type()).mayPointTo(vector),
        "the pointer must point to the vector's type");
    report.require(
        call.argumentCount() < 4 || Long.bitCount(Shapes.unsigned(call, pointer + 1)) == 1,
        LLVM_10,
        "the alignment must be a power of two");
  }

  private static void checkSubvector(Report report, Type whole, Type part, long index) {
    report.require(
        whole.scalarType() == part.scalarType(), "the vectors must have lanes of one type");
    report.require(
        index % part.elementCount() == 0,
        LLVM_13,
        "the index must be a multiple of the subvector's lanes");
    report.require(
        whole.isScalable() != part.isScalable()
            || index <= whole.elementCount() - part.elementCount(),
        LLVM_13,
        "the subvector must lie within the vector");
  }

  private static long leastLanes(Call call) {
    long leastScale =
        call.function().attributes().function().number(AttributeKind.VSCALE_RANGE) >>> 32;
    return call.type().elementCount() * Math.max(1, leastScale);
  }

  private static void checkSplice(Report report, Call call, Release first) {
    long index = Shapes.signed(call, 2);
    long lanes = leastLanes(call);
    report.require(
        index >= -lanes && index < lanes,
        first,
        "the index is beyond the lanes that the vector is known to have");
  }

  private static void checkPredicated(Report report, Call call, Intrinsic intrinsic) {
    switch (intrinsic) {
      case VP_TRUNC -> NumericIntrinsicChecks.checkCast(report, call, Opcode.TRUNC);
      case VP_ZEXT, VP_SEXT -> NumericIntrinsicChecks.checkCast(report, call, Opcode.ZEXT);
      case VP_FPTOUI, VP_FPTOSI, VP_LRINT, VP_LLRINT ->
          NumericIntrinsicChecks.checkCast(report, call, Opcode.FPTOSI);
      case VP_UITOFP, VP_SITOFP -> NumericIntrinsicChecks.checkCast(report, call, Opcode.SITOFP);
      case VP_FPTRUNC -> NumericIntrinsicChecks.checkCast(report, call, Opcode.FPTRUNC);
      case VP_FPEXT -> NumericIntrinsicChecks.checkCast(report, call, Opcode.FPEXT);
      case VP_PTRTOINT -> NumericIntrinsicChecks.checkCast(report, call, Opcode.PTRTOINT);
      case VP_INTTOPTR -> NumericIntrinsicChecks.checkCast(report, call, Opcode.INTTOPTR);
      case VP_FCMP ->
          report.require(
              NumericIntrinsicChecks.isFloatPredicate(Shapes.string(call, 2)),
              "the third argument must be a float predicate");
      case VP_ICMP ->
          report.require(
              Shapes.isOneOf(
                  Shapes.string(call, 2),
                  "eq",
                  "ne",
                  "ugt",
                  "uge",
                  "ult",
                  "ule",
                  "sgt",
                  "sge",
                  "slt",
                  "sle"),
              "the third argument must be an integer predicate");
      case VP_IS_FPCLASS ->
          report.require(
              Shapes.unsigned(call, 1) < NumericIntrinsicChecks.FLOAT_CLASS_LIMIT,
              "the mask of classes must be below 1024");
      default -> {}
    }
  }

  /** The last two arguments are the result's rows and columns, but for a product's inner size. */
  private static void checkMatrix(Report report, Call call, Intrinsic intrinsic) {
    int last = call.argumentCount() - 1;
    boolean product = intrinsic == Intrinsic.MATRIX_MULTIPLY;
    long rows = Shapes.unsigned(call, product ? last - 2 : last - 1);
    long columns = Shapes.unsigned(call, last);
    Type matrix = call.type().isVoid() ? call.argument(0).type() : call.type();
    report.require(
        matrix.isIntOrIntVector() || matrix.isFloatOrFloatVector(),
        "a matrix must hold integers or floats");
    report.require(
        matrix.elementCount() == rows * columns,
        "the matrix must have as many lanes as rows times columns");
    if (product) {
      Type left = call.argument(0).type();
      Type right = call.argument(1).type();
      long inner = Shapes.unsigned(call, last - 1);
      report.require(
          left.scalarType() == matrix.scalarType() && right.scalarType() == matrix.scalarType(),
          "the matrices must have lanes of one type");
      report.require(
          left.elementCount() == rows * inner && right.elementCount() == inner * columns,
          LLVM_17,
          "each factor must have the shape that is given for it");
    } else if (intrinsic != Intrinsic.MATRIX_TRANSPOSE) {
      report.require(
          Shapes.unsigned(call, last - 3) >= rows,
          "the stride must be at least the number of rows");
      report.require(
          call.argument(last - 3).type().scalarBits() <= Long.SIZE,
          LLVM_22,
          "the stride cannot be wider than 64 bits");
    }
  }
}
