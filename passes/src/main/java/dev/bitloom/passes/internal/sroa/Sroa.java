package dev.bitloom.passes.internal.sroa;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import dev.bitloom.passes.internal.edit.Leftovers;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Scalar replacement of aggregates: cuts each alloca whose address stays in sight into the pieces
 * that are used, and promotes the pieces that are only loaded and stored.
 */
public final class Sroa implements FunctionPass {
  /** Copies between allocas carry cuts from one to the next, and could do so for very long. */
  private static final int WORK_PER_INSTRUCTION = 64;

  private static final int SPARE_WORK = 20_000;

  @Override
  public Change run(FunctionContext context) {
    List<MemoryAccess> allocas = Allocas.inEntry(context.function());
    return !allocas.isEmpty() && new Run(context).finish(allocas)
        ? Change.INSTRUCTIONS
        : Change.NONE;
  }

  /** The work on one function. */
  private static final class Run {
    private final FunctionContext context;
    private final DataLayout layout;
    private final FoldingBuilder build;
    private final Promoter promoter;
    private final Leftovers leftovers = new Leftovers();
    private final ArrayDeque<MemoryAccess> pending = new ArrayDeque<>();
    private final BitSet isPending = new BitSet();

    /**
     * Allocas that are only copied and filled. They wait for their neighbours to give them a shape.
     */
    private final ArrayDeque<MemoryAccess> shapeless = new ArrayDeque<>();

    private long workLeft;
    private boolean changed;

    Run(FunctionContext context) {
      this.context = context;
      this.layout = context.layout();
      this.build =
          new FoldingBuilder(context) {
            @Override
            protected void inserted(Instruction instruction) {
              leftovers.add(instruction);
            }
          };
      this.promoter = new Promoter(context, this::schedule);
      this.workLeft = (long) WORK_PER_INSTRUCTION * context.function().valueIdLimit() + SPARE_WORK;
    }

    boolean finish(List<MemoryAccess> allocas) {
      // Scalars go first, since they may hold the addresses of the others.
      for (MemoryAccess alloca : allocas) {
        if (promoter.promote(alloca)) {
          changed = true;
        } else {
          schedule(alloca);
        }
      }
      promoter.finishRound();
      while (!pending.isEmpty() || !shapeless.isEmpty()) {
        boolean mayWait = !pending.isEmpty();
        MemoryAccess alloca = mayWait ? pending.remove() : shapeless.remove();
        isPending.clear(alloca.id());
        if (alloca.isAttached()) {
          visit(alloca, mayWait);
        }
        if (pending.isEmpty()) {
          promoter.finishRound();
        }
      }
      leftovers.sweep();
      return changed;
    }

    private void schedule(Value pointer) {
      Value object = Pointers.underlyingObject(pointer);
      if (Allocas.isCandidate(object) && !isPending.get(object.id())) {
        isPending.set(object.id());
        pending.add((MemoryAccess) object);
      }
    }

    private void visit(MemoryAccess alloca, boolean mayWait) {
      if (promoter.promote(alloca)) {
        changed = true;
        return;
      }
      long size = Pointers.objectSize(alloca, layout);
      Slices uses =
          size < 0 || size >= Slices.LARGEST_OFFSET || workLeft < 0
              ? null
              : Slices.of(alloca, size, layout);
      if (uses == null) {
        return;
      }
      workLeft -= uses.slices.size() + uses.addresses.size();
      if (!uses.merges.isEmpty() ? speculate(uses) : splitAggregates(uses)) {
        changed = true;
        schedule(alloca);
      } else if (uses.merges.isEmpty()) {
        List<Slice> slices = new ArrayList<>(uses.slices.size());
        boolean shaped = false;
        for (Slice slice : uses.slices) {
          if (slice.begin() == slice.end()) {
            return;
          }
          shaped |= slice.isLoadOrStore();
          slices.add(slice.isLoadOrStore() && slice.type().isAggregate() ? slice.pin() : slice);
        }
        if (shaped || !mayWait) {
          split(alloca, size, uses, slices);
        } else {
          shapeless.add(alloca);
        }
      }
    }

    private boolean speculate(Slices uses) {
      LoadSpeculation speculation = new LoadSpeculation(context, build);
      for (Instruction merge : uses.merges) {
        if (speculation.loadsThrough(merge) == null) {
          return false;
        }
      }
      boolean any = false;
      for (Instruction merge : uses.merges) {
        // One speculation can change what is known for the next, so each is judged afresh.
        Slices loads = speculation.loadsThrough(merge);
        if (loads != null) {
          speculation.speculate(merge, loads);
          any = true;
          for (Value arm : merge.operands()) {
            schedule(arm);
          }
        }
      }
      return any;
    }

    private boolean splitAggregates(Slices uses) {
      boolean any = false;
      for (Slice slice : uses.slices) {
        if (slice.isLoadOrStore() && !slice.pinned() && AggregateAccesses.canSplit(slice.type())) {
          AggregateAccesses.split(build, layout, (MemoryAccess) slice.user());
          any = true;
        }
      }
      return any;
    }

    private void split(MemoryAccess alloca, long size, Slices uses, List<Slice> slices) {
      List<Partitioning.Piece> pieces = Partitioning.plan(alloca.accessType(), slices, layout);
      boolean staysWhole =
          pieces.size() == 1
              && !pieces.get(0).isValue()
              && pieces.get(0).end() - pieces.get(0).begin() == size;
      long cost =
          staysWhole ? 0 : cost(pieces, slices) + (long) uses.markers.size() * pieces.size();
      if (staysWhole || cost > workLeft) {
        return;
      }
      workLeft -= cost;
      changed = true;
      List<Part> parts = makeParts(alloca, pieces);
      SliceRewriter rewriter = new SliceRewriter(build, layout, parts);
      for (Slice slice : slices) {
        if (!slice.isLoadOrStore() && slice.kind() != Slice.Kind.FILL) {
          schedule(slice.user().operand(1 - slice.operand()));
          leftovers.add(slice.user().operand(1 - slice.operand()));
        }
        rewriter.rewrite(slice);
      }
      for (Call marker : uses.markers) {
        if (uses.markersAreWhole) {
          rewriter.rewriteMarker(marker);
        }
        marker.erase();
      }
      uses.idle.forEach(Instruction::erase);
      for (int i = uses.addresses.size() - 1; i >= 0; i--) {
        DebugSalvage.salvage(uses.addresses.get(i), layout);
        uses.addresses.get(i).erase();
      }
      DebugVariables.describeParts(alloca, size, parts);
      alloca.erase();
    }

    /** How many accesses the slices become. */
    private static long cost(List<Partitioning.Piece> pieces, List<Slice> slices) {
      long[] ends = new long[pieces.size()];
      Arrays.setAll(ends, i -> pieces.get(i).end());
      long total = 0;
      for (Slice slice : slices) {
        total +=
            SliceRewriter.firstAfter(ends, slice.end())
                - SliceRewriter.firstAfter(ends, slice.begin());
      }
      return total;
    }

    private List<Part> makeParts(MemoryAccess alloca, List<Partitioning.Piece> pieces) {
      List<Part> parts = new ArrayList<>(pieces.size());
      build.before(alloca);
      Value one = Constants.integer(alloca.context().intType(32), 1);
      for (Partitioning.Piece piece : pieces) {
        Align alignment = alloca.alignment().atOffset(piece.begin());
        MemoryAccess part =
            build.insert(
                Instructions.alloca(piece.type(), one, alloca.type().addressSpace(), alignment));
        part.setName(
            alloca.name().isEmpty() || pieces.size() == 1
                ? alloca.name()
                : alloca.name() + "." + piece.begin());
        parts.add(new Part(piece.begin(), piece.end(), part, piece.isValue()));
        schedule(part);
      }
      return parts;
    }
  }
}
