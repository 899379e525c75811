package dev.bitloom.passes.internal.sroa;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides where to cut an alloca, and what type each piece gets.
 *
 * <p>Loads, stores and pinned uses that overlap form a group. A group of scalars is cut wherever
 * any use begins or ends, so that each use covers whole pieces, and poison in one piece never
 * spreads to another. A group with vectors stays one vector, with lanes fine enough for every use.
 * The bytes between the groups are only copied and filled.
 */
final class Partitioning {
  /** A planned {@link Part}. */
  record Piece(long begin, long end, Type type, boolean isValue) {}

  private static final int MOST_PIECES_IN_GROUP = 32;
  private static final int MOST_LANES = 256;
  private static final int WIDEST_INTEGER_BYTES = 128;

  private final DataLayout layout;
  private final Type whole;
  private final List<Slice> anchors = new ArrayList<>();
  private final long[] cuts;
  private final List<Piece> pieces = new ArrayList<>();

  // For the span that starts at each cut: how many uses read it, copy or fill it, and fill it
  // with something other than zeros.
  private final int[] readers;
  private final int[] rangeUses;
  private final int[] patterns;
  private final boolean hasSpecialPointers;
  private boolean retypesPointers;

  private Partitioning(Type whole, List<Slice> slices, DataLayout layout) {
    this.layout = layout;
    this.whole = whole;
    this.hasSpecialPointers = Pointers.holdsNonIntegral(whole, layout);
    this.cuts = cutsOf(slices);
    readers = new int[cuts.length];
    rangeUses = new int[cuts.length];
    patterns = new int[cuts.length];
    for (Slice slice : slices) {
      if (slice.isLoadOrStore() || slice.pinned()) {
        anchors.add(slice);
      }
      count(readers, slice, slice.reads() || slice.pinned());
      count(rangeUses, slice, !slice.isLoadOrStore());
      count(
          patterns,
          slice,
          slice.kind() == Slice.Kind.FILL && !Constants.isZero(slice.user().operand(1)));
    }
    for (int i = 1; i < cuts.length; i++) {
      readers[i] += readers[i - 1];
      rangeUses[i] += rangeUses[i - 1];
      patterns[i] += patterns[i - 1];
    }
    anchors.sort(Comparator.comparingLong(Slice::begin));
  }

  /** The pieces in ascending order. Bytes that are only ever copied to or filled get none. */
  static List<Piece> plan(Type whole, List<Slice> slices, DataLayout layout) {
    Partitioning planner = new Partitioning(whole, slices, layout);
    planner.sweep();
    if (planner.retypesPointers) {
      // A collector finds its pointers by the alloca's type, so it stays in one piece.
      return List.of(new Piece(0, layout.allocSize(whole), whole, false));
    }
    return planner.pieces;
  }

  private static long[] cutsOf(List<Slice> slices) {
    long[] all = new long[2 * slices.size()];
    for (int i = 0; i < slices.size(); i++) {
      all[2 * i] = slices.get(i).begin();
      all[2 * i + 1] = slices.get(i).end();
    }
    Arrays.sort(all);
    int count = 0;
    for (long cut : all) {
      if (count == 0 || all[count - 1] != cut) {
        all[count++] = cut;
      }
    }
    return Arrays.copyOf(all, count);
  }

  private int cutAt(long offset) {
    return Arrays.binarySearch(cuts, offset);
  }

  private void count(int[] changes, Slice slice, boolean counts) {
    if (counts) {
      changes[cutAt(slice.begin())]++;
      changes[cutAt(slice.end())]--;
    }
  }

  private void sweep() {
    int next = 0;
    for (int cut = 0; cut + 1 < cuts.length; ) {
      if (next == anchors.size() || anchors.get(next).begin() > cuts[cut]) {
        if (readers[cut] > 0) {
          addGap(cuts[cut], cuts[cut + 1]);
        }
        cut++;
        continue;
      }
      int first = next;
      long end = anchors.get(next).end();
      while (next < anchors.size() && anchors.get(next).begin() < end) {
        end = Math.max(end, anchors.get(next++).end());
      }
      addGroup(anchors.subList(first, next), cut, cutAt(end));
      cut = cutAt(end);
    }
  }

  private void addGap(long begin, long end) {
    Type natural = memberAt(begin, end - begin);
    if (natural != null && Bits.isPlain(natural, layout) && !Bits.hasPadding(natural, layout)) {
      pieces.add(new Piece(begin, end, natural, true));
    } else if (end - begin <= Long.BYTES && !mayHoldSpecialPointers(natural)) {
      pieces.add(new Piece(begin, end, Bits.integer(whole.context(), end - begin), true));
    } else {
      addMemory(begin, end);
    }
  }

  private boolean holdsSpecialPointer(Type type) {
    return type.isPointerOrPointerVector() && layout.isNonIntegral(type);
  }

  /** Whether a member, or with null the whole alloca, has pointers that are not mere numbers. */
  private boolean mayHoldSpecialPointers(@Nullable Type member) {
    return member != null ? Pointers.holdsNonIntegral(member, layout) : hasSpecialPointers;
  }

  private void addMemory(long begin, long end) {
    Type natural = memberAt(begin, end - begin);
    retypesPointers |= natural == null && mayHoldSpecialPointers(null);
    pieces.add(
        new Piece(
            begin,
            end,
            natural != null
                ? natural
                : ArrayType.of(whole.context().intType(Byte.SIZE), end - begin),
            false));
  }

  /** The innermost member of the alloca's type that is exactly these bytes, else null. */
  private @Nullable Type memberAt(long offset, long size) {
    Type found = null;
    for (Offsets.Position at = new Offsets.Position(whole, 0, offset);
        at != null;
        at = Offsets.step(at, layout)) {
      if (at.offset() == 0
          && layout.storeSize(at.type()) == size
          && layout.allocSize(at.type()) == size) {
        found = at.type();
      }
    }
    return found;
  }

  private void addGroup(List<Slice> group, int firstCut, int lastCut) {
    long begin = cuts[firstCut];
    long end = cuts[lastCut];
    boolean uniform = lastCut == firstCut + 1;
    boolean plain = true;
    boolean vectors = false;
    for (Slice slice : group) {
      if (slice.pinned()) {
        addMemory(begin, end);
        return;
      }
      Type type = slice.type();
      uniform &= Bits.areAlike(type, group.get(0).type());
      plain &= Bits.isPlain(type, layout);
      vectors |= type.isVector();
    }
    Type first = group.get(0).type();
    boolean copiesAsItIs =
        (plain || (holdsSpecialPointer(first) && patterns[firstCut] == 0))
            && !Bits.hasPadding(first, layout);
    if (uniform && (rangeUses[firstCut] == 0 || copiesAsItIs)) {
      pieces.add(new Piece(begin, end, first, true));
    } else if (plain && vectors) {
      addLanes(group, firstCut, lastCut);
    } else if (plain
        && lastCut - firstCut <= MOST_PIECES_IN_GROUP
        && end - begin <= WIDEST_INTEGER_BYTES) {
      addScalars(group, firstCut, lastCut);
    } else {
      addMemory(begin, end);
    }
  }

  private void addLanes(List<Slice> group, int firstCut, int lastCut) {
    long begin = cuts[firstCut];
    long end = cuts[lastCut];
    long laneSize = 0;
    for (int cut = firstCut + 1; cut <= lastCut; cut++) {
      laneSize = greatestDivisor(laneSize, cuts[cut] - begin);
    }
    for (Slice slice : group) {
      laneSize = greatestDivisor(laneSize, layout.storeSize(slice.type().scalarType()));
    }
    if ((end - begin) / laneSize > MOST_LANES || laneSize > WIDEST_INTEGER_BYTES) {
      addMemory(begin, end);
      return;
    }
    Type lane = null;
    for (Slice slice : group) {
      lane = preferred(lane, slice.type().scalarType(), laneSize);
    }
    lane = lane != null ? lane : Bits.integer(whole.context(), laneSize);
    pieces.add(
        new Piece(begin, end, VectorType.fixed(lane, (int) ((end - begin) / laneSize)), true));
  }

  private static long greatestDivisor(long a, long b) {
    return b == 0 ? a : greatestDivisor(b, a % b);
  }

  private void addScalars(List<Slice> group, int firstCut, int lastCut) {
    for (int cut = firstCut; cut < lastCut; cut++) {
      long size = cuts[cut + 1] - cuts[cut];
      Type type = null;
      for (Slice slice : group) {
        type = slice.begin() == cuts[cut] ? preferred(type, slice.type(), size) : type;
      }
      pieces.add(
          new Piece(
              cuts[cut],
              cuts[cut + 1],
              type != null ? type : Bits.integer(whole.context(), size),
              true));
    }
  }

  /** A pointer is best, since it would lose its provenance as an integer; then an integer. */
  private @Nullable Type preferred(@Nullable Type best, Type type, long size) {
    boolean fits = layout.sizeInBits(type) == size * Byte.SIZE;
    return fits && (best == null || (!best.isPointer() && !type.isFloat())) ? type : best;
  }
}
