package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ranges of integers in blocks and on edges, found by walking back over the branches that lead
 * there. It needs no dominators, and what it has found stays true while edges are bypassed. A
 * pointer has a range of one bit, which is set if it is not null.
 */
public final class EdgeRanges {
  private static final int MOST_DEPTH = 40;
  private static final int MOST_STEPS = 150;
  private static final int MOST_PREDECESSORS = 16;
  private static final int MOST_CASES = 64;
  private static final int ASSUMPTION_REACH = 32;
  private static final int CONDITION_DEPTH = 4;

  private final Map<BasicBlock, Map<Value, IntRange>> byBlock = new HashMap<>();
  private final Map<BasicBlock, List<Instruction>> assumptions = new HashMap<>();
  private int depth;
  private int steps;

  public static boolean canFollow(Type type) {
    return type.isInteger() || type.isPointer();
  }

  private static IntRange anything(Value value) {
    return IntRange.full(value.type().isPointer() ? 1 : value.type().scalarBits());
  }

  /** For a block that has gained instructions. */
  public void forget(BasicBlock block) {
    byBlock.remove(block);
    assumptions.remove(block);
  }

  /** Throughout a block, or from its definition on. */
  public IntRange in(Value value, BasicBlock block) {
    steps = 0;
    return inBlock(value, block);
  }

  /** When control goes from one block to another. */
  public IntRange onEdge(Value value, BasicBlock from, BasicBlock to) {
    steps = 0;
    return edge(value, from, to);
  }

  /** For a value that may be computed in a block, when that is entered from another. */
  public IntRange enteredFrom(Value value, BasicBlock from, BasicBlock block) {
    steps = 0;
    return entering(value, from, block, CONDITION_DEPTH);
  }

  /** Where a condition, which must not be undef, has this truth. */
  public IntRange given(Value value, Value condition, boolean holds, BasicBlock block) {
    steps = 0;
    return implied(value, condition, holds, block, CONDITION_DEPTH);
  }

  private IntRange entering(Value value, BasicBlock from, BasicBlock block, int levels) {
    if (!(value instanceof Instruction made) || made.block() != block) {
      return edge(value, from, block);
    }
    if (made instanceof Phi phi) {
      return edge(phi.incomingValue(from), from, block);
    }
    if (made.opcode() == Opcode.FREEZE
        && incoming(made.operand(0), from, block) instanceof IntConstant number) {
      return IntRange.of(number.value());
    }
    if (made.opcode() == Opcode.ICMP) {
      Boolean stated =
          isStated(
              made.predicate(),
              incoming(made.operand(0), from, block),
              incoming(made.operand(1), from, block),
              from,
              block);
      if (stated != null) {
        return truth(stated);
      }
    }
    return levels == 0
        ? anything(value)
        : evaluate(made, operand -> entering(operand, from, block, levels - 1));
  }

  /**
   * Null for what the block itself computes, which a branch before it knew only from an earlier
   * iteration.
   */
  private static @Nullable Value incoming(Value value, BasicBlock from, BasicBlock block) {
    return !(value instanceof Instruction made) || made.block() != block
        ? value
        : made instanceof Phi phi ? phi.incomingValue(from) : null;
  }

  /** What a branch on the way to an edge has found out about the same two values. */
  private static @Nullable Boolean isStated(
      Predicate predicate,
      @Nullable Value left,
      @Nullable Value right,
      BasicBlock from,
      BasicBlock to) {
    if (left != null && left == right) {
      return predicate.holdsWhenEqual();
    }
    BasicBlock source = from;
    BasicBlock target = to;
    for (int i = 0;
        i < CONDITION_DEPTH && source != null;
        i++, target = source, source = source.singlePredecessor()) {
      Instruction branch = source.terminator();
      Value test =
          branch.isConditionalBranch() && branch.successor(0) != branch.successor(1)
              ? branch.operand(0)
              : null;
      if (test != null && test.opcode() == Opcode.ICMP) {
        Predicate holding =
            branch.successor(0) == target ? test.predicate() : test.predicate().inverse();
        holding =
            test.operand(0) == left && test.operand(1) == right
                ? holding
                : test.operand(1) == left && test.operand(0) == right ? holding.swapped() : null;
        if (holding != null
            && (holding.isEquality()
                || predicate.isEquality()
                || holding.isSigned() == predicate.isSigned())) {
          int common = holding.outcomes() & predicate.outcomes();
          return common == 0 ? Boolean.FALSE : common == holding.outcomes() ? Boolean.TRUE : null;
        }
      }
      if ((left instanceof Instruction a && a.block() == source)
          || (right instanceof Instruction b && b.block() == source)) {
        break;
      }
    }
    return null;
  }

  private static IntRange truth(@Nullable Boolean truth) {
    return truth == null ? IntRange.full(1) : IntRange.of(ApInt.of(1, truth ? 1 : 0));
  }

  private IntRange inBlock(Value value, BasicBlock block) {
    if (value instanceof Constant) {
      return value instanceof IntConstant number
          ? IntRange.of(number.value())
          : value instanceof NullConstant
              ? truth(false)
              : Pointers.isNonNullSymbol(value) ? truth(true) : anything(value);
    }
    Map<Value, IntRange> known = byBlock.computeIfAbsent(block, unused -> new HashMap<>());
    IntRange range = known.get(value);
    if (range != null) {
      return range;
    }
    range = promised(value);
    if (depth == MOST_DEPTH || ++steps > MOST_STEPS) {
      return range;
    }
    // A cycle that comes back here learns no more than this.
    known.put(value, range);
    depth++;
    if (value instanceof Instruction made && made.block() == block && !(made instanceof Phi)) {
      range = range.intersection(evaluate(made, operand -> inBlock(operand, block)));
    } else if (block.hasUses() && block.useCount() <= MOST_PREDECESSORS) {
      IntRange merged = IntRange.empty(range.width());
      for (Use edge = block.firstUse(); edge != null && !merged.isFull(); edge = edge.next()) {
        BasicBlock from = edge.user().block();
        merged =
            merged.union(
                edge(
                    value instanceof Phi phi && phi.block() == block
                        ? phi.incomingValue(from)
                        : value,
                    from,
                    block));
      }
      range = range.intersection(merged);
    }
    depth--;
    known.put(value, range);
    return range;
  }

  private static IntRange promised(Value value) {
    if (value.type().isPointer()) {
      boolean mayBeNull =
          Pointers.isNullValid(((LocalValue) value).function(), value.type().addressSpace());
      return Promises.has(value, AttributeKind.NON_NULL, MetadataKinds.NONNULL)
              || (!mayBeNull
                  && (value.opcode() == Opcode.ALLOCA
                      || Promises.has(
                          value, AttributeKind.DEREFERENCEABLE, MetadataKinds.DEREFERENCEABLE)))
          ? truth(true)
          : truth(null);
    }
    return Objects.requireNonNullElse(Promises.range(value), anything(value));
  }

  private IntRange evaluate(Instruction step, Function<Value, IntRange> ranges) {
    Opcode opcode = step.opcode();
    if (opcode == Opcode.SELECT && step.operand(0).type().isInteger()) {
      IntRange condition = ranges.apply(step.operand(0));
      IntRange result = IntRange.empty(anything(step).width());
      for (boolean side : List.of(true, false)) {
        Value arm = step.operand(side ? 1 : 2);
        result = condition.intersects(truth(side)) ? result.union(ranges.apply(arm)) : result;
      }
      return result;
    }
    if (isCheckedField(step, 0)) {
      Value call = step.operand(0);
      IntRange left = ranges.apply(call.operand(0));
      IntRange right = ranges.apply(call.operand(1));
      return left.isEmpty() || right.isEmpty()
          ? anything(step)
          : RangeArithmetic.binary(
              IntrinsicBits.overflowOpcode(Intrinsic.of(call)), Flags.NONE, left, right);
    }
    if (step instanceof Call call
        && step.type().isInteger()
        && IntrinsicBits.covers(Intrinsic.of(call))
        && call.argument(0).type().isInteger()) {
      IntRange first = ranges.apply(call.argument(0));
      IntRange second = call.argumentCount() > 1 ? ranges.apply(call.argument(1)) : first;
      return first.isEmpty() || second.isEmpty()
          ? promised(step)
          : IntrinsicBits.range(Intrinsic.of(call), step.type().scalarBits(), first, second);
    }
    if (step.operandCount() == 0
        || !canFollow(step.operand(0).type())
        || step instanceof Call
        || step instanceof MemoryAccess) {
      return promised(step);
    }
    if (step.type().isPointer()) {
      boolean keeps =
          opcode == Opcode.BITCAST
              || (opcode == Opcode.GETELEMENTPTR
                  && step.hasFlags(Flags.INBOUNDS)
                  && !Pointers.isNullValid(step.function(), step.type().addressSpace()));
      return keeps && ranges.apply(step.operand(0)).equals(truth(true)) ? truth(true) : truth(null);
    }
    int width = step.type().scalarBits();
    return switch (opcode) {
      case ICMP -> truth(compare(step, ranges));
      case ZEXT -> ranges.apply(step.operand(0)).zext(width);
      case SEXT -> ranges.apply(step.operand(0)).sext(width);
      case TRUNC -> ranges.apply(step.operand(0)).trunc(width);
      default ->
          opcode.isIntegerBinary()
              ? binary(step, ranges.apply(step.operand(0)), ranges.apply(step.operand(1)))
              : anything(step);
    };
  }

  /** Whether a value is the result (0) or the overflow bit (1) of checked arithmetic on scalars. */
  private static boolean isCheckedField(Value value, int field) {
    return value.opcode() == Opcode.EXTRACTVALUE
        && value.indices()[0] == field
        && value.type().isInteger()
        && IntrinsicBits.overflowOpcode(Intrinsic.of(value.operand(0))) != Opcode.NONE;
  }

  private static IntRange binary(Instruction step, IntRange a, IntRange b) {
    if (a.isEmpty() || b.isEmpty()) {
      return IntRange.empty(a.width());
    }
    KnownBits bits =
        switch (step.opcode()) {
          case AND -> a.knownBits().and(b.knownBits());
          case OR -> a.knownBits().or(b.knownBits());
          case XOR -> a.knownBits().xor(b.knownBits());
          default -> KnownBits.unknown(a.width());
        };
    return RangeArithmetic.binary(step.opcode(), step.flags(), a, b)
        .intersection(IntRange.of(bits, false));
  }

  /**
   * The outcome of an {@code icmp} of scalars by the ranges of its operands; null if it is not
   * known.
   */
  public static @Nullable Boolean compare(Instruction compare, Function<Value, IntRange> ranges) {
    if (compare.operand(0).type().isPointer()
        && !(compare.predicate().isEquality() && Constants.isZero(compare.operand(1)))) {
      return null;
    }
    IntRange left = ranges.apply(compare.operand(0));
    IntRange right = ranges.apply(compare.operand(1));
    return left.isEmpty() || right.isEmpty() ? null : left.compare(compare.predicate(), right);
  }

  private IntRange edge(Value value, BasicBlock from, BasicBlock to) {
    if (value instanceof Constant) {
      return inBlock(value, from);
    }
    Instruction choice = from.terminator();
    IntRange stated =
        choice.isConditionalBranch() && choice.successor(0) != choice.successor(1)
            ? implied(value, choice.operand(0), choice.successor(0) == to, from, CONDITION_DEPTH)
            : choice.opcode() == Opcode.SWITCH
                    && choice.operand(0) == value
                    && choice.caseCount() <= MOST_CASES
                ? ofCases(choice, to)
                : anything(value);
    if (stated.single() != null) {
      return stated;
    }
    IntRange range = stated.intersection(inBlock(value, from));
    for (Instruction assumption : assumptions.computeIfAbsent(from, EdgeRanges::assumptionsIn)) {
      if (assumption.isAttached() && assumption.block() == from) {
        range =
            range.intersection(implied(value, assumption.operand(0), true, from, CONDITION_DEPTH));
      }
    }
    return range.isFull() && value.type().isPointer() && isAccessedIn(value, from)
        ? truth(true)
        : range;
  }

  private static List<Instruction> assumptionsIn(BasicBlock block) {
    if (block.function().module().function(Intrinsic.ASSUME.baseName()) == null) {
      return List.of();
    }
    List<Instruction> found = new ArrayList<>();
    Instruction at = block.last();
    for (int i = 0; at != null && i < ASSUMPTION_REACH; i++, at = at.previous()) {
      if (Intrinsic.of(at) == Intrinsic.ASSUME) {
        found.add(at);
      }
    }
    return found;
  }

  private static boolean isAccessedIn(Value pointer, BasicBlock block) {
    int uses = 0;
    for (Use use = ((LocalValue) pointer).firstUse();
        use != null && uses++ < MOST_PREDECESSORS;
        use = use.next()) {
      if (use.user() instanceof MemoryAccess access
          && access.block() == block
          && access.opcode() != Opcode.ALLOCA
          && use.index() == access.pointerIndex()
          && !access.isVolatile()) {
        return !Pointers.isNullValid(block.function(), pointer.type().addressSpace());
      }
    }
    return false;
  }

  private static IntRange ofCases(Instruction choice, BasicBlock to) {
    boolean isDefault = choice.successor(0) == to;
    int width = choice.operand(0).type().scalarBits();
    IntRange range = isDefault ? IntRange.full(width) : IntRange.empty(width);
    for (int i = 0; i < choice.caseCount(); i++) {
      IntRange one = IntRange.of(choice.caseValue(i).value());
      range =
          (choice.caseTarget(i) == to) == isDefault
              ? range
              : isDefault ? range.intersection(one.inverse()) : range.union(one);
    }
    return range;
  }

  /** What a value can be, given a condition's truth at the end of a block. */
  private IntRange implied(
      Value value, Value condition, boolean holds, BasicBlock block, int levels) {
    if (condition == value || (value.opcode() == Opcode.FREEZE && value.operand(0) == condition)) {
      return truth(holds);
    }
    if (isCheckedField(condition, 1)
        && condition.operand(0).operand(0) == value
        && condition.operand(0).operand(1) instanceof IntConstant other) {
      Intrinsic checked = Intrinsic.of(condition.operand(0));
      IntRange fitting =
          RangeArithmetic.noWrapRegion(
              IntrinsicBits.overflowOpcode(checked),
              IntrinsicBits.isSigned(checked),
              other.value());
      return holds ? fitting.inverse() : fitting;
    }
    Opcode opcode =
        levels > 0 && condition instanceof Instruction ? condition.opcode() : Opcode.NONE;
    boolean isAnd =
        opcode == Opcode.AND || (opcode == Opcode.SELECT && Constants.isZero(condition.operand(2)));
    if (isAnd
        || opcode == Opcode.OR
        || (opcode == Opcode.SELECT
            && condition.operand(1) == Constants.bool(condition.type(), true))) {
      IntRange first = implied(value, condition.operand(0), holds, block, levels - 1);
      IntRange second =
          implied(
              value,
              condition.operand(opcode == Opcode.SELECT && !isAnd ? 2 : 1),
              holds,
              block,
              levels - 1);
      return isAnd == holds ? first.intersection(second) : first.union(second);
    }
    if (opcode == Opcode.XOR && condition.operand(1) == Constants.bool(condition.type(), true)) {
      return implied(value, condition.operand(0), !holds, block, levels - 1);
    }
    for (int side = 0; opcode == Opcode.ICMP && side < 2; side++) {
      Value tested = condition.operand(side);
      Value other = condition.operand(1 - side);
      Predicate predicate = holds ? condition.predicate() : condition.predicate().inverse();
      predicate = side == 0 ? predicate : predicate.swapped();
      if (tested == value && value.type().isPointer()) {
        return predicate.isEquality() && Constants.isZero(other)
            ? truth(predicate == Predicate.NE)
            : truth(null);
      } else if (tested == value) {
        return IntRange.allowedBy(predicate, inBlock(other, block));
      } else if (tested.type().isInteger()
          && value.type().isInteger()
          && (tested.opcode().isIntegerBinary() || tested.opcode().isCast())
          && tested.operand(0) == value) {
        return Deductions.operandRange(
            tested, IntRange.allowedBy(predicate, inBlock(other, block)));
      }
    }
    // A value may have been computed from what is tested, before the test.
    if (opcode == Opcode.ICMP && value instanceof Instruction step && isStepFromOne(step)) {
      IntRange source = implied(step.operand(0), condition, holds, block, levels - 1);
      return source.isFull() || source.isEmpty()
          ? anything(value)
          : evaluate(
              step, operand -> operand instanceof Constant ? inBlock(operand, block) : source);
    }
    return anything(value);
  }

  private static boolean isStepFromOne(Instruction step) {
    Opcode opcode = step.opcode();
    return (opcode.isCast()
            || ((opcode.isIntegerBinary() || opcode == Opcode.ICMP)
                && step.operand(1) instanceof Constant))
        && step.type().isInteger()
        && step.operand(0) instanceof LocalValue
        && step.operand(0).type().isInteger();
  }
}
