package dev.bitloom.passes.internal.cse;

import dev.bitloom.analysis.internal.value.Aliasing;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Interner;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What memory is known to hold, during a walk of the dominator tree in pre-order. Each fact notes
 * where the history of writes stood when it was learned, and holds for as long as none of the later
 * writes can touch its bytes. Only so many of those are looked at.
 */
final class KnownMemory {
  private static final int MOST_WRITES = 24;
  private static final int MOST_JOINED_BLOCKS = 24;
  private static final int MOST_JOINED_INSTRUCTIONS = 256;

  /** One write, or all that may come between a join and its dominator; then what came before. */
  private static final class Event {
    final @Nullable Event earlier;
    final int join;

    /** For a join, null until it is looked into, and after that if there are too many. */
    @Nullable List<Instruction> writes;

    boolean explored;

    Event(@Nullable Event earlier, int join, @Nullable List<Instruction> writes) {
      this.earlier = earlier;
      this.join = join;
      this.writes = writes;
      this.explored = writes != null;
    }
  }

  /**
   * A load or store that shows what is at an address. It hides an older one that may still apply.
   */
  private record Fact(
      MemoryAccess access, BasicBlock block, @Nullable Event since, @Nullable Fact hidden) {}

  private static final class Place {
    final Value base;
    final long offset;
    final Type type;

    Place(MemoryAccess access, DataLayout layout) {
      Pointers.Address address = Pointers.decompose(access.pointer(), layout);
      this.base = address.base();
      this.offset = address.offset();
      this.type = access.accessType();
    }

    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Place other
          && base == other.base
          && offset == other.offset
          && type == other.type;
    }

    @Override
    public int hashCode() {
      return Interner.mix(base.id(), Long.hashCode(offset));
    }
  }

  private final DominatorTree tree;
  private final ControlFlowGraph graph;
  private final DataLayout layout;
  private final Map<Place, Fact> facts = new HashMap<>();
  private final Map<Instruction, @Nullable Event> readers = new HashMap<>();
  private final @Nullable Event[] atEnds;
  private final int[] seenFrom;
  private @Nullable Event latest;

  KnownMemory(DominatorTree tree, DataLayout layout) {
    this.tree = tree;
    this.graph = tree.graph();
    this.layout = layout;
    this.atEnds = new Event[graph.size()];
    this.seenFrom = new int[graph.size()];
  }

  void enter(int node) {
    latest = node == 0 ? null : atEnds[tree.parent(node)];
    if (graph.predecessorCount(node) > 1) {
      latest = new Event(latest, node, null);
    }
  }

  void leave(int node) {
    atEnds[node] = latest;
  }

  /** What a store writes, or any other instruction gives. */
  static Value valueOf(Instruction source) {
    return source.opcode() == Opcode.STORE ? source.operand(0) : source;
  }

  void noteWrite(Instruction write) {
    latest = new Event(latest, -1, List.of(write));
  }

  void noteStore(MemoryAccess store) {
    noteWrite(store);
    Place place = new Place(store, layout);
    facts.put(place, new Fact(store, store.block(), latest, factFor(place, store)));
  }

  void noteReader(Instruction instruction) {
    if (Effects.mayRead(instruction)) {
      readers.put(instruction, latest);
    }
  }

  /** Whether nothing has been written since a dominating instruction that was noted as a reader. */
  boolean isUnchangedSince(Instruction reader) {
    return isUntouched(readers.get(reader), null);
  }

  /** The earlier access which shows that a store writes what is already there; else null. */
  @Nullable MemoryAccess holderOf(MemoryAccess store) {
    Fact fact = factFor(new Place(store, layout), store);
    return fact != null
            && valueOf(fact.access) == store.operand(0)
            && isUntouched(fact.since, store)
        ? fact.access
        : null;
  }

  /** The earlier load or store that gives a load's value. Without one, the load is remembered. */
  @Nullable MemoryAccess sourceOf(MemoryAccess load) {
    Place place = new Place(load, layout);
    Fact fact = factFor(place, load);
    if (fact != null
        && (load.attachments().has(MetadataKinds.INVARIANT_LOAD)
            || isUntouched(fact.since, load))) {
      if (fact.since != latest) {
        facts.put(place, new Fact(fact.access, load.block(), latest, fact));
      }
      return fact.access;
    }
    facts.put(place, new Fact(load, load.block(), latest, fact));
    return null;
  }

  /** The walk never returns to a subtree, so a fact that does not dominate is of no further use. */
  private @Nullable Fact factFor(Place place, Instruction here) {
    Fact fact = facts.get(place);
    while (fact != null && !tree.dominates(fact.block, here.block())) {
      fact = fact.hidden;
    }
    return fact;
  }

  /** With no access, asks about all of memory. */
  private boolean isUntouched(@Nullable Event since, @Nullable MemoryAccess access) {
    long size = access == null ? 0 : Aliasing.sizeOf(access.accessType(), layout);
    int budget = MOST_WRITES;
    for (Event event = latest; event != since; event = event.earlier) {
      List<Instruction> writes = event == null ? null : writesOf(event);
      if (event == null || writes == null || (budget -= Math.max(1, writes.size())) < 0) {
        return false;
      }
      for (int i = 0; i < writes.size(); i++) {
        Instruction write = writes.get(i);
        if (write.isAttached()
            && (access == null || Aliasing.mayModify(write, access.pointer(), size, layout))) {
          return false;
        }
      }
    }
    return true;
  }

  private @Nullable List<Instruction> writesOf(Event event) {
    if (!event.explored) {
      event.explored = true;
      event.writes = writesBefore(event.join);
    }
    return event.writes;
  }

  /** The writes on any path to a join from the end of its dominator; null if that is too far. */
  private @Nullable List<Instruction> writesBefore(int join) {
    List<Instruction> writes = new ArrayList<>();
    int[] pending = new int[MOST_JOINED_BLOCKS + 1];
    int count = 1;
    int budget = MOST_JOINED_INSTRUCTIONS;
    pending[0] = join;
    seenFrom[tree.parent(join)] = join;
    for (int next = 0; next < count; next++) {
      for (int i = 0; i < graph.predecessorCount(pending[next]); i++) {
        int node = graph.predecessor(pending[next], i);
        if (--budget < 0 || count == pending.length) {
          return null;
        }
        if (seenFrom[node] != join && graph.isReachable(node)) {
          seenFrom[node] = join;
          pending[count++] = node;
          budget = addWrites(graph.block(node), writes, budget);
        }
      }
    }
    return budget < 0 ? null : writes;
  }

  private static int addWrites(BasicBlock block, List<Instruction> writes, int budget) {
    for (Instruction at = block.first(); at != null && --budget >= 0; at = at.next()) {
      if (Effects.mayWrite(at)) {
        writes.add(at);
      }
    }
    return budget;
  }
}
