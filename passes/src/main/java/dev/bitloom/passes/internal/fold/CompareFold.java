package dev.bitloom.passes.internal.fold;

import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import org.jspecify.annotations.Nullable;

/** Comparisons of scalar integers and pointers. */
final class CompareFold {
  private static final int UNEQUAL = Predicate.LESS | Predicate.GREATER;
  private static final int ANY = UNEQUAL | Predicate.EQUAL;

  private CompareFold() {}

  static @Nullable Constant compare(
      Predicate predicate, Constant left, Constant right, DataLayout layout) {
    IrContext context = left.context();
    if (left instanceof UndefConstant || right instanceof UndefConstant) {
      return predicate.isEquality() || left == right
          ? context.boolType().undef()
          : decide(predicate, Predicate.EQUAL, context);
    }
    ApInt a = number(left, layout);
    ApInt b = number(right, layout);
    if (a != null && b != null) {
      return Constants.bool(context.boolType(), ConstantFold.holds(predicate, a, b));
    }
    if (a != null) {
      return compare(predicate.swapped(), right, left, layout);
    }
    Boolean bounded =
        b == null ? null : IntRange.full(b.width()).compare(predicate, IntRange.of(b));
    if (bounded != null) {
      return Constants.bool(context.boolType(), bounded);
    }
    int outcomes = left == right ? Predicate.EQUAL : unsignedOutcomes(left, right, layout);
    boolean orderUnknown = predicate.isSigned() && outcomes != Predicate.EQUAL;
    return decide(predicate, orderUnknown ? outcomes | UNEQUAL : outcomes, context);
  }

  /** The predicate's value, if it is the same for all the possible outcomes. */
  static @Nullable Constant decide(Predicate predicate, int possible, IrContext context) {
    int holding = predicate.outcomes() & possible;
    return holding == 0 || holding == possible
        ? Constants.bool(context.boolType(), holding != 0)
        : null;
  }

  private static @Nullable ApInt number(Constant constant, DataLayout layout) {
    if (constant instanceof IntConstant integer) {
      return integer.value();
    }
    return constant.type().isPointer() ? AddressFold.absolute(constant, layout) : null;
  }

  private static int unsignedOutcomes(Constant left, Constant right, DataLayout layout) {
    Constant first = asPointer(left, layout);
    Constant second = asPointer(right, layout);
    if (first == null) {
      return ANY;
    }
    Pointers.Address a = Pointers.decompose(first, layout);
    if (right.isZero()) {
      boolean staysOff = a.isInBounds() || a.offset() == 0 || isInside(a, layout);
      return staysOff && Pointers.isNonNullSymbol(a.base()) ? Predicate.GREATER : ANY;
    }
    if (second == null || first.type().addressSpace() != second.type().addressSpace()) {
      return ANY;
    }
    Pointers.Address b = Pointers.decompose(second, layout);
    if (a.base() != b.base()) {
      return areApart(a, b, layout) ? UNEQUAL : ANY;
    }
    if (a.offset() == b.offset()) {
      return Predicate.EQUAL;
    }
    if ((a.isInBounds() || isInside(a, layout)) && (b.isInBounds() || isInside(b, layout))) {
      return a.offset() < b.offset() ? Predicate.LESS : Predicate.GREATER;
    }
    return UNEQUAL;
  }

  /** The pointer that a constant is, or of which it holds every bit. */
  private static @Nullable Constant asPointer(Constant constant, DataLayout layout) {
    if (constant.opcode() == Opcode.PTRTOINT) {
      Constant pointer = constant.constantOperand(0);
      return constant.type().scalarBits() >= layout.sizeInBits(pointer.type()) ? pointer : null;
    }
    return constant.type().isPointer() ? constant : null;
  }

  private static boolean areApart(Pointers.Address a, Pointers.Address b, DataLayout layout) {
    if (a.base() instanceof BlockAddress || b.base() instanceof BlockAddress) {
      // Two labels of one function may share an address, and so may a label and its function.
      return a.offset() == 0 && b.offset() == 0 && isLabelApart(a.base(), b.base(), layout);
    }
    return isInside(a, layout)
        && isInside(b, layout)
        && hasOwnAddress(a.base())
        && hasOwnAddress(b.base());
  }

  private static boolean isLabelApart(Value a, Value b, DataLayout layout) {
    Value first = a instanceof BlockAddress label ? label.function() : a;
    Value second = b instanceof BlockAddress label ? label.function() : b;
    return first != second
        && isInside(new Pointers.Address(first, 0, Flags.NONE), layout)
        && isInside(new Pointers.Address(second, 0, Flags.NONE), layout);
  }

  /** Whether the address is that of a byte of a global, not the one past its end. */
  private static boolean isInside(Pointers.Address address, DataLayout layout) {
    if (address.base() instanceof GlobalVariable variable) {
      return address.offset() >= 0
          && address.offset() < Pointers.fixedSize(variable.valueType(), layout)
          && variable.linkage() != Linkage.EXTERN_WEAK;
    }
    return address.base() instanceof IrFunction && address.offset() == 0;
  }

  private static boolean hasOwnAddress(Value value) {
    return value instanceof GlobalValue global
        && !global.isInterposable()
        && global.unnamedAddress() != GlobalValue.UnnamedAddress.UNNAMED_ADDR;
  }
}
