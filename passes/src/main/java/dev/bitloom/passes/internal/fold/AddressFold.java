package dev.bitloom.passes.internal.fold;

import dev.bitloom.analysis.internal.value.Alignments;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import org.jspecify.annotations.Nullable;

/** Getelementptr on constants, and integer arithmetic on the addresses of globals. */
final class AddressFold {
  private AddressFold() {}

  static @Nullable Constant gep(Type source, int flags, Constant[] operands, DataLayout layout) {
    if (!Expressions.allows(Opcode.GETELEMENTPTR, operands)) {
      return null;
    }
    ConstantExpr plain = ConstantExpr.gep(source, flags, null, operands);
    Type type = plain.type();
    Constant base = operands[0];
    boolean allZero = true;
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].isPoison()) {
        return type.poison();
      }
      allZero &= i == 0 || operands[i].isZero() || operands[i] instanceof UndefConstant;
    }
    if (base instanceof UndefConstant) {
      return type.undef();
    }
    if (allZero && (type == base.type() || base.isZero())) {
      return base.isZero() ? type.zero() : base;
    }
    if (type.isVector()) {
      Constant lanes = Lanes.map(type, lane -> gep(source, flags, lane, layout), operands);
      return lanes != null ? lanes : plain;
    }
    ApInt offset = Pointers.constantOffset(plain, layout);
    return offset == null || offset.width() > Long.SIZE ? plain : withOffset(plain, offset, layout);
  }

  private static Constant withOffset(ConstantExpr gep, ApInt offset, DataLayout layout) {
    PointerType type = (PointerType) gep.type();
    Constant base = gep.constantOperand(0);
    if (offset.isZero() && base.type() == type) {
      return base;
    }
    ApInt address = absolute(gep, layout);
    if (address != null && !layout.isNonIntegral(type)) {
      return address.isZero()
          ? type.zero()
          : ConstantExpr.cast(Opcode.INTTOPTR, IntConstant.of(gep.context(), address), type);
    }
    ApInt earlier = isPlainGep(base) ? Pointers.constantOffset(base, layout) : null;
    if (!type.isOpaque()) {
      return earlier != null ? joinIndices(base, gep) : gep;
    }
    if (earlier == null) {
      return byteStep(base, offset, gep.flags());
    }
    int flags = gep.flags() & base.flags();
    // Without inbounds, two signed steps that do not wrap may add up to one that does.
    int kept = earlier.saddOverflows(offset) ? flags & Flags.NUW : flags;
    return byteStep(base.constantOperand(0), earlier.add(offset), kept);
  }

  private static boolean isPlainGep(Constant constant) {
    return constant.opcode() == Opcode.GETELEMENTPTR && ((ConstantExpr) constant).inRange() == null;
  }

  /** The one spelling of an offset from an opaque pointer, so that equal addresses are the same. */
  private static Constant byteStep(Constant base, ApInt offset, int flags) {
    IrContext context = base.context();
    return offset.isZero()
        ? base
        : ConstantExpr.gep(context.intType(8), flags, null, base, IntConstant.of(context, offset));
  }

  /** With typed pointers, an outer step that starts with zero goes on where the inner one ends. */
  private static Constant joinIndices(Constant inner, ConstantExpr outer) {
    if (inner.operandCount() < 2
        || outer.operandCount() < 2
        || !outer.constantOperand(1).isZero()) {
      return outer;
    }
    int count = inner.operandCount();
    Constant[] operands = new Constant[count + outer.operandCount() - 2];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = i < count ? inner.constantOperand(i) : outer.constantOperand(i - count + 2);
    }
    int flags = inner.flags() & outer.flags();
    return ConstantExpr.gep(inner.sourceElementType(), flags, null, operands);
  }

  /** The address of a scalar pointer that is a plain number, at the pointer's width; else null. */
  static @Nullable ApInt absolute(Constant pointer, DataLayout layout) {
    Pointers.Address address = Pointers.decompose(pointer, layout);
    int space = pointer.type().addressSpace();
    int bits = layout.pointerBits(space);
    ApInt start;
    if (Constants.isZero(address.base())) {
      start = ApInt.zero(bits);
    } else if (address.base().opcode() == Opcode.INTTOPTR
        && address.base().operand(0) instanceof IntConstant number) {
      start = number.value().zext(bits);
    } else {
      return null;
    }
    // An offset changes only as many low bits as an index has.
    ApInt moving = ApInt.lowBits(bits, layout.indexBits(space));
    return start.andNot(moving).or(start.add(address.offset()).and(moving));
  }

  /** Differences of addresses in one object, and the low bits that an alignment fixes. */
  static @Nullable Constant arithmetic(
      Opcode opcode, Constant left, Constant right, DataLayout layout) {
    Type type = left.type();
    if (left == right && (opcode == Opcode.SUB || opcode == Opcode.XOR)) {
      return type.zero();
    }
    Pointers.Address a = addressIn(left, layout);
    if (a == null) {
      return left.isZero() && (opcode.isShift() || opcode.isDivision()) ? left : null;
    }
    if (opcode == Opcode.SUB) {
      Pointers.Address b = addressIn(right, layout);
      boolean related = b != null && a.base() == b.base();
      return b != null && related && type.scalarBits() <= indexBits(a, layout)
          ? Constants.integer(type, a.offset() - b.offset())
          : null;
    }
    if (!(right instanceof IntConstant number)) {
      return null;
    }
    boolean modulus = opcode == Opcode.UREM && number.value().isPowerOfTwo();
    ApInt mask = modulus ? number.value().add(-1) : number.value();
    int fixedBits = Math.min(Alignments.stated(a.base(), layout).log2(), indexBits(a, layout));
    return (modulus || opcode == Opcode.AND) && mask.activeBits() <= fixedBits
        ? Constants.integer(type, a.offset() & mask.longValue())
        : null;
  }

  private static Pointers.@Nullable Address addressIn(Constant integer, DataLayout layout) {
    boolean isAddress = integer.opcode() == Opcode.PTRTOINT || integer.opcode() == Opcode.PTRTOADDR;
    return isAddress ? Pointers.decompose(integer.operand(0), layout) : null;
  }

  private static int indexBits(Pointers.Address address, DataLayout layout) {
    return layout.indexBits(address.base().type().addressSpace());
  }
}
