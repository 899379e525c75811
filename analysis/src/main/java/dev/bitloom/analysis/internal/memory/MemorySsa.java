package dev.bitloom.analysis.internal.memory;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.cfg.IteratedFrontiers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Memory as one variable in SSA form: each write makes a new state, and states merge where paths
 * do.
 *
 * <p>It stays right while instructions are erased, while new ones that do not write are added, and
 * when a write is {@link #replace replaced}. Any other new write needs a new one.
 */
public final class MemorySsa {
  /** The memory after a write, at the start of a join, or on entry. */
  public static final class State {
    private final BasicBlock block;
    private @Nullable Instruction write;
    private @Nullable State previous;

    /** For a join, the states at the ends of its predecessors. */
    private State @Nullable [] merged;

    /** For a join, the state at the end of its dominator. */
    private @Nullable State above;

    private int visit;

    private State(BasicBlock block) {
      this.block = block;
    }

    public BasicBlock block() {
      return block;
    }

    /** Null for a join and for the entry. */
    public @Nullable Instruction write() {
      return write;
    }

    public boolean isJoin() {
      return merged != null;
    }
  }

  /** Says whether a write matters to some reader. {@code join} is as for {@link AliasAnalysis}. */
  public interface Interference {
    boolean test(Instruction write, @Nullable BasicBlock join);
  }

  private final DominatorTree tree;
  private final ControlFlowGraph graph;
  private final AliasAnalysis aliases;
  private final @Nullable State[] atStarts;
  private final @Nullable State[] atEnds;

  /** By instruction id: the state after it, for those that were there at first and touch memory. */
  private final @Nullable State[] after;

  private final Map<Instruction, State> replacements = new HashMap<>();
  private final ArrayDeque<State> pending = new ArrayDeque<>();
  private int visits;
  private int budget;

  public MemorySsa(IrFunction function, DominatorTree tree, AliasAnalysis aliases) {
    this.tree = tree;
    this.graph = tree.graph();
    this.aliases = aliases;
    this.atStarts = new State[graph.size()];
    this.atEnds = new State[graph.size()];
    this.after = new State[function.valueIdLimit()];
    int[] writers = new int[graph.size()];
    int count = 0;
    for (int node = 0; node < graph.size(); node++) {
      Instruction at = graph.block(node).first();
      while (at != null && !isWrite(at)) {
        at = at.next();
      }
      writers[count] = node;
      count += at != null ? 1 : 0;
    }
    int[] joins =
        count == 0 ? new int[0] : new IteratedFrontiers(tree).of(writers, count, node -> true);
    for (int node : joins) {
      atStarts[node] = new State(graph.block(node));
    }
    for (int place = 0; place < graph.reachableCount(); place++) {
      link(tree.preOrder(place));
    }
    for (int node : joins) {
      List<State> merged = new ArrayList<>();
      for (int i = 0; i < graph.predecessorCount(node); i++) {
        State state = atEnds[graph.predecessor(node, i)];
        if (state != null) {
          merged.add(state);
        }
      }
      State join = requireNonNull(atStarts[node]);
      join.merged = merged.toArray(new State[0]);
      join.above = atEnds[tree.parent(node)];
    }
  }

  private static boolean isWrite(Instruction instruction) {
    return Effects.mayWrite(instruction) && !AliasAnalysis.isMarker(instruction);
  }

  private void link(int node) {
    BasicBlock block = graph.block(node);
    State state =
        atStarts[node] != null
            ? atStarts[node]
            : node == 0 ? new State(block) : atEnds[tree.parent(node)];
    atStarts[node] = state;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (isWrite(at)) {
        State next = new State(block);
        next.write = at;
        next.previous = state;
        state = next;
      }
      after[at.id()] =
          at instanceof MemoryAccess || at instanceof Call || isWrite(at) ? state : null;
    }
    atEnds[node] = state;
  }

  /** The state just before a reachable instruction. */
  public State before(Instruction instruction) {
    for (Instruction at = instruction.previous(); at != null; at = at.previous()) {
      State state = after(at);
      if (state != null) {
        return state;
      }
    }
    return requireNonNull(atStarts[graph.node(instruction.block())]);
  }

  private @Nullable State after(Instruction instruction) {
    return instruction.id() < after.length
        ? after[instruction.id()]
        : replacements.get(instruction);
  }

  public State atEnd(BasicBlock block) {
    return requireNonNull(atEnds[graph.node(block)]);
  }

  /** Says that a new write stands right beside one that is about to be erased. */
  public void replace(Instruction old, Instruction write) {
    State state = requireNonNull(after(old));
    state.write = write;
    replacements.put(write, state);
  }

  /** The latest state at or above {@code start} since which a location has not changed. */
  public State clobber(State start, Location location, int effort) {
    return clobber(start, (write, join) -> aliases.mayModify(write, location, join), effort);
  }

  /**
   * The same for whatever some writes interfere with. The result is such a write, a join with one
   * on some path, or the entry; or any state on the way, once {@code effort} writes have been
   * looked at.
   */
  public State clobber(State start, Interference interference, int effort) {
    budget = effort;
    State state = start;
    while (true) {
      Instruction write = state.write;
      State next =
          write != null
              ? write.isAttached() && (--budget < 0 || interference.test(write, null))
                  ? null
                  : skipErased(state)
              : state.merged != null && isQuiet(state, interference) ? state.above : null;
      if (next == null) {
        return state;
      }
      state = next;
    }
  }

  /** The state before a write, with erased writes unlinked so that nobody walks them again. */
  private static @Nullable State skipErased(State state) {
    State previous = state.previous;
    while (previous != null
        && previous.write != null
        && !previous.write.isAttached()
        && previous.block == state.block) {
      previous = previous.previous;
    }
    state.previous = previous;
    return previous;
  }

  /** Whether no write interferes on any path from a join's dominator to it. */
  private boolean isQuiet(State join, Interference interference) {
    join.visit = ++visits;
    requireNonNull(join.above).visit = visits;
    pending.clear();
    for (State state = join; state != null; state = pending.poll()) {
      Instruction write = state.write;
      budget -= state.merged == null ? 1 : state.merged.length / 2;
      if (budget < 0
          || (write != null && write.isAttached() && interference.test(write, join.block))) {
        return false;
      }
      if (state.merged == null) {
        enqueue(state.previous);
      } else {
        for (State merged : state.merged) {
          enqueue(merged);
        }
      }
    }
    return true;
  }

  private void enqueue(@Nullable State state) {
    if (state != null && state.visit != visits) {
      state.visit = visits;
      pending.push(state);
    }
  }

  /** Whether one state was reached at or before an instruction, on every path to it. */
  public boolean isAtOrBefore(State state, Instruction place) {
    Instruction write = state.write;
    if (state.block != place.block()) {
      return tree.dominates(state.block, place.block());
    }
    return write == null || write == place || (write.isAttached() && write.comesBefore(place));
  }
}
