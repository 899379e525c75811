package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Grows expression trees of a wanted type, from the operations that one function favours. */
final class Computations {
  private static final List<Intrinsic> ON_INTEGERS =
      List.of(
          Intrinsic.SMAX,
          Intrinsic.SMIN,
          Intrinsic.UMAX,
          Intrinsic.UMIN,
          Intrinsic.ABS,
          Intrinsic.CTPOP,
          Intrinsic.CTLZ,
          Intrinsic.CTTZ,
          Intrinsic.BSWAP,
          Intrinsic.BITREVERSE,
          Intrinsic.FSHL,
          Intrinsic.FSHR,
          Intrinsic.UADD_SAT,
          Intrinsic.SADD_SAT,
          Intrinsic.USUB_SAT,
          Intrinsic.SSUB_SAT,
          Intrinsic.USHL_SAT,
          Intrinsic.SSHL_SAT);
  private static final List<Intrinsic> ON_FLOATS =
      List.of(
          Intrinsic.FABS,
          Intrinsic.FABS,
          Intrinsic.COPYSIGN,
          Intrinsic.SQRT,
          Intrinsic.FLOOR,
          Intrinsic.CEIL,
          Intrinsic.TRUNC,
          Intrinsic.ROUND,
          Intrinsic.MINNUM,
          Intrinsic.MAXNUM,
          Intrinsic.MINIMUM,
          Intrinsic.MAXIMUM,
          Intrinsic.FMA,
          Intrinsic.FMULADD);
  private static final List<Intrinsic> WITH_OVERFLOW =
      List.of(
          Intrinsic.SADD_WITH_OVERFLOW,
          Intrinsic.UADD_WITH_OVERFLOW,
          Intrinsic.SSUB_WITH_OVERFLOW,
          Intrinsic.USUB_WITH_OVERFLOW,
          Intrinsic.SMUL_WITH_OVERFLOW,
          Intrinsic.UMUL_WITH_OVERFLOW);
  private static final List<Opcode> OPERATIONS =
      List.of(
          Opcode.ADD,
          Opcode.ADD,
          Opcode.SUB,
          Opcode.SUB,
          Opcode.MUL,
          Opcode.UDIV,
          Opcode.SDIV,
          Opcode.UREM,
          Opcode.SREM,
          Opcode.SHL,
          Opcode.SHL,
          Opcode.LSHR,
          Opcode.LSHR,
          Opcode.ASHR,
          Opcode.AND,
          Opcode.AND,
          Opcode.OR,
          Opcode.OR,
          Opcode.XOR,
          Opcode.XOR,
          Opcode.ZEXT,
          Opcode.ZEXT,
          Opcode.SEXT,
          Opcode.SELECT,
          Opcode.SELECT,
          Opcode.CALL,
          Opcode.CALL,
          Opcode.FREEZE,
          Opcode.BITCAST,
          Opcode.EXTRACTVALUE,
          Opcode.SHUFFLEVECTOR,
          Opcode.FPTOSI);

  /** The fast-math flags that leave a result that can be checked. */
  private static final int CHECKABLE_FLAGS = Flags.POISON_GENERATING | Flags.NSZ;

  private final Body body;
  private final Dice dice;
  private final Palette palette;
  private final IrContext context;
  private final List<Opcode> favourites = new ArrayList<>();
  private final List<Intrinsic> intrinsics;
  private final boolean usesFlags;

  Computations(Body body, Dice dice, Palette palette) {
    this.body = body;
    this.dice = dice;
    this.palette = palette;
    this.context = body.context();
    for (int i = dice.between(2, 8); i > 0; i--) {
      favourites.add(dice.pick(OPERATIONS));
    }
    this.intrinsics = List.of(dice.pick(ON_INTEGERS), dice.pick(ON_INTEGERS));
    this.usesFlags = !dice.oneIn(3);
  }

  Value of(Type type, int depth) {
    if (depth <= 0 || dice.oneIn(8)) {
      Value found = body.find(other -> other == type);
      return found != null
          ? found
          : depth < -1 ? palette.constant(type) : converted(type, depth - 1);
    }
    Opcode opcode = dice.pick(favourites);
    if (opcode == Opcode.SELECT) {
      Type condition = dice.oneIn(5) ? context.boolType() : type.withScalarType(context.boolType());
      return add(
          Instructions.select(
              of(condition, depth - 1), operand(type, depth), operand(type, depth)));
    } else if (opcode == Opcode.FREEZE && opcode.releases().contains(body.release())) {
      return add(Instructions.freeze(of(type, depth - 1)));
    } else if (opcode == Opcode.SHUFFLEVECTOR || (type.isVector() && dice.oneIn(8))) {
      return lanes(type, depth);
    } else if (type.isFloatOrFloatVector()) {
      return real(type, depth);
    }
    return type.isBoolOrBoolVector() && !dice.oneIn(3)
        ? comparison(type, depth)
        : integer(opcode, type, depth);
  }

  /** An operand that is a constant, a known value or a smaller tree. */
  private Value operand(Type type, int depth) {
    return dice.oneIn(3) ? palette.constant(type) : of(type, dice.flip() ? 0 : depth - 1);
  }

  private Instruction add(Instruction instruction) {
    if (usesFlags) {
      instruction.setFlags(dice.flags(instruction.opcode(), instruction.type()) & CHECKABLE_FLAGS);
    }
    return body.add(instruction);
  }

  private Value comparison(Type type, int depth) {
    boolean ofReals = palette.usesReals() && !dice.oneIn(4);
    Type compared = type.withScalarType(ofReals ? palette.real() : palette.integer());
    return add(
        Instructions.compare(
            dice.predicate(ofReals ? Opcode.FCMP : Opcode.ICMP),
            of(compared, depth - 1),
            dice.flip() ? palette.constant(compared) : of(compared, depth - 1)));
  }

  private Value integer(Opcode opcode, Type type, int depth) {
    if (type.isBoolOrBoolVector() && opcode != Opcode.EXTRACTVALUE && !dice.oneIn(6)) {
      Value left = of(type, depth - 1);
      Value right = of(type, depth - 1);
      return add(
          switch (dice.below(6)) {
            case 0 -> Instructions.select(left, right, type.zero());
            case 1 -> Instructions.select(left, Constants.bool(type, true), right);
            case 2 ->
                Instructions.binary(
                    Opcode.XOR, left, dice.flip() ? right : Constants.bool(type, true));
            default -> Instructions.binary(dice.pick(Opcode.AND, Opcode.OR), left, right);
          });
    }
    if (opcode.isBinary()) {
      Value left = dice.oneIn(6) ? palette.constant(type) : of(type, depth - 1);
      return add(Instructions.binary(opcode, left, rightOperand(opcode, type, depth)));
    }
    return switch (opcode) {
      case CALL -> intrinsic(dice.pick(intrinsics), type, depth);
      case EXTRACTVALUE -> overflowing(type, depth);
      case BITCAST -> reinterpreted(type, depth);
      default -> converted(type, depth - 1);
    };
  }

  /** Seldom one that makes every run undefined or poison, since that hides all else. */
  private Value rightOperand(Opcode opcode, Type type, int depth) {
    if (opcode.isShift() || opcode.isDivision()) {
      Value variable = dice.oneIn(3) ? body.find(other -> other == type) : null;
      if (variable != null) {
        Constant limit = Constants.integer(type, opcode.isShift() ? type.scalarBits() - 1 : 1);
        return variable instanceof Argument || dice.oneIn(4)
            ? variable
            : add(Instructions.binary(opcode.isShift() ? Opcode.AND : Opcode.OR, variable, limit));
      }
      return opcode.isShift() ? palette.shiftAmount(type) : palette.divisor(type);
    }
    return opcode == Opcode.XOR && dice.oneIn(3)
        ? Constants.integer(type, -1)
        : operand(type, depth);
  }

  /** A value of the type by way of a cast from one of the palette's. */
  private Value converted(Type type, int depth) {
    Type from = type.withScalarType(palette.scalar());
    Value value = of(from, depth);
    boolean narrows = from.scalarBits() > type.scalarBits();
    if (from == type) {
      return value;
    } else if (from.isFloatOrFloatVector()) {
      return add(
          Instructions.cast(
              type.isIntOrIntVector()
                  ? dice.pick(Opcode.FPTOSI, Opcode.FPTOUI)
                  : narrows ? Opcode.FPTRUNC : Opcode.FPEXT,
              value,
              type));
    }
    return add(
        Instructions.cast(
            type.isFloatOrFloatVector()
                ? dice.pick(Opcode.SITOFP, Opcode.UITOFP)
                : narrows ? Opcode.TRUNC : dice.pick(Opcode.ZEXT, Opcode.SEXT),
            value,
            type));
  }

  private Value reinterpreted(Type type, int depth) {
    int bits = type.scalarBits();
    Type from;
    if (type.isFloatOrFloatVector()) {
      from = type.withScalarType(context.intType(bits));
    } else if (palette.usesReals() && (bits == 32 || bits == 64)) {
      from =
          type.withScalarType(
              context.floatType(bits == 32 ? FloatFormat.FLOAT : FloatFormat.DOUBLE));
    } else if (type.kind() == TypeKind.FIXED_VECTOR) {
      from = context.intType((int) type.primitiveBits());
    } else if (!type.isVector() && bits % 2 == 0) {
      from = VectorType.fixed(context.intType(bits / 2), 2);
    } else {
      return converted(type, depth - 1);
    }
    return add(Instructions.cast(Opcode.BITCAST, of(from, depth - 1), type));
  }

  private Value intrinsic(Intrinsic intrinsic, Type type, int depth) {
    if (!intrinsic.existsIn(body.release())
        || (intrinsic == Intrinsic.BSWAP && type.scalarBits() % 16 != 0)) {
      return converted(type, depth - 1);
    }
    IrFunction callee = IntrinsicDeclarations.declare(body.function().module(), intrinsic, type);
    boolean endsInFlag =
        intrinsic == Intrinsic.ABS || intrinsic == Intrinsic.CTLZ || intrinsic == Intrinsic.CTTZ;
    Value[] arguments = new Value[callee.argumentCount()];
    Arrays.setAll(
        arguments,
        i ->
            i == 0
                ? of(type, depth - 1)
                : endsInFlag
                    ? Constants.bool(context.boolType(), dice.flip())
                    : operand(type, depth));
    return add(Instructions.call(callee, arguments));
  }

  private Value overflowing(Type type, int depth) {
    if (type.isVector()) {
      return converted(type, depth - 1);
    }
    Type operands = type.isInteger(1) ? palette.integer() : type;
    IrFunction callee =
        IntrinsicDeclarations.declare(body.function().module(), dice.pick(WITH_OVERFLOW), operands);
    Value known = body.find(other -> other == callee.functionType().returnType());
    Value pair =
        known != null && dice.flip()
            ? known
            : body.add(
                Instructions.call(callee, of(operands, depth - 1), operand(operands, depth)));
    return body.add(Instructions.extractValue(pair, type.isInteger(1) ? 1 : 0));
  }

  private Value real(Type type, int depth) {
    return switch (dice.below(10)) {
      case 0, 1 ->
          Opcode.FNEG.releases().contains(body.release())
              ? add(Instructions.fneg(of(type, depth - 1)))
              : converted(type, depth - 1);
      case 2, 3 -> intrinsic(dice.pick(ON_FLOATS), type, depth);
      case 4 -> dice.oneIn(4) ? reinterpreted(type, depth) : converted(type, depth - 1);
      default ->
          add(
              Instructions.binary(
                  dice.pick(Opcode.values(), Opcode::isFloatBinary),
                  dice.oneIn(6) ? palette.constant(type) : of(type, depth - 1),
                  operand(type, depth)));
    };
  }

  private Value lanes(Type type, int depth) {
    Type vector = type.isVector() ? type : palette.vectorOf(type);
    int count = (int) vector.elementCount();
    Value index =
        dice.oneIn(8)
            ? of(palette.integer(), 0)
            : IntConstant.of(context.intType(dice.pick(32, 64)), dice.below(count));
    if (!type.isVector()) {
      return add(Instructions.extractElement(of(vector, depth - 1), index));
    }
    if (dice.oneIn(3)) {
      return add(
          Instructions.insertElement(
              dice.flip() ? type.poison() : of(type, depth - 1),
              operand(type.scalarType(), depth),
              index));
    }
    int[] lanes = new int[count];
    boolean blends = dice.oneIn(3);
    Arrays.setAll(
        lanes,
        i ->
            dice.oneIn(12)
                ? ShuffleMasks.UNDEFINED
                : blends ? i + count * dice.below(2) : dice.below(2 * count));
    Constant mask =
        type.isScalable() || dice.oneIn(5)
            ? type.withScalarType(context.intType(32)).zero()
            : ShuffleMasks.of(context, lanes);
    return add(
        Instructions.shuffle(
            of(type, depth - 1), dice.oneIn(3) ? type.poison() : operand(type, depth), mask));
  }
}
