package dev.bitloom.passes.internal.combine.pointer;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** Compares and subtracts pointers by their offsets, or by the objects that they point into. */
public final class PointerCompareFolds {
  private static final int MAX_STEPS = 6;

  private PointerCompareFolds() {}

  public static @Nullable Value withNull(Combiner combiner, Instruction compare) {
    int side = Constants.isZero(compare.operand(0)) ? 1 : 0;
    Predicate predicate = side == 0 ? compare.predicate() : compare.predicate().swapped();
    Value pointer = compare.operand(side);
    if (!pointer.type().isPointerOrPointerVector()
        || !Constants.isZero(compare.operand(1 - side))
        || predicate.isSigned()) {
      return null;
    }
    boolean whenAbove =
        predicate == Predicate.NE || (predicate.outcomes() & Predicate.GREATER) != 0;
    return whenAbove == predicate.holdsWhenEqual() || combiner.facts().isNonZero(pointer, compare)
        ? Constants.bool(compare.type(), whenAbove)
        : null;
  }

  public static @Nullable Value constantLast(Combiner combiner, Instruction compare) {
    Value left = compare.operand(0);
    if (!left.type().isPointerOrPointerVector()) {
      return null;
    }
    if (left instanceof Constant && !(compare.operand(1) instanceof Constant)) {
      compare.swapOperands();
      return compare;
    }
    Predicate predicate = compare.predicate();
    if (Constants.isZero(compare.operand(1))
        && (predicate == Predicate.UGT || predicate == Predicate.ULE)) {
      compare.setPredicate(predicate == Predicate.UGT ? Predicate.NE : Predicate.EQ);
      return compare;
    }
    return null;
  }

  /** The predicate on offsets from one base that decides a compare of the pointers, else null. */
  private static @Nullable Predicate onOffsets(Predicate predicate, int flags) {
    if (predicate.isEquality() || (predicate.isUnsigned() && (flags & Flags.NUW) != 0)) {
      return predicate;
    }
    return predicate.isUnsigned() && (flags & (Flags.INBOUNDS | Flags.NUSW)) != 0
        ? predicate.withSignedness(true)
        : null;
  }

  public static @Nullable Value constantOffsets(Combiner combiner, Instruction compare) {
    if (!compare.operand(0).type().isPointer()) {
      return null;
    }
    LinearOffset[] both = offsetsOf(compare.operand(0), compare.operand(1), combiner.layout());
    Predicate predicate =
        both == null ? null : onOffsets(compare.predicate(), both[0].flags() & both[1].flags());
    if (both == null || predicate == null) {
      return null;
    }
    if (predicate.isEquality()) {
      both[0].cancel(both[1]);
    }
    return both[0].isConstant() && both[1].isConstant()
        ? Constants.bool(
            compare.type(), ConstantFold.holds(predicate, both[0].constant(), both[1].constant()))
        : null;
  }

  /** Only addresses are compared, so a round trip through an integer is a step like any other. */
  public static @Nullable Value throughIntegers(Combiner combiner, Instruction compare) {
    Type type = compare.operand(0).type();
    DataLayout layout = combiner.layout();
    if (!compare.predicate().isEquality()
        || !type.isPointer()
        || !PointerCastFolds.fitsExactly(layout.indexType(type), type, layout)) {
      return null;
    }
    Value[] bases = compare.operands();
    if (!(bases[0] instanceof Constant && bases[1] instanceof Constant)
        && bases[0].opcode() != Opcode.INTTOPTR
        && bases[1].opcode() != Opcode.INTTOPTR) {
      return null;
    }
    ApInt distance = ApInt.zero(layout.indexType(type).scalarBits());
    for (int side = 0; side < 2; side++) {
      for (int steps = 0; steps < MAX_STEPS; steps++) {
        ApInt step = addressStep(bases[side], distance.width(), layout);
        if (step == null) {
          break;
        }
        distance = side == 0 ? distance.add(step) : distance.sub(step);
        bases[side] = bases[side].operand(0);
      }
    }
    return bases[0] == bases[1]
        ? Constants.bool(compare.type(), distance.isZero() == (compare.predicate() == Predicate.EQ))
        : null;
  }

  /** What a pointer or an address of this width adds to its first operand; null if unknown. */
  private static @Nullable ApInt addressStep(Value value, int width, DataLayout layout) {
    ApInt step =
        switch (value.opcode()) {
          case GETELEMENTPTR -> Pointers.constantOffset(value, layout);
          case ADD -> Constants.intValue(value.operand(1));
          case INTTOPTR -> value.operand(0).type().isInteger(width) ? ApInt.zero(width) : null;
          case PTRTOINT ->
              PointerCastFolds.fitsExactly(value.type(), value.operand(0).type(), layout)
                  ? ApInt.zero(width)
                  : null;
          default -> null;
        };
    return step != null && step.width() == width ? step : null;
  }

  private static LinearOffset @Nullable [] offsetsOf(Value left, Value right, DataLayout layout) {
    Value base = LinearOffset.commonBase(left, right);
    LinearOffset first = base == null ? null : LinearOffset.between(base, left, layout);
    LinearOffset second = base == null ? null : LinearOffset.between(base, right, layout);
    return first == null || second == null ? null : new LinearOffset[] {first, second};
  }

  /**
   * Addresses strictly inside an alloca and inside a global or a byval argument differ. So do those
   * inside two allocas, unless lifetime markers let them share a slot.
   */
  public static @Nullable Value distinctObjects(Combiner combiner, Instruction compare) {
    if (!compare.predicate().isEquality() || !compare.operand(0).type().isPointer()) {
      return null;
    }
    Value a = objectAround(compare.operand(0), combiner.layout());
    Value b = a == null ? null : objectAround(compare.operand(1), combiner.layout());
    if (a == null
        || b == null
        || a == b
        || (a instanceof Constant && b instanceof Constant)
        || (mayShareSlot(a) && mayShareSlot(b))) {
      return null;
    }
    return Constants.bool(compare.type(), compare.predicate() == Predicate.NE);
  }

  private static @Nullable Value objectAround(Value pointer, DataLayout layout) {
    Pointers.Address address = Pointers.decompose(pointer, layout);
    return address.offset() >= 0 && address.offset() < Pointers.objectSize(address.base(), layout)
        ? address.base()
        : null;
  }

  private static boolean mayShareSlot(Value object) {
    if (!(object instanceof Instruction alloca)) {
      return false;
    }
    boolean shares = alloca.block().previous() != null;
    for (Use use = alloca.firstUse(); use != null && !shares; use = use.next()) {
      shares =
          Intrinsic.of(use.user()) == Intrinsic.LIFETIME_START
              || (alloca.context().hasTypedPointers()
                  && use.user().opcode() == Opcode.BITCAST
                  && mayShareSlot(use.user()));
    }
    return shares;
  }

  /** A cast that keeps every bit moves to the constant that it is compared with. */
  public static @Nullable Value throughCasts(Combiner combiner, Instruction compare) {
    Value left = compare.operand(0);
    if (!(left instanceof Instruction)
        || !(compare.operand(1) instanceof Constant right)
        || right.isZero()
        || !keepsAddress(left, combiner.layout())) {
      return null;
    }
    Value source = left.operand(0);
    Opcode back = left.opcode() == Opcode.INTTOPTR ? Opcode.PTRTOINT : Opcode.BITCAST;
    Value other = combiner.folder().cast(back, right, source.type());
    return other == null ? null : combiner.build().compare(compare.predicate(), source, other);
  }

  private static boolean keepsAddress(Value cast, DataLayout layout) {
    return switch (cast.opcode()) {
      case BITCAST ->
          cast.type().isPointerOrPointerVector() && cast.type().hasShapeOf(cast.operand(0).type());

      case INTTOPTR -> PointerCastFolds.fitsExactly(cast.operand(0).type(), cast.type(), layout);
      default -> false;
    };
  }

  /** Only null is in bounds of null, so an inbounds step is null just when its base is. */
  public static @Nullable Value stepWithNull(Combiner combiner, Instruction compare) {
    Value gep = compare.operand(0);
    if (!compare.predicate().isEquality()
        || gep.opcode() != Opcode.GETELEMENTPTR
        || !Constants.isZero(compare.operand(1))
        || !gep.hasFlags(Flags.INBOUNDS)
        || !gep.type().hasShapeOf(gep.operand(0).type())
        || Pointers.isNullValid(compare.function(), gep.type().addressSpace())) {
      return null;
    }
    return combiner
        .build()
        .compare(compare.predicate(), gep.operand(0), gep.operand(0).type().zero());
  }

  public static @Nullable Value offsets(Combiner combiner, Instruction compare) {
    if (!compare.operand(0).type().isPointer()) {
      return null;
    }
    LinearOffset[] both = offsetsOf(compare.operand(0), compare.operand(1), combiner.layout());
    int flags = both == null ? Flags.NONE : both[0].flags() & both[1].flags();
    Predicate predicate = onOffsets(compare.predicate(), flags);
    if (both == null || predicate == null) {
      return null;
    }
    if (predicate.isEquality()) {
      both[0].cancel(both[1]);
    }
    Value index =
        predicate.isEquality() && both[1].isConstant()
            ? both[0].indexReaching(both[1].constant())
            : null;
    if (index != null) {
      return combiner.build().compare(predicate, both[0].firstIndex(), index);
    }
    Value left = both[0].soleIndex();
    Value right =
        both[1].isConstant() && both[1].constant().isZero() && left != null
            ? left.type().zero()
            : both[1].soleIndex();
    boolean scalesAlike =
        left != null
            && right != null
            && left.type() == right.type()
            && both[0].soleStride().isPositive()
            && left.type().scalarBits() <= both[0].constant().width()
            && (both[1].isConstant() || both[0].soleStride().equals(both[1].soleStride()));
    if (left != null
        && right != null
        && scalesAlike
        && (flags & (Flags.INBOUNDS | Flags.NUSW | Flags.NUW)) != 0) {
      return combiner.build().compare(predicate, left, right);
    }
    if (both[0].cost() + both[1].cost() > 1) {
      return null;
    }
    return combiner
        .build()
        .compare(predicate, both[0].build(combiner.build()), both[1].build(combiner.build()));
  }

  /** The same step from two bases leaves them as equal, or as ordered, as they were. */
  public static @Nullable Value equalSteps(Combiner combiner, Instruction compare) {
    if (!(compare.operand(0) instanceof Instruction left
            && compare.operand(1) instanceof Instruction right)
        || left.opcode() != Opcode.GETELEMENTPTR
        || !left.isSameOperationAs(right)
        || !left.type().hasShapeOf(left.operand(0).type())
        || onOffsets(compare.predicate(), left.flags() & right.flags()) == null) {
      return null;
    }
    for (int i = 1; i < left.operandCount(); i++) {
      if (left.operand(i) != right.operand(i)) {
        return null;
      }
    }
    return combiner.build().compare(compare.predicate(), left.operand(0), right.operand(0));
  }

  /** The difference of two addresses from one base is that of their offsets. */
  public static @Nullable Value difference(Combiner combiner, Instruction sub) {
    Value left = addressed(sub.operand(0));
    Value right = left == null ? null : addressed(sub.operand(1));
    LinearOffset[] both =
        left == null || right == null ? null : offsetsOf(left, right, combiner.layout());
    if (left == null || both == null || combiner.layout().isNonIntegral(left.type())) {
      return null;
    }
    if (sub.type().scalarBits() > both[0].constant().width()) {
      return wideDifference(combiner, sub, both);
    }
    if (sub.operand(0).opcode() == Opcode.ZEXT || sub.operand(1).opcode() == Opcode.ZEXT) {
      return null;
    }
    both[0].cancel(both[1]);
    boolean isConstant = both[0].isConstant() && both[1].isConstant();
    if (!isConstant
        && both[0].cost() + both[1].cost()
            > (sub.operand(0).hasOneUse() ? 2 : 0) + (sub.operand(1).hasOneUse() ? 1 : 0)) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    return build.resize(
        build.binary(Opcode.SUB, both[0].build(build), both[1].build(build)), sub.type(), true);
  }

  /** Extended addresses differ as their offsets do, if neither offset wraps its address. */
  private static @Nullable Value wideDifference(
      Combiner combiner, Instruction sub, LinearOffset[] both) {
    int width = both[0].constant().width();
    for (int i = 0; i < 2; i++) {
      Value integer = sub.operand(i);
      Value cast = integer.opcode() == Opcode.ZEXT ? integer.operand(0) : integer;
      if (cast.type().scalarBits() < width
          || (both[i].flags() & (Flags.INBOUNDS | Flags.NUSW | Flags.NUW)) == 0) {
        return null;
      }
    }
    if (combiner.layout().pointerBits(both[0].base().type().addressSpace()) != width
        || both[0].cost() + both[1].cost() > (sub.operand(0).hasOneUse() ? 1 : 0)) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    Value[] offsets = new Value[2];
    for (int i = 0; i < 2; i++) {
      offsets[i] =
          build.resize(both[i].build(build), sub.type(), (both[i].flags() & Flags.NUW) == 0);
    }
    return build.binary(Opcode.SUB, offsets[0], offsets[1]);
  }

  /** The scalar pointer whose low bits the integer holds, perhaps extended, else null. */
  private static @Nullable Value addressed(Value integer) {
    Value cast =
        integer.opcode() == Opcode.TRUNC || integer.opcode() == Opcode.ZEXT
            ? integer.operand(0)
            : integer;
    return (cast.opcode() == Opcode.PTRTOINT || cast.opcode() == Opcode.PTRTOADDR)
            && !cast.type().isVector()
        ? cast.operand(0)
        : null;
  }
}
