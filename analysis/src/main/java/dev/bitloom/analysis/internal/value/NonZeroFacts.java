package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** Whether an integer or pointer differs from zero, or from another. */
final class NonZeroFacts {
  private static final int MAX_USES = 20;
  private static final int MAX_LANES = 256;

  private final ValueFacts facts;

  NonZeroFacts(ValueFacts facts) {
    this.facts = facts;
  }

  boolean of(Value value, @Nullable Instruction context, int depth) {
    if (byStructure(value, context, depth)) {
      return true;
    }
    if (!value.type().isIntOrIntVector() || value instanceof IntConstant) {
      return false;
    }
    KnownBits known =
        facts.bits.of(value, context, depth == 0 ? 0 : ValueFacts.depthOfEntries(depth));
    return known.isNonZero()
        || !facts.ranges.of(value, context, 2 * depth).contains(ApInt.zero(known.width()));
  }

  private boolean byStructure(Value value, @Nullable Instruction context, int depth) {
    if (value instanceof Constant constant && value.opcode() == Opcode.NONE) {
      return ofConstant(constant);
    }
    if (value.type().isPointerOrPointerVector() && isDeclaredNonNull(value)) {
      return true;
    }
    if (depth < ValueFacts.MAX_DEPTH && ofOperation(value, context, depth + 1)) {
      return true;
    }
    for (Relation relation : facts.conditions.about(value, context)) {
      if (excludesZero(relation.about(value), value)) {
        return true;
      }
    }
    return context != null && value instanceof LocalValue local && isUsedAsNonZero(local, context);
  }

  private static boolean ofConstant(Constant constant) {
    Constant common = Constants.scalarOrSplat(constant);
    if (common != null) {
      return common instanceof IntConstant ? !common.isZero() : Pointers.isNonNullSymbol(common);
    }
    for (int i = 0; i < constant.type().elementCount(); i++) {
      Constant lane = i < MAX_LANES ? constant.element(i) : null;
      if (lane == null || !(lane.isPoison() || ofConstant(lane))) {
        return false;
      }
    }
    return true;
  }

  private boolean isDeclaredNonNull(Value pointer) {
    if (Promises.has(pointer, AttributeKind.NON_NULL, MetadataKinds.NONNULL)) {
      return true;
    }
    return !isNullValid(pointer)
        && (pointer.opcode() == Opcode.ALLOCA
            || Promises.has(pointer, AttributeKind.DEREFERENCEABLE, MetadataKinds.DEREFERENCEABLE)
            || Promises.attribute(pointer, AttributeKind.BY_VAL) != null);
  }

  private boolean isNullValid(Value pointer) {
    return Pointers.isNullValid(facts.function, pointer.type().addressSpace());
  }

  private static boolean excludesZero(Relation relation, Value value) {
    if (relation.left() != value) {
      return false;
    }
    ApInt bound =
        Constants.isZero(relation.right()) ? ApInt.zero(2) : Constants.intValue(relation.right());
    return bound == null
        ? relation.predicate() == Predicate.UGT
        : !IntRange.satisfying(relation.predicate(), bound).contains(ApInt.zero(bound.width()));
  }

  /** Whether something that has run by now would have been undefined for zero. */
  private boolean isUsedAsNonZero(LocalValue value, Instruction context) {
    int left = value.type().isVector() ? 0 : MAX_USES;
    for (Use use = value.firstUse(); use != null && --left >= 0; use = use.next()) {
      if (needsNonZero(use.user(), use.index(), value)
          && facts.conditions.precedes(use.user(), context)) {
        return true;
      }
    }
    return false;
  }

  private boolean needsNonZero(Instruction user, int operand, Value value) {
    if (user instanceof Call call) {
      return operand < call.argumentCount()
          && value.type().isPointer()
          && (call.hasParameterAttribute(operand, AttributeKind.DEREFERENCEABLE)
              ? !isNullValid(value)
              : call.hasParameterAttribute(operand, AttributeKind.NON_NULL)
                  && call.hasParameterAttribute(operand, AttributeKind.NO_UNDEF));
    }
    if (user.opcode() == Opcode.LOAD || user.opcode() == Opcode.STORE) {
      MemoryAccess access = (MemoryAccess) user;
      return operand == access.pointerIndex()
          && !access.isVolatile()
          && !isNullValid(value)
          && facts.layout.storeSize(access.accessType()) != 0;
    }
    return user.opcode().isDivision() && operand == 1;
  }

  private boolean ofOperation(Value value, @Nullable Instruction context, int depth) {
    if (value.opcode().isIntegerBinary()) {
      return ofBinary(value.opcode(), value.flags(), value, context, depth);
    }
    return switch (value.opcode()) {
      case ZEXT, SEXT -> of(value.operand(0), context, depth);
      case TRUNC -> value.flags() != Flags.NONE && of(value.operand(0), context, depth);
      case BITCAST, PTRTOINT, INTTOPTR ->
          keepsEveryLane(value) && of(value.operand(0), context, depth);
      case FREEZE ->
          facts.isNotPoison(value.operand(0), context) && of(value.operand(0), context, depth);
      case EXTRACTVALUE -> {
        Value pair = value.operand(0);
        Opcode opcode = IntrinsicBits.overflowOpcode(Intrinsic.of(pair));
        yield opcode != Opcode.NONE
            && value.indices()[0] == 0
            && ofBinary(opcode, Flags.NONE, pair, context, depth);
      }
      case GETELEMENTPTR -> ofAddress(value, context, depth);
      case SELECT -> ofArm(value, true, context, depth) && ofArm(value, false, context, depth);
      case PHI -> ofPhi((Phi) value, depth);
      case CALL, INVOKE -> ofCall((Call) value, context, depth);
      case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> {
        boolean all = true;
        for (Value source : LaneSources.of(value)) {
          all = all && of(source, context, depth);
        }
        yield all;
      }
      default -> false;
    };
  }

  private boolean keepsEveryLane(Value cast) {
    int from = cast.operand(0).type().isFloatOrFloatVector() ? 0 : facts.widthOf(cast.operand(0));
    int to = facts.widthOf(cast);
    return from > 0 && (cast.opcode() == Opcode.BITCAST ? to % from == 0 : to >= from);
  }

  private boolean ofBinary(
      Opcode opcode, int flags, Value value, @Nullable Instruction context, int depth) {
    Value a = value.operand(0);
    Value b = value.operand(1);
    boolean noWrap = (flags & (Flags.NUW | Flags.NSW)) != 0;
    return switch (opcode) {
      case OR -> of(b, context, depth) || of(a, context, depth);
      case XOR, SUB -> areUnequal(a, b, context, depth);
      case ADD ->
          ((flags & Flags.NUW) != 0
                  || (isNonNegative(b, context, depth) && isNonNegative(a, context, depth)))
              && (of(b, context, depth) || of(a, context, depth));
      case MUL ->
          (noWrap || isOdd(b, context, depth) || isOdd(a, context, depth))
              && of(b, context, depth)
              && of(a, context, depth);
      case SHL -> (noWrap && of(a, context, depth)) || isOdd(a, context, depth);
      case LSHR, ASHR ->
          (value.hasFlags(Flags.EXACT) && of(a, context, depth))
              || facts.bits.of(a, context, depth).isNegative();
      case UDIV, SDIV -> value.hasFlags(Flags.EXACT) && of(a, context, depth);
      default -> false;
    };
  }

  private boolean isNonNegative(Value value, @Nullable Instruction context, int depth) {
    return facts.bits.of(value, context, depth).isNonNegative();
  }

  private boolean isOdd(Value value, @Nullable Instruction context, int depth) {
    return facts.bits.of(value, context, depth).ones().testBit(0);
  }

  private boolean ofAddress(Value gep, @Nullable Instruction context, int depth) {
    if (!gep.hasFlags(Flags.NUW) && (!gep.hasFlags(Flags.INBOUNDS) || isNullValid(gep))) {
      return false;
    }
    ApInt offset = Pointers.constantOffset(gep, facts.layout);
    return (offset != null && !offset.isZero()) || of(gep.operand(0), context, depth);
  }

  private boolean ofArm(Value select, boolean truth, @Nullable Instruction context, int depth) {
    Value arm = select.operand(truth ? 1 : 2);
    return of(arm, context, depth)
        || (excludesZero(Relation.of(select.operand(0), truth).about(arm), arm)
            && facts.isNotUndef(arm, null));
  }

  private boolean ofPhi(Phi phi, int depth) {
    if (phi.operandCount() > ValueFacts.MAX_PHI_ENTRIES || depth >= ValueFacts.MAX_DEPTH) {
      return false;
    }
    int glance = ValueFacts.depthOfEntries(depth);
    Recurrence loop = Recurrence.of(phi);
    if (loop != null
        && of(loop.start(), null, glance)
        && loop.keepsNonZero(of(loop.step(), null, glance))) {
      return true;
    }
    for (int i = 0; i < phi.operandCount(); i++) {
      Value entry = phi.operand(i);
      Relation edge = Conditions.onEdge(phi, i);
      if (entry != phi
          && (edge == null || !excludesZero(edge.about(entry), entry))
          && !of(entry, phi.incomingBlock(i).last(), glance)) {
        return false;
      }
    }
    return true;
  }

  private boolean ofCall(Call call, @Nullable Instruction context, int depth) {
    return switch (Intrinsic.of(call)) {
      case ABS, BSWAP, BITREVERSE, CTPOP, USHL_SAT, SSHL_SAT, VECTOR_REVERSE ->
          of(call.argument(0), context, depth);
      case VECTOR_REDUCE_OR, VECTOR_REDUCE_UMAX, VECTOR_REDUCE_UMIN ->
          of(call.argument(0), context, depth);
      case VECTOR_REDUCE_SMAX, VECTOR_REDUCE_SMIN -> of(call.argument(0), context, depth);
      case LAUNDER_INVARIANT_GROUP, STRIP_INVARIANT_GROUP ->
          !isNullValid(call) && of(call.argument(0), context, depth);
      case EXPERIMENTAL_GC_RELOCATE -> {
        Value original = Relocations.original(call);
        yield original != null && of(original, context, depth);
      }
      case FSHL, FSHR ->
          call.argument(0) == call.argument(1) && of(call.argument(0), context, depth);
      case UMAX, UADD_SAT ->
          of(call.argument(1), context, depth) || of(call.argument(0), context, depth);
      case UMIN, SMIN, SMAX ->
          of(call.argument(1), context, depth) && of(call.argument(0), context, depth);
      case UCMP, SCMP, SSUB_SAT -> areUnequal(call.argument(0), call.argument(1), context, depth);
      default -> {
        Value same = Pointers.returnedArgument(call);
        yield same != null && same.type() == call.type() && of(same, context, depth);
      }
    };
  }

  boolean areUnequal(Value a, Value b, @Nullable Instruction context, int depth) {
    if (Constants.isZero(a) || Constants.isZero(b)) {
      return of(Constants.isZero(a) ? b : a, context, depth);
    }
    if (differByStructure(a, b, context, depth)) {
      return true;
    }
    KnownBits known = facts.bits.of(b, context, depth);
    return !known.isUnknown() && known.differsFrom(facts.bits.of(a, context, depth));
  }

  /** The part of {@link #areUnequal} that the two values' known bits and ranges cannot show. */
  boolean differByStructure(Value a, Value b, @Nullable Instruction context, int depth) {
    if (Constants.isZero(b)) {
      return byStructure(a, context, depth);
    }
    if (a == b || depth >= ValueFacts.MAX_DEPTH) {
      return false;
    }
    if (differByOperands(a, b, context, depth + 1)
        || isChangeOf(a, b, context, depth + 1)
        || isChangeOf(b, a, context, depth + 1)) {
      return true;
    }
    for (Relation known : facts.conditions.about(a, context)) {
      Relation relation = known.about(a);
      if (relation.left() == a && relation.right() == b && !relation.predicate().holdsWhenEqual()) {
        return true;
      }
    }
    return false;
  }

  /** Whether both are one invertible operation, on operands that differ. */
  private boolean differByOperands(Value a, Value b, @Nullable Instruction context, int depth) {
    Opcode opcode = a.opcode();
    if (opcode != b.opcode() || opcode == Opcode.NONE) {
      return false;
    }
    if (opcode == Opcode.ZEXT || opcode == Opcode.SEXT) {
      return a.operand(0).type() == b.operand(0).type()
          && areUnequal(a.operand(0), b.operand(0), context, depth);
    }
    if (opcode == Opcode.SELECT) {
      return a.operand(0) == b.operand(0)
          && areUnequal(a.operand(1), b.operand(1), context, depth + 1)
          && areUnequal(a.operand(2), b.operand(2), context, depth + 1);
    }
    for (int i = 0; opcode.isIntegerBinary() && i < 4; i++) {
      int inA = i & 1;
      int inB = i >> 1;
      if (a.operand(inA) == b.operand(inB) && (inA == inB || opcode.isCommutative())) {
        return isInvertible(opcode, a.flags() & b.flags(), inA, a.operand(inA), context, depth)
            && areUnequal(a.operand(1 - inA), b.operand(1 - inB), context, depth);
      }
    }
    return false;
  }

  private boolean isInvertible(
      Opcode opcode,
      int flags,
      int position,
      Value shared,
      @Nullable Instruction context,
      int depth) {
    return switch (opcode) {
      case ADD, SUB, XOR -> true;
      case OR -> flags != Flags.NONE;
      case MUL -> flags != Flags.NONE ? of(shared, context, depth) : isOdd(shared, context, depth);
      case SHL, LSHR, ASHR -> flags != Flags.NONE && position == 1;
      default -> false;
    };
  }

  /** Whether {@code changed} is {@code start} after an operation that cannot leave it as it is. */
  private boolean isChangeOf(Value changed, Value start, @Nullable Instruction context, int depth) {
    Opcode opcode = changed.opcode();
    if (opcode == Opcode.SELECT) {
      return areUnequal(changed.operand(1), start, context, depth + 2)
          && areUnequal(changed.operand(2), start, context, depth + 2);
    }
    if (!opcode.isIntegerBinary()) {
      return false;
    }
    boolean first = changed.operand(0) == start;
    if (!first && !(opcode.isCommutative() && changed.operand(1) == start)) {
      return false;
    }
    Value other = changed.operand(first ? 1 : 0);
    ApInt factor = Constants.intValue(other);
    return switch (opcode) {
      case ADD, SUB, XOR -> of(other, context, depth);
      case OR -> changed.flags() != Flags.NONE && of(other, context, depth);
      case MUL ->
          changed.flags() != Flags.NONE
              && factor != null
              && !factor.isOne()
              && of(start, context, depth);
      case SHL, LSHR -> of(other, context, depth) && of(start, context, depth);
      default -> false;
    };
  }
}
