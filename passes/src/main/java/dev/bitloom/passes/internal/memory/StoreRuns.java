package dev.bitloom.passes.internal.memory;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a load and store of an aggregate into a copy, and neighbouring stores of one byte into a
 * fill.
 */
final class StoreRuns {
  /**
   * Fewer bytes than this are as well left to single stores, which other passes understand better.
   */
  private static final int SMALLEST_FILL = 32;

  private static final int LONGEST_GAP = 32;

  private record Piece(Instruction write, Value pointer, Align alignment, long offset, long size) {}

  private StoreRuns() {}

  static boolean merge(BasicBlock block, FunctionContext context) {
    if (!LibraryFunction.MEMSET.isKnownIn(context.function(), "memset")
        || !LibraryFunction.MEMCPY.isKnownIn(context.function(), "memcpy")) {
      return false;
    }
    boolean changed = false;
    Set<Instruction> tried = new HashSet<>();
    for (Instruction at : ImmutableList.copyOf(block)) {
      if (at.isAttached()
          && at.opcode() == Opcode.STORE
          && at instanceof MemoryAccess store
          && store.isSimple()
          && !tried.contains(at)) {
        changed |=
            store.accessType().isAggregate() && store.operand(0).opcode() == Opcode.LOAD
                ? copyWhole(store, context)
                : fill(store, tried, context);
      }
    }
    return changed;
  }

  private static boolean copyWhole(MemoryAccess store, FunctionContext context) {
    MemoryAccess load = (MemoryAccess) store.operand(0);
    Location source = context.aliases().locationOf(load);
    if (!load.isSimple()
        || !load.hasOneUse()
        || load.block() != store.block()
        || !source.hasSize()
        || Pointers.holdsNonIntegral(load.type(), context.layout())) {
      return false;
    }
    int steps = 0;
    for (Instruction at = requireNonNull(load.next());
        at != store;
        at = requireNonNull(at.next())) {
      if (++steps > LONGEST_GAP || context.aliases().mayModify(at, source, null)) {
        return false;
      }
    }
    Intrinsic kind =
        context.aliases().mayModify(store, source, null) ? Intrinsic.MEMMOVE : Intrinsic.MEMCPY;
    Fills.copy(
        new FoldingBuilder(context).before(store),
        kind,
        store.pointer(),
        store.alignment(),
        load.pointer(),
        load.alignment(),
        Constants.integer(context.layout().indexType(store.pointer().type()), source.size()));
    store.erase();
    load.erase();
    return true;
  }

  private static boolean fill(MemoryAccess first, Set<Instruction> tried, FunctionContext context) {
    Value fill = Fills.byteOf(first.operand(0), context.layout());
    List<Piece> pieces = new ArrayList<>();
    Instruction end = first;
    for (int gap = 0;
        fill != null && gap < LONGEST_GAP && !end.opcode().isTerminator();
        end = requireNonNull(end.next())) {
      Piece piece = pieceOf(end, fill, first.pointer(), context);
      if (piece != null) {
        pieces.add(piece);
        tried.add(end);
        gap = 0;
      } else if (Effects.mayRead(end) || Effects.hasSideEffects(end)) {
        break;
      } else {
        gap++;
      }
    }
    pieces.sort(Comparator.comparingLong(Piece::offset));
    boolean changed = false;
    for (int start = 0, next; start < pieces.size(); start = next) {
      Piece low = pieces.get(start);
      long high = low.offset;
      for (next = start; next < pieces.size() && pieces.get(next).offset <= high; next++) {
        high = Math.max(high, pieces.get(next).offset + pieces.get(next).size);
      }
      List<Piece> run = pieces.subList(start, next);
      if (run.size() > 1
          && (high - low.offset >= SMALLEST_FILL
              || run.size() >= 4
              || run.stream().anyMatch(piece -> piece.write instanceof Call))) {
        Fills.set(
            new FoldingBuilder(context).before(end).locatedAt(first.debugLocation()),
            low.pointer,
            low.alignment,
            requireNonNull(fill),
            Constants.integer(context.layout().indexType(low.pointer.type()), high - low.offset));
        run.forEach(piece -> piece.write.erase());
        changed = true;
      }
    }
    return changed;
  }

  private static @Nullable Piece pieceOf(
      Instruction write, Value fill, Value origin, FunctionContext context) {
    boolean isStore =
        write.opcode() == Opcode.STORE
            && ((MemoryAccess) write).isSimple()
            && !write.attachments().has(MetadataKinds.NONTEMPORAL)
            && Fills.byteOf(write.operand(0), context.layout()) == fill;
    Location location =
        isStore || (Fills.is(write, Intrinsic.MEMSET) && write.operand(1) == fill)
            ? Writes.certainLocation(write, context.layout())
            : null;
    long offset =
        location == null || !location.hasSize()
            ? AliasAnalysis.UNKNOWN
            : context.aliases().distance(origin, location.pointer());
    return location == null || offset < Integer.MIN_VALUE || offset > Integer.MAX_VALUE
        ? null
        : new Piece(
            write,
            location.pointer(),
            isStore ? ((MemoryAccess) write).alignment() : Fills.alignmentOf((Call) write, 0),
            offset,
            location.size());
  }
}
