package dev.bitloom.analysis.internal.induction;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How often a loop goes back to its header. A count is unsigned, and one less than the runs of the
 * header.
 */
public final class TripCounts {
  /** A loop with more ways out is not looked at. */
  private static final int MOST_EXITS = 32;

  private final ScalarEvolution evolution;
  private final Loop loop;
  private final DominatorTree tree;
  private final Map<BasicBlock, Sum> byExit = new LinkedHashMap<>();
  private final List<Sum> bounds = new ArrayList<>();

  /** More bounds, kept apart because the unroller takes a constant bound for a likely count. */
  private final List<Sum> ceilings = new ArrayList<>();

  private @Nullable List<BasicBlock> exiting;

  TripCounts(ScalarEvolution evolution, DominatorTree tree) {
    this.evolution = evolution;
    this.loop = evolution.loop;
    this.tree = tree;
  }

  /**
   * The count if the loop is left from this block, as it is unless it is left sooner from another;
   * else null.
   */
  public @Nullable Sum atExit(BasicBlock block) {
    analyze();
    return byExit.get(block);
  }

  /** The count, if the loop is left along an edge at all; else null. */
  public @Nullable Sum exact() {
    if (analyze().size() != byExit.size() || byExit.isEmpty()) {
      return null;
    }
    if (byExit.size() == 1) {
      return byExit.values().iterator().next();
    }
    // A later exit's count may be poison in a run that never gets there, so only numbers are
    // combined.
    return byExit.values().stream().allMatch(Sum::isConstant) && most() >= 0
        ? Sum.of(Long.SIZE, most())
        : null;
  }

  /** Sums that the count does not exceed. */
  public List<Sum> bounds() {
    analyze();
    return bounds;
  }

  /** A number that the count does not exceed; -1 if none below 2^63 is known. */
  public long most() {
    return leastOf(bounds());
  }

  /** The same, and often less for a counter whose step is greater than one. */
  public long tightestBound() {
    return leastOf(Iterables.concat(bounds(), ceilings));
  }

  private long leastOf(Iterable<Sum> sums) {
    long most = -1;
    for (Sum bound : sums) {
      ApInt largest = evolution.entry.range(bound, false).unsignedMax();
      if (largest.activeBits() < Long.SIZE && (most < 0 || largest.longValue() < most)) {
        most = largest.longValue();
      }
    }
    return most;
  }

  private List<BasicBlock> analyze() {
    if (exiting == null) {
      exiting = loop.exitingBlocks();
      BasicBlock latch = requireNonNull(loop.latch());
      for (BasicBlock block : exiting.size() > MOST_EXITS ? List.<BasicBlock>of() : exiting) {
        Instruction branch = block.terminator();
        if (branch.isConditionalBranch()
            && tree.dominates(block, latch)
            && loop.contains(branch.successor(0)) != loop.contains(branch.successor(1))) {
          Sum count =
              count(branch.operand(0), loop.contains(branch.successor(0)), exiting.size() == 1, 2);
          if (count != null) {
            byExit.put(block, count);
          }
        }
      }
    }
    return exiting;
  }

  /** The first iteration in which a condition no longer has the truth that keeps the loop going. */
  private @Nullable Sum count(Value condition, boolean stays, boolean isOnlyExit, int depth) {
    if (depth > 0 && condition.opcode() == (stays ? Opcode.AND : Opcode.OR)) {
      count(condition.operand(0), stays, false, depth - 1);
      count(condition.operand(1), stays, false, depth - 1);
      return null;
    }
    if (depth > 0
        && condition.opcode() == Opcode.SELECT
        && condition.operand(stays ? 2 : 1) == Constants.bool(condition.type(), !stays)) {
      count(condition.operand(0), stays, false, depth - 1);
      count(condition.operand(stays ? 1 : 2), stays, false, depth - 1);
      return null;
    }
    Sum count = null;
    if (condition instanceof IntConstant constant) {
      count = constant.isZero() == stays ? Sum.of(1, 0) : null;
    } else if (condition.opcode() == Opcode.ICMP) {
      Predicate predicate = stays ? condition.predicate() : condition.predicate().inverse();
      count = count(predicate, condition.operand(0), condition.operand(1), isOnlyExit);
      count =
          count != null
              ? count
              : count(predicate.swapped(), condition.operand(1), condition.operand(0), isOnlyExit);
    }
    if (count != null) {
      bounds.add(count);
    }
    return count;
  }

  private @Nullable Sum count(Predicate stays, Value counter, Value bound, boolean isOnlyExit) {
    Evolution left = evolution.of(counter);
    Evolution right = left == null ? null : evolution.of(bound);
    if (left == null
        || right == null
        || !right.isInvariant()
        || !left.step().isConstant()
        || left.isInvariant()) {
      return null;
    }
    ApInt step = left.step().constant();
    Sum distance =
        step.isNegative() ? left.start().minus(right.start()) : right.start().minus(left.start());
    if (stays == Predicate.EQ) {
      return distance.isConstant() ? Sum.of(distance.width(), distance.isZero() ? 1 : 0) : null;
    }
    if (stays == Predicate.NE) {
      boolean lands =
          distance.isConstant()
              ? distance.constant().urem(step.abs()).isZero()
              : isMultiple(distance, step.abs());
      // A counter that stepped over its bound would go on until it wrapped, which is undefined.
      return lands
              || (mustEndHere(isOnlyExit)
                  && (evolution.isFlaggedNotToWrap(counter, false)
                      || evolution.isFlaggedNotToWrap(counter, true)))
          ? distance.dividedBy(step.abs())
          : null;
    }
    boolean rises = (stays.outcomes() & Predicate.LESS) != 0;
    return rises == step.isNegative() || step.isSignedMin()
        ? null
        : countToBound(stays, counter, left.start(), right.start(), step, isOnlyExit);
  }

  private static boolean isMultiple(Sum sum, ApInt divisor) {
    return divisor.isPowerOfTwo()
        && sum.constant().urem(divisor).isZero()
        && sum.terms().values().stream().allMatch(factor -> factor.urem(divisor).isZero());
  }

  private boolean mustEndHere(boolean isOnlyExit) {
    return isOnlyExit && loop.children().isEmpty() && loop.alwaysContinues();
  }

  private @Nullable Sum countToBound(
      Predicate stays, Value counter, Sum start, Sum bound, ApInt step, boolean isOnlyExit) {
    boolean signed = stays.isSigned();
    boolean rises = !step.isNegative();
    ApInt stride = step.abs();
    int width = stride.width();
    // How far the counter may get beyond the bound, and whether there is room for that.
    ApInt overshoot = stays.holdsWhenEqual() ? stride : stride.add(-1);
    ApInt extreme =
        rises
            ? (signed ? ApInt.signedMax(width) : ApInt.allOnes(width)).sub(overshoot)
            : (signed ? ApInt.signedMin(width) : ApInt.zero(width)).add(overshoot);
    boolean hasRoom =
        overshoot.isZero()
            || (rises
                ? evolution.isBelow(bound, Sum.of(extreme), signed, false)
                : evolution.isBelow(Sum.of(extreme), bound, signed, false));
    if (!hasRoom
        && !(evolution.isFlaggedNotToWrap(counter, signed)
            && (!stays.holdsWhenEqual() || mustEndHere(isOnlyExit)))) {
      return null;
    }
    Sum end = stays.holdsWhenEqual() ? bound.plus(rises ? 1 : -1) : bound;
    Sum low = rises ? start : end;
    Sum high = rises ? end : start;
    boolean isOrdered =
        evolution.isBelow(low, high, signed, false)
            || (stays.holdsWhenEqual()
                && rises
                && evolution.isBelow(start.plus(-1), bound, signed, false)
                && isAboveLeast(start, signed));
    Sum distance = (isOrdered ? high : high.max(low, signed)).minus(low);
    if (stride.isOne()) {
      return distance;
    }
    // The range of the sum below would miss that its subtraction cannot wrap.
    ApInt farthest = evolution.entry.range(distance, false).unsignedMax();
    if (!distance.isConstant() && !farthest.isZero()) {
      ceilings.add(Sum.of(farthest.add(-1).udiv(stride).add(1)));
    }
    Sum one = Sum.of(width, 1);
    Sum first =
        isOrdered && evolution.isBelow(low, high, signed, true) ? one : distance.unsignedMin(one);
    return distance.minus(first).dividedBy(stride).plus(first);
  }

  private boolean isAboveLeast(Sum sum, boolean signed) {
    return evolution.isBelow(
        Sum.of(signed ? ApInt.signedMin(sum.width()) : ApInt.zero(sum.width())), sum, signed, true);
  }
}
