package dev.bitloom.passes.internal.fold;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/** Casts of constants. */
final class CastFold {
  private final DataLayout layout;

  CastFold(DataLayout layout) {
    this.layout = layout;
  }

  @Nullable Constant cast(Opcode opcode, int flags, Constant operand, Type type) {
    if (opcode == Opcode.BITCAST && operand.type() == type) {
      return operand;
    }
    if (type.kind() == TypeKind.X86_MMX || type.kind() == TypeKind.X86_AMX) {
      return operand instanceof UndefConstant ? UndefConstant.of(type, operand.isPoison()) : null;
    }
    Constant folded = evaluate(opcode, flags, operand, type);
    if (folded == null && operand.opcode().isCast()) {
      folded = pair(opcode, operand, type);
    }
    return folded == null && Expressions.allows(opcode, operand)
        ? ConstantExpr.cast(opcode, operand, type)
        : folded;
  }

  @Nullable Constant resize(Constant operand, Type type, boolean signed) {
    int growth = type.scalarBits() - operand.type().scalarBits();
    Opcode opcode = growth < 0 ? Opcode.TRUNC : signed ? Opcode.SEXT : Opcode.ZEXT;
    return growth == 0 ? operand : cast(opcode, Flags.NONE, operand, type);
  }

  private @Nullable Constant evaluate(Opcode opcode, int flags, Constant operand, Type type) {
    if (operand.isPoison()) {
      return type.poison();
    }
    if (operand instanceof UndefConstant) {
      return reachesEveryValue(opcode, operand.type(), type) ? type.undef() : type.zero();
    }
    if (operand.isZero() && opcode != Opcode.ADDRSPACECAST) {
      return type.zero();
    }
    if (!operand.type().hasShapeOf(type)) {
      return BitCasts.regroup(operand, type, layout.isBigEndian());
    }
    if (type.isVector()) {
      boolean staysWhole = opcode == Opcode.ADDRSPACECAST && !type.isScalable();
      return staysWhole
          ? null
          : Lanes.map(type, lane -> cast(opcode, flags, lane[0], type.scalarType()), operand);
    }
    if (opcode == Opcode.BITCAST && !type.isPointer()) {
      return BitCasts.regroup(operand, type, layout.isBigEndian());
    }
    if (operand instanceof IntConstant integer) {
      return ofInteger(opcode, flags, integer.value(), type);
    }
    SoftFloat real = Floats.of(operand);
    if (real != null) {
      return ofFloat(opcode, real, type);
    }
    return opcode == Opcode.PTRTOINT || opcode == Opcode.PTRTOADDR ? address(operand, type) : null;
  }

  private boolean reachesEveryValue(Opcode opcode, Type from, Type to) {
    return switch (opcode) {
      case ZEXT, SEXT, UITOFP, SITOFP, FPEXT -> false;
      case PTRTOINT, INTTOPTR -> layout.sizeInBits(to) <= layout.sizeInBits(from);
      default -> true;
    };
  }

  private @Nullable Constant ofInteger(Opcode opcode, int flags, ApInt value, Type type) {
    int width = type.scalarBits();
    if (((flags & Flags.NNEG) != 0 && value.isNegative())
        || ((flags & Flags.NUW) != 0 && value.activeBits() > width)
        || ((flags & Flags.NSW) != 0 && value.significantBits() > width)) {
      return type.poison();
    }
    return switch (opcode) {
      case TRUNC, SEXT -> Constants.integer(type, value.sext(width));
      case ZEXT -> Constants.integer(type, value.zext(width));
      case UITOFP, SITOFP -> toFloat(value, opcode == Opcode.SITOFP, type);
      default -> null;
    };
  }

  private static @Nullable Constant toFloat(ApInt value, boolean signed, Type type) {
    FloatFormat format = type.floatFormat();
    // A pair of doubles holds many longer numbers exactly, which rounding to its precision loses.
    return format == FloatFormat.PPC_FP128
            && (signed ? value.significantBits() : value.activeBits()) > format.precision()
        ? null
        : Floats.constant(type, SoftFloat.ofInteger(format, value, signed));
  }

  private static Constant ofFloat(Opcode opcode, SoftFloat value, Type type) {
    if (type.isFloat()) {
      return Floats.constant(type, value.convert(type.floatFormat()));
    }
    ApInt whole = value.toInteger(type.scalarBits(), opcode == Opcode.FPTOSI);
    return whole == null ? type.poison() : Constants.integer(type, whole);
  }

  private @Nullable Constant address(Constant pointer, Type type) {
    ApInt address =
        layout.isNonIntegral(pointer.type()) ? null : AddressFold.absolute(pointer, layout);
    return address == null ? null : Constants.integer(type, address.zext(type.scalarBits()));
  }

  /** Folds a cast of a cast into one cast or none. */
  private @Nullable Constant pair(Opcode outer, Constant middle, Type type) {
    Opcode inner = middle.opcode();
    Constant source = middle.constantOperand(0);
    Opcode joined = joined(outer, inner);
    if (joined != null && joined.canCast(source.type(), type)) {
      return cast(joined, Flags.NONE, source, type);
    }
    if (outer == Opcode.TRUNC && (inner == Opcode.ZEXT || inner == Opcode.SEXT)) {
      return resize(source, type, inner == Opcode.SEXT);
    }
    if (outer == Opcode.PTRTOINT && inner == Opcode.INTTOPTR) {
      Constant held = resize(source, layout.intPtrType(middle.type()), false);
      return held == null || layout.isNonIntegral(middle.type()) ? null : resize(held, type, false);
    }
    boolean roundTrip =
        outer == Opcode.INTTOPTR
            && inner == Opcode.PTRTOINT
            && source.type().addressSpace() == type.addressSpace()
            && middle.type().scalarBits() >= layout.pointerBits(type.addressSpace())
            && !layout.isNonIntegral(type);
    return roundTrip ? cast(Opcode.BITCAST, Flags.NONE, source, type) : null;
  }

  private static @Nullable Opcode joined(Opcode outer, Opcode inner) {
    boolean joins =
        switch (outer) {
          case BITCAST ->
              inner == outer || inner == Opcode.INTTOPTR || inner == Opcode.ADDRSPACECAST;
          case TRUNC -> inner == outer || inner == Opcode.PTRTOINT;
          case ZEXT, SEXT -> inner == outer || inner == Opcode.ZEXT;
          default -> false;
        };
    if (joins) {
      return inner;
    }
    return inner == Opcode.BITCAST && (outer == Opcode.PTRTOINT || outer == Opcode.ADDRSPACECAST)
        ? outer
        : null;
  }
}
