package dev.bitloom.analysis.internal.memory;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.Cycles;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a function gives away the pointers to its own objects. */
public final class Captures {
  /** What one use does with a pointer. */
  public enum Kind {
    NONE,
    /** Its result is based on the pointer. */
    DERIVES,
    /** It learns something of the address, but gives nobody a way to the memory. */
    COMPARES,
    ESCAPES
  }

  private static final int MOST_USES = 256;

  /** The bits of {@code captures} that stand for access rights. */
  private static final long PROVENANCE = 0xCC;

  /** The earliest capture: its block's rank, and itself if that block is in no cycle. */
  private record Earliest(int rank, @Nullable Instruction instruction) {}

  private static final Earliest NEVER = new Earliest(Integer.MAX_VALUE, null);
  private static final Earliest ALWAYS = new Earliest(-1, null);

  private final Supplier<DominatorTree> dominators;
  private final Map<Value, Earliest> earliest = new HashMap<>();

  /** By block id. No path leads to a lower rank, and the blocks of a cycle share an odd one. */
  private int @Nullable [] ranks;

  Captures(Supplier<DominatorTree> dominators) {
    this.dominators = dominators;
  }

  public static Kind kindOf(Instruction user, int index) {
    if (user instanceof Call call) {
      return index < call.argumentCount()
          ? ofArgument(call, index)
          : index == call.calleeIndex() || Intrinsic.of(call) == Intrinsic.ASSUME
              ? Kind.NONE
              : Kind.ESCAPES;
    }
    return switch (user.opcode()) {
      case LOAD, STORE, ATOMICRMW, CMPXCHG ->
          index == ((MemoryAccess) user).pointerIndex() && !((MemoryAccess) user).isVolatile()
              ? Kind.NONE
              : Kind.ESCAPES;
      case GETELEMENTPTR, BITCAST, ADDRSPACECAST, PHI, SELECT, FREEZE ->
          user.type().isPointer() ? Kind.DERIVES : Kind.ESCAPES;
      case ICMP -> Kind.COMPARES;
      case VA_ARG -> Kind.NONE;
      default -> Kind.ESCAPES;
    };
  }

  private static Kind ofArgument(Call call, int index) {
    switch (Intrinsic.of(call)) {
      case LAUNDER_INVARIANT_GROUP, STRIP_INVARIANT_GROUP, PTRMASK -> {
        return Kind.DERIVES;
      }
      case MEMCPY, MEMMOVE, MEMSET -> {
        return Constants.isZero(call.argument(3)) ? Kind.NONE : Kind.ESCAPES;
      }
      default -> {}
    }
    if (call.hasParameterAttribute(index, AttributeKind.NO_CAPTURE)
        || call.hasParameterAttribute(index, AttributeKind.BY_VAL)) {
      return call.hasParameterAttribute(index, AttributeKind.RETURNED) ? Kind.DERIVES : Kind.NONE;
    }
    long components =
        components(call.attributes().parameter(index))
            & components(call.calleeAttributes().parameter(index));
    if ((components & PROVENANCE) == 0) {
      return call.hasParameterAttribute(index, AttributeKind.RETURNED)
          ? Kind.DERIVES
          : components == 0 ? Kind.NONE : Kind.COMPARES;
    }
    // With no way to store, return or throw it, the callee can only decide whether to go on for
    // ever.
    return call.type().isVoid() && !call.memoryEffects().mayWrite() && !Effects.mayThrow(call)
        ? Kind.COMPARES
        : Kind.ESCAPES;
  }

  private static long components(AttributeSet attributes) {
    return attributes.has(AttributeKind.CAPTURES) ? attributes.number(AttributeKind.CAPTURES) : -1;
  }

  /**
   * Shows each use of a pointer and of those derived from it, until told to stop; false if it was,
   * or there are too many.
   */
  public static boolean forEachUse(LocalValue pointer, BiPredicate<Use, Kind> visitor) {
    List<LocalValue> derived = new ArrayList<>();
    derived.add(pointer);
    int budget = MOST_USES;
    for (int i = 0; i < derived.size(); i++) {
      for (Use use = derived.get(i).firstUse(); use != null; use = use.next()) {
        Kind kind = kindOf(use.user(), use.index());
        if (--budget < 0 || !visitor.test(use, kind)) {
          return false;
        }
        if (kind == Kind.DERIVES
            && (use.user().opcode() == Opcode.GETELEMENTPTR || !derived.contains(use.user()))) {
          derived.add(use.user());
        }
      }
    }
    return true;
  }

  /** Whether anything outside the function may ever come by a pointer to a local object. */
  public boolean escapes(Value object) {
    return earliestOf(object) != NEVER;
  }

  /** Whether that may have happened by the time that an instruction has run. */
  public boolean hasEscapedBy(Value object, Instruction place) {
    Earliest first = earliestOf(object);
    if (first == NEVER || first == ALWAYS) {
      return first == ALWAYS;
    }
    int rank = rankOf(place.block());
    Instruction capture = first.instruction;
    return rank < 0
        || first.rank < rank
        || (first.rank == rank
            && (capture == null
                || !capture.isAttached()
                || capture.block() != place.block()
                || !place.comesBefore(capture)));
  }

  private Earliest earliestOf(Value object) {
    Earliest known = earliest.get(object);
    if (known == null) {
      Earliest[] first = {NEVER};
      boolean sawAll =
          object instanceof LocalValue local
              && forEachUse(
                  local,
                  (use, kind) -> {
                    first[0] = kind == Kind.ESCAPES ? earlier(first[0], use.user()) : first[0];
                    return true;
                  });
      known = sawAll ? first[0] : ALWAYS;
      earliest.put(object, known);
    }
    return known;
  }

  private Earliest earlier(Earliest known, Instruction capture) {
    int rank = rankOf(capture.block());
    boolean isEarlier =
        rank < known.rank
            || (rank == known.rank
                && known.instruction != null
                && capture.comesBefore(known.instruction));
    return !isEarlier
        ? known
        : rank < 0 ? ALWAYS : new Earliest(rank, rank % 2 == 0 ? capture : null);
  }

  /** Below zero for a block that is unreachable or new. */
  private int rankOf(BasicBlock block) {
    if (ranks == null) {
      ControlFlowGraph graph = dominators.get().graph();
      Cycles cycles = new Cycles(graph);
      ranks = new int[block.function().blockIdLimit()];
      Arrays.fill(ranks, -1);
      for (int place = 0; place < graph.reachableCount(); place++) {
        int node = graph.reversePostOrder(place);
        int around = cycles.innermost(node) == node ? cycles.outer(node) : cycles.innermost(node);
        ranks[graph.block(node).id()] =
            around >= 0
                ? ranks[graph.block(around).id()]
                : 2 * place + (cycles.innermost(node) == node ? 1 : 0);
      }
    }
    return block.id() < ranks.length ? ranks[block.id()] : -1;
  }
}
