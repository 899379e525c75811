package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.induction.Evolution;
import dev.bitloom.analysis.internal.induction.ScalarEvolution;
import dev.bitloom.analysis.internal.induction.Sum;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.LoopPass;
import dev.bitloom.passes.internal.manager.Parameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Simplifies a loop by what is known of its counters. */
public final class IndVars implements LoopPass {
  /** How many instructions a value after the loop may take to compute, if the loop stays. */
  private static final int CHEAP = 4;

  private static final int MOST_COUNTERS = 32;

  private final boolean widens;

  public IndVars(Parameters parameters) {
    this.widens = parameters.flag("widen", true);
  }

  @Override
  public Change run(Loop loop, FunctionContext context, Walk walk) {
    if (!(loop.header().first() instanceof Phi) || loop.header().phis().size() > MOST_COUNTERS) {
      return Change.NONE;
    }
    boolean changed = new Run(loop, context).simplify();
    for (Phi phi : widens ? loop.header().phis() : List.<Phi>of()) {
      changed |= phi.isAttached() && Widening.widen(phi, loop, context);
    }
    changed |= new Run(loop, context).finish();
    return Change.instructionsIf(changed);
  }

  /** The work on one loop, while its evolutions hold. */
  private static final class Run {
    private final Loop loop;
    private final FunctionContext context;
    private final ScalarEvolution evolution;
    private final BasicBlock latch;
    private final List<Value> replaced = new ArrayList<>();
    private boolean changed;

    Run(Loop loop, FunctionContext context) {
      this.loop = loop;
      this.context = context;
      this.evolution = LoopForm.evolutionOf(loop, context);
      this.latch = requireNonNull(loop.latch());
    }

    boolean simplify() {
      loop.header().phis().forEach(this::addFlags);
      for (BasicBlock block : loop.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          Boolean outcome =
              at.opcode() == Opcode.ICMP && at.hasUses() && !loop.hasInvariantOperands(at)
                  ? outcomeOf(at)
                  : null;
          if (outcome != null) {
            replace(at, Constants.bool(at.type(), outcome));
          }
        }
      }
      replaceExitValues();
      return sweep();
    }

    boolean finish() {
      mergeEqualCounters();
      testForEquality();
      return sweep();
    }

    private void replace(Instruction old, Value value) {
      old.replaceAllUsesWith(value);
      replaced.add(old);
      changed = true;
    }

    private boolean sweep() {
      replaced.forEach(DeadCode::eraseIfUnused);
      for (Phi phi : loop.header().phis()) {
        changed |= phi.isAttached() && DeadCode.eraseIfOnlyFeedsItself(phi);
      }
      return changed;
    }

    /** The step of a counter that stays in range does not wrap. */
    private void addFlags(Phi phi) {
      if (!(phi.incomingValue(latch) instanceof Instruction next)
          || next.opcode() != Opcode.ADD
          || next.operand(0) != phi
          || !(next.operand(1) instanceof IntConstant step)) {
        return;
      }
      Evolution before = evolution.of(phi);
      for (int flag : before == null ? new int[0] : new int[] {Flags.NSW, Flags.NUW}) {
        boolean signed = flag == Flags.NSW;
        Sum start = requireNonNull(before).start();
        Sum second = start.plus(Sum.of(step.value()));
        boolean falls = step.value().isNegative();
        if (!next.hasFlags(flag)
            && (signed || !falls)
            && evolution.isBelow(falls ? second : start, falls ? start : second, signed, true)
            && evolution.staysInRange(new Evolution(second, before.step()), signed)) {
          next.setFlags(next.flags() | flag);
          changed = true;
        }
      }
    }

    /**
     * An order between a counter and an invariant that holds at both ends of the counter's way
     * holds all along it.
     */
    private @Nullable Boolean outcomeOf(Instruction compare) {
      int side = loop.isInvariant(compare.operand(1)) ? 0 : 1;
      Evolution counter = evolution.of(compare.operand(side));
      Evolution bound = counter == null ? null : evolution.of(compare.operand(1 - side));
      if (counter == null || bound == null) {
        return null;
      }
      Predicate predicate = side == 0 ? compare.predicate() : compare.predicate().swapped();
      Sum gap = counter.start().minus(bound.start());
      if (counter.step().equals(bound.step())
          && gap.isConstant()
          && (predicate.isEquality() || gap.isZero())) {
        return gap.isZero() == predicate.holdsWhenEqual();
      }
      if (!bound.isInvariant() || !counter.step().isConstant() || counter.isInvariant()) {
        return null;
      }
      for (boolean signed :
          predicate.isEquality() ? List.of(false, true) : List.of(predicate.isSigned())) {
        for (int outcome : new int[] {Predicate.LESS, Predicate.GREATER}) {
          boolean holds = (predicate.outcomes() & outcome) != 0;
          if (isAlways(
              counter, bound.start(), outcome, signed, holds != predicate.holdsWhenEqual())) {
            return holds;
          }
        }
      }
      return null;
    }

    private boolean isAlways(
        Evolution counter, Sum bound, int outcome, boolean signed, boolean strictly) {
      boolean movesAway = counter.step().constant().isNegative() == (outcome == Predicate.LESS);
      List<Sum> extremes =
          movesAway
              ? List.of(counter.start())
              : evolution.counts().bounds().stream()
                  .filter(count -> evolution.staysInRange(counter, count, signed))
                  .map(counter::after)
                  .toList();
      return extremes.stream()
              .anyMatch(
                  extreme ->
                      outcome == Predicate.LESS
                          ? evolution.isBelow(extreme, bound, signed, strictly)
                          : evolution.isBelow(bound, extreme, signed, strictly))
          && (!movesAway || evolution.staysInRange(counter, signed));
    }

    private void replaceExitValues() {
      List<BasicBlock> exiting = loop.exitingBlocks();
      Sum count = exiting.size() == 1 ? evolution.counts().exact() : null;
      if (count == null) {
        return;
      }
      boolean mayGo =
          loop.blocks().stream()
              .flatMap(block -> ImmutableList.copyOf(block).stream())
              .noneMatch(Effects::hasSideEffects);
      BasicBlock exit = loop.exits().get(0);
      Instruction place = exit.firstInsertionPoint();
      for (BasicBlock block :
          place != null && exit.hasOneUse() ? loop.blocks() : List.<BasicBlock>of()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          List<Use> outside = new ArrayList<>();
          for (Use use = at.type().isInteger() ? at.firstUse() : null;
              use != null;
              use = use.next()) {
            if (!loop.contains(use.user().block())) {
              outside.add(use);
            }
          }
          Evolution value = outside.isEmpty() ? null : evolution.of(at);
          // Zero times poison is poison, though a loop that took no step never met it.
          Sum last =
              value == null || !(count.isConstant() || isNotPoison(value.step()))
                  ? null
                  : value.after(count);
          if (last != null
              && (mayGo
                  ? last.cost() <= 4 * CHEAP
                  : last.cost() == 0 || (last.cost() <= CHEAP && onlyCounts(at)))) {
            Value computed =
                new Expander(context, requireNonNull(loop.preheader()).terminator()).integer(last);
            outside.forEach(use -> use.user().setOperand(use.index(), computed));
            replaced.add(at);
            changed = true;
          }
        }
      }
    }

    private boolean isNotPoison(Sum sum) {
      for (Sum.Atom atom : sum.terms().keySet()) {
        boolean isSafe =
            atom instanceof Sum.Opaque opaque
                ? context
                    .facts()
                    .isNotPoison(opaque.value(), requireNonNull(loop.preheader()).terminator())
                : atom instanceof Sum.Binary binary
                    ? isNotPoison(binary.left()) && isNotPoison(binary.right())
                    : isNotPoison(((Sum.Cast) atom).operand());
        if (!isSafe) {
          return false;
        }
      }
      return true;
    }

    /** Whether the loop itself has no use for a value but to step it, so that it would go. */
    private boolean onlyCounts(Instruction value) {
      return value.users().stream()
          .allMatch(
              user ->
                  !loop.contains(user.block())
                      || (user.hasOneUse()
                          && user.users().get(0) == value
                          && (user instanceof Phi || value instanceof Phi)));
    }

    /** The counter that stays loses its flags, since the other's users were not promised them. */
    private void mergeEqualCounters() {
      Map<List<Object>, Phi> seen = new HashMap<>();
      for (Phi phi : loop.header().phis()) {
        Evolution counter = phi.type().isInteger() ? evolution.of(phi) : null;
        Phi earlier = counter == null ? null : seen.putIfAbsent(List.of(counter, phi.type()), phi);
        if (earlier != null
            && phi.incomingValue(latch) instanceof Instruction next
            && earlier.incomingValue(latch) instanceof Instruction kept
            && kept.opcode() == Opcode.ADD
            && kept.operand(0) == earlier
            && next.opcode() == Opcode.ADD
            && next.operand(0) == phi
            && kept.operand(1) == next.operand(1)
            && phi.incomingValue(requireNonNull(loop.preheader()))
                == earlier.incomingValue(loop.preheader())) {
          Merging.absorb(kept, next);
          replace(phi, earlier);
        }
      }
    }

    /**
     * A back end can count down to zero, or step a pointer instead, only if the test is for
     * equality.
     */
    private void testForEquality() {
      Instruction branch = latch.terminator();
      if (!branch.isConditionalBranch()
          || !loop.isExiting(latch)
          || !(branch.operand(0) instanceof Instruction compare)
          || compare.opcode() != Opcode.ICMP
          || !compare.hasOneUse()
          || compare.predicate().isEquality()
          || !compare.operand(0).type().isInteger()) {
        return;
      }
      int side = loop.isInvariant(compare.operand(1)) ? 0 : 1;
      Evolution counter =
          loop.isInvariant(compare.operand(1 - side)) ? evolution.of(compare.operand(side)) : null;
      Sum count = counter == null ? null : evolution.counts().atExit(latch);
      if (counter == null
          || count == null
          || !counter.step().isConstant()
          || !counter.step().constant().abs().isOne()
          || counter.after(count).cost() > CHEAP) {
        return;
      }
      Expander expander = new Expander(context, requireNonNull(loop.preheader()).terminator());
      Value end = expander.integer(counter.after(count));
      branch.setOperand(
          0,
          expander
              .build()
              .before(branch)
              .locatedAt(compare.debugLocation())
              .compare(
                  loop.contains(branch.successor(0)) ? Predicate.NE : Predicate.EQ,
                  compare.operand(side),
                  end));
      replaced.add(compare);
      changed = true;
    }
  }
}
