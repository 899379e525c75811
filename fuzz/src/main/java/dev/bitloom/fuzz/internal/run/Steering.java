package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.cfg.Blocks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Leads a function's inputs into the code that none has reached. It follows each scalar of a run
 * back to the input, and where a branch could have gone a new way, changes the input to match.
 */
final class Steering {
  private static final int TRIES_FOR_EACH_GOAL = 6;

  private record Edge(Instruction branch, BasicBlock target) {}

  private record Step(Object goal, Input input) {}

  private final IrFunction function;
  private final SplittableRandom random;
  private final Set<Object> reached = new HashSet<>();
  private final Map<Object, Integer> tries = new HashMap<>();
  private final Deque<Step> pending = new ArrayDeque<>();
  private final Set<Object> askedInThisRun = new HashSet<>();
  private final Map<Long, Origin> stored = new HashMap<>();
  private @Nullable Input input;

  /** The edges that this run is the first to take. */
  private final List<Edge> fresh = new ArrayList<>();

  Steering(IrFunction function, SplittableRandom random) {
    this.function = function;
    this.random = random;
  }

  /** An input that may reach more; null if there is none. */
  @Nullable Input next() {
    for (Step step; (step = pending.poll()) != null; ) {
      if (!reached.contains(step.goal)) {
        return step.input;
      }
    }
    return null;
  }

  void begin(Input current) {
    input = current;
    askedInThisRun.clear();
    stored.clear();
    fresh.clear();
  }

  /** An edge counts only if the run went on to something that could show a difference. */
  void seen() {
    reached.addAll(fresh);
    fresh.clear();
  }

  Origin ofArgument(int index, Lane lane) {
    return Origin.ofInput(
        lane, (overrides, bits) -> overrides.arguments.put(index, new Lane[] {Lane.of(bits)}));
  }

  Origin ofResult(long call, Lane lane) {
    return Origin.ofInput(
        lane, (overrides, bits) -> overrides.results.put(call, new Lane[] {Lane.of(bits)}));
  }

  void stored(Lane pointer, @Nullable Origin value) {
    stored.compute(pointer.bits().longValue(), (address, old) -> value);
  }

  Origin ofLoad(Lane pointer, Lane lane, boolean isBigEndian) {
    long address = pointer.bits().longValue();
    Allocation object = pointer.object();
    long place = object == null ? -1 : object.inputAddress(object.offsetOf(pointer));
    if (place == -1 || lane.width() % Byte.SIZE != 0) {
      Origin value = stored.get(address);
      return value != null && value.lane().bits().equals(lane.bits()) ? value : Origin.fixed(lane);
    }
    int size = lane.width() / Byte.SIZE;
    return Origin.ofInput(
        lane,
        (overrides, bits) -> {
          for (int i = 0; i < size; i++) {
            overrides.bytes.put(
                place + (isBigEndian ? size - 1 - i : i),
                Lane.of(bits.extract(i * Byte.SIZE, Byte.SIZE)));
          }
        });
  }

  void branched(Instruction branch, BasicBlock taken, @Nullable Origin condition) {
    Edge edge = new Edge(branch, taken);
    if (!reached.contains(edge) && askedInThisRun.add(edge)) {
      fresh.add(edge);
    }
    for (int i = 0; condition != null && i < branch.successorCount(); i++) {
      Edge other = new Edge(branch, branch.successor(i));
      int successor = i;
      if (other.target != taken && !reached.contains(other) && !Blocks.isDeadEnd(other.target)) {
        propose(
            other,
            branch.function() == function,
            overrides -> condition.steer(conditionFor(branch, successor), overrides, random));
      }
    }
  }

  private ApInt conditionFor(Instruction branch, int successor) {
    if (branch.opcode() == Opcode.BR) {
      return ApInt.of(1, 1 - successor);
    }
    return successor > 0
        ? branch.caseValue(successor - 1).value()
        : Samples.plainInteger(branch.operand(0).type().scalarBits(), random);
  }

  /** Says that the run has stopped at an instruction, and what change might get it past. */
  void failed(Instruction instruction, BiPredicate<Overrides, SplittableRandom> remedy) {
    propose(
        List.of(instruction, fresh.isEmpty() ? "" : fresh.get(fresh.size() - 1)),
        !fresh.isEmpty(),
        overrides -> remedy.test(overrides, random));
  }

  private void propose(
      Object goal, boolean isUrgent, java.util.function.Predicate<Overrides> change) {
    if (tries.getOrDefault(goal, 0) >= (isUrgent ? TRIES_FOR_EACH_GOAL : 1)
        || !askedInThisRun.add(List.of(goal))) {
      return;
    }
    Overrides overrides = requireNonNull(input).overrides().copy();
    if (change.test(overrides)) {
      tries.merge(goal, 1, Integer::sum);
      Step step = new Step(goal, input.with(overrides));
      if (isUrgent) {
        pending.addFirst(step);
      } else {
        pending.addLast(step);
      }
    }
  }
}
