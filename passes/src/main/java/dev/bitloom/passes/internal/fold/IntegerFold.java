package dev.bitloom.passes.internal.fold;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import org.jspecify.annotations.Nullable;

/** Binary operators on scalar integers. */
final class IntegerFold {
  private IntegerFold() {}

  static @Nullable Constant binary(
      Opcode opcode, int flags, Constant left, Constant right, DataLayout layout) {
    Type type = left.type();
    if (left instanceof IntConstant a && right instanceof IntConstant b) {
      return isPoison(opcode, flags, a.value(), b.value())
          ? type.poison()
          : Constants.integer(type, evaluate(opcode, a.value(), b.value()));
    }
    boolean undefined = right instanceof UndefConstant && (opcode.isDivision() || opcode.isShift());
    if (left.isPoison() || right.isPoison() || undefined) {
      return type.poison();
    }
    if (opcode.isCommutative() && left instanceof IntConstant) {
      return binary(opcode, flags, right, left, layout);
    }
    Constant known = right instanceof IntConstant b ? byRightOperand(opcode, left, b) : null;
    if (known != null) {
      return known;
    }
    if (left instanceof UndefConstant || right instanceof UndefConstant) {
      return withUndef(opcode, left, right);
    }
    return AddressFold.arithmetic(opcode, left, right, layout);
  }

  private static boolean isPoison(Opcode opcode, int flags, ApInt a, ApInt b) {
    boolean nuw = (flags & Flags.NUW) != 0;
    boolean nsw = (flags & Flags.NSW) != 0;
    boolean exact = (flags & Flags.EXACT) != 0;
    int amount = b.limitedValue(a.width());
    return switch (opcode) {
      case ADD -> (nuw && a.uaddOverflows(b)) || (nsw && a.saddOverflows(b));
      case SUB -> (nuw && a.usubOverflows(b)) || (nsw && a.ssubOverflows(b));
      case MUL -> (nuw && a.umulOverflows(b)) || (nsw && a.smulOverflows(b));
      case UDIV, UREM -> b.isZero() || (exact && !a.urem(b).isZero());
      case SDIV, SREM -> b.isZero() || a.sdivOverflows(b) || (exact && !a.srem(b).isZero());
      case SHL ->
          amount == a.width()
              || (nuw && a.ushlOverflows(amount))
              || (nsw && a.sshlOverflows(amount));
      case LSHR, ASHR -> amount == a.width() || (exact && a.countTrailingZeros() < amount);
      default -> (flags & Flags.DISJOINT) != 0 && a.intersects(b);
    };
  }

  static ApInt evaluate(Opcode opcode, ApInt a, ApInt b) {
    return switch (opcode) {
      case ADD -> a.add(b);
      case SUB -> a.sub(b);
      case MUL -> a.mul(b);
      case UDIV -> a.udiv(b);
      case SDIV -> a.sdiv(b);
      case UREM -> a.urem(b);
      case SREM -> a.srem(b);
      case SHL -> a.shl(b.limitedValue(a.width()));
      case LSHR -> a.lshr(b.limitedValue(a.width()));
      case ASHR -> a.ashr(b.limitedValue(a.width()));
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      default -> throw new IllegalArgumentException(opcode.keyword() + " is no integer operator");
    };
  }

  /** The results that a number on the right decides, whatever is on the left. */
  private static @Nullable Constant byRightOperand(
      Opcode opcode, Constant left, IntConstant right) {
    ApInt value = right.value();
    Type type = left.type();
    if ((opcode.isDivision() && value.isZero())
        || (opcode.isShift() && value.limitedValue(value.width()) == value.width())) {
      return type.poison();
    }
    return switch (opcode) {
      case MUL -> value.isZero() ? right : value.isOne() ? left : null;
      case UDIV, SDIV -> value.isOne() ? left : null;
      case UREM, SREM -> value.isOne() ? type.zero() : null;
      case AND -> value.isZero() ? right : value.isAllOnes() ? left : null;
      case OR -> value.isZero() ? left : value.isAllOnes() ? right : null;
      default -> value.isZero() ? left : null;
    };
  }

  /** The result is undef if it can be any value, and otherwise a value that it can always be. */
  private static Constant withUndef(Opcode opcode, Constant left, Constant right) {
    Type type = left.type();
    return switch (opcode) {
      case ADD, SUB -> type.undef();
      case XOR -> left == right ? type.zero() : type.undef();
      case AND -> left == right ? left : type.zero();
      case OR -> left == right ? left : Constants.integer(type, -1);
      case MUL ->
          left == right || (right instanceof IntConstant factor && factor.value().testBit(0))
              ? left
              : type.zero();
      default -> type.zero();
    };
  }
}
