package dev.bitloom.passes.internal.rules;

import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Match;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The tests that compiled patterns are made of. None allocates on a scalar. */
final class Matchers {
  private Matchers() {}

  /** The intrinsic that a value calls, unless operand bundles add to its meaning. */
  static Intrinsic intrinsic(Value value) {
    return value instanceof Call call && call.opcode() == Opcode.CALL && !call.hasBundles()
        ? Intrinsic.of(call)
        : Intrinsic.NONE;
  }

  /** Which of two operands to match with the one that is not a constant in the pattern. */
  static int varyingSide(Value value) {
    return Immediates.isImmediate(value.operand(0)) && !Immediates.isImmediate(value.operand(1))
        ? 1
        : 0;
  }

  /** Whether this is {@code and} or {@code or} of booleans, bitwise or as a select. */
  static boolean isLogic(Value value, boolean and) {
    if (value.opcode() != Opcode.SELECT) {
      return value.opcode() == (and ? Opcode.AND : Opcode.OR) && value.type().isBoolOrBoolVector();
    }
    return value.operand(0).type() == value.type()
        && (and ? Lanes.isZero(value.operand(2)) : Lanes.isNumber(value.operand(1), 1));
  }

  static Value logicOperand(Value logic, int index, boolean and) {
    return logic.operand(index == 1 && !and && logic.opcode() == Opcode.SELECT ? 2 : index);
  }

  static boolean isLaneBitcast(Value value, boolean toInteger) {
    if (value.opcode() != Opcode.BITCAST || !sameShape(value, value.operand(0))) {
      return false;
    }
    Value number = toInteger ? value.operand(0) : value;
    Value bits = toInteger ? value : value.operand(0);
    return isFloat(number) && isInteger(bits) && hasPlainBits(format(number), width(bits));
  }

  /** A getelementptr, unless {@code inrange} adds to its meaning. */
  static boolean isGep(Value value) {
    return value.opcode() == Opcode.GETELEMENTPTR
        && !(value instanceof ConstantExpr constant && constant.inRange() != null);
  }

  static boolean hasConstantIndices(Value value) {
    return isGep(value) && GepSteps.hasConstantIndices(value);
  }

  /** Whether zero indices give the base even where it is out of bounds. */
  static boolean zeroStepIsBase(Value pointer) {
    return Feature.ZERO_GEP_IS_BASE.isIn(pointer.context().release());
  }

  static boolean isPointerCast(Value value) {
    return value.opcode() == Opcode.BITCAST
        && isPointer(value)
        && sameShape(value, value.operand(0));
  }

  static boolean choosesItsOperand(Value value) {
    return value instanceof Instruction compare
        && compare.opcode().isCompare()
        && Match.choosesItsOperand(compare);
  }

  /** Those of the flags that an instruction lacks, and could have in its release. */
  static int missingFlags(Value value, int flags) {
    return Flags.restrict(value.opcode(), value.type(), flags & ~value.flags()) & ~value.flags();
  }

  /** Whether the format is sign, exponent and fraction in this many bits, as the prover has it. */
  static boolean hasPlainBits(FloatFormat format, int width) {
    return format.bits() == width && format.precision() + format.exponentBits() == width;
  }

  static boolean extendsTo(FloatFormat narrow, FloatFormat wide) {
    return narrow == wide || (narrow.bits() < wide.bits() && wide.includes(narrow));
  }

  static boolean isField(Value value, int index) {
    return value.opcode() == Opcode.EXTRACTVALUE
        && value.operand(0).opcode() == Opcode.CALL
        && value.indices()[0] == index;
  }

  /** Whether a shuffle has no undefined lanes, or its release makes them poison. */
  static boolean makesNoUndef(Value shuffle) {
    return Feature.SHUFFLE_MASK_POISON.isIn(shuffle.context().release())
        || !Immediates.hasUndefinedPart(shuffle.operand(2));
  }

  static boolean isSamePath(int[] a, int[] b) {
    return Arrays.equals(a, b);
  }

  /** Whether one path leads into the member that the other ends at. */
  static boolean areNested(int[] a, int[] b) {
    return Arrays.mismatch(a, b) == Math.min(a.length, b.length);
  }

  /** The type at the end of a path, or null if the aggregate has no such member. */
  static @Nullable Type memberType(Type aggregate, int[] path) {
    Type type = aggregate;
    for (int index : path) {
      if (!type.isAggregate() || index < 0 || index >= type.elementCount()) {
        return null;
      }
      type = type instanceof StructType struct ? struct.field(index) : type.part(0);
    }
    return type;
  }

  /** Whether the last argument of abs, ctlz or cttz makes their edge case poison. */
  static boolean hasFlagArgument(Value call) {
    return !Constants.isZero(call.operand(1));
  }

  /** Whether a call has no attribute or metadata that could make its result poison. */
  static boolean promisesNothing(Value value) {
    Call call = (Call) value;
    return call.attributes().isEmpty() && !call.attachments().has(MetadataKinds.RANGE);
  }

  static boolean isPoison(Value value) {
    return Constants.isPoison(value);
  }

  static boolean isUndef(Value value) {
    return value instanceof UndefConstant;
  }

  static boolean hasUses(Value value, int count) {
    return value instanceof LocalValue local && local.useCount() == count;
  }

  /** 1 if an instruction has just the uses that the pattern accounts for, else 0. */
  static int dies(Value value, int uses) {
    return hasUses(value, uses) ? 1 : 0;
  }

  /** How many instructions it takes to compute something from this value and constants. */
  static int costOn(Value value) {
    return Immediates.isImmediate(value) ? 0 : 1;
  }

  static int width(Value value) {
    return value.type().scalarBits();
  }

  static FloatFormat format(Value value) {
    return value.type().floatFormat();
  }

  static boolean isInteger(Value value) {
    return value.type().isIntOrIntVector();
  }

  static boolean isInteger(Value value, int width) {
    return value.type().scalarType().isInteger(width);
  }

  static boolean isFloat(Value value) {
    return value.type().isFloatOrFloatVector();
  }

  static boolean isComparable(Value value) {
    return isInteger(value) || isPointer(value);
  }

  static boolean isPointer(Value value) {
    return value.type().isPointerOrPointerVector();
  }

  static boolean sameSpace(Value a, Value b) {
    return a.type().addressSpace() == b.type().addressSpace();
  }

  static boolean isVector(Value value) {
    return value.type().isVector();
  }

  static boolean isAggregate(Value value) {
    return value.type().isAggregate();
  }

  static boolean sameElement(Value a, Value b) {
    return a.type().scalarType() == b.type().scalarType();
  }

  static boolean sameShape(Value a, Value b) {
    return a.type().hasShapeOf(b.type());
  }

  static boolean canSelect(Value condition, Value arm) {
    return !isVector(condition) || sameShape(condition, arm);
  }

  static Type shaped(Value shape, int width) {
    return shape.type().withScalarType(shape.context().intType(width));
  }

  static Type shaped(Value shape, Value element) {
    return shape.type().withScalarType(element.type().scalarType());
  }

  /** The root as the class that a fold takes, which its pattern decides. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <I extends Instruction> I asRoot(Value root) {
    return (I) root;
  }
}
