package dev.bitloom.passes.internal.memory;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.cse.KnownMemory;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.edit.Leftovers;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.List;

/** Removes the writes that nothing can see, and those that change nothing. */
public final class Dse implements FunctionPass {
  private static final int SEARCH = 64;

  /** A write is followed this far, and much less far once a function has used up its steps. */
  private static final int LONG_WALK = 300;

  private static final int SHORT_WALK = 8;
  private static final int STEPS_PER_FUNCTION = 300_000;

  @Override
  public Change run(FunctionContext context) {
    if (!round(context)) {
      return Change.NONE;
    }
    // A write that is gone may have been all that kept another from being idle.
    context.invalidate(Change.INSTRUCTIONS);
    round(context);
    return Change.INSTRUCTIONS;
  }

  private static boolean round(FunctionContext context) {
    boolean merged = mergeConstants(context);
    context.invalidate(Change.instructionsIf(merged));
    return sweep(context) || merged;
  }

  /** This comes first, since a store that others overwrite in parts can take their place. */
  private static boolean mergeConstants(FunctionContext context) {
    boolean merged = false;
    Leftovers leftovers = new Leftovers();
    for (BasicBlock block : context.dominators().graph().reversePostOrder()) {
      for (Instruction at : block) {
        if (at instanceof MemoryAccess store && ConstantStores.mergeIntoEarlier(store, context)) {
          leftovers.addOperandsOf(store);
          merged = true;
        }
      }
    }
    leftovers.sweep();
    return merged;
  }

  private static boolean sweep(FunctionContext context) {
    boolean changed = false;
    int stepsLeft = STEPS_PER_FUNCTION;
    List<Call> survivors = new ArrayList<>();
    KnownMemory known = new KnownMemory(context, SEARCH);
    Leftovers leftovers = new Leftovers();
    // Later writes go first, so that what only they read is no longer read.
    for (BasicBlock block : Lists.reverse(context.dominators().graph().reversePostOrder())) {
      for (Instruction at = block.last(), previous; at != null; at = previous) {
        previous = at.previous();
        Location written = Writes.removableLocation(at, context.layout());
        if (written == null) {
          if (at.opcode() == Opcode.ALLOCA) {
            leftovers.add(at);
          } else if (!at.hasUses() && ZeroedMemory.isAllocation(at)) {
            at.erase();
            leftovers.addOperandsOf(at);
            changed = true;
          }
          continue;
        }
        Fate fate = new Fate(context, at, written, stepsLeft > 0 ? LONG_WALK : SHORT_WALK);
        boolean isDead = fate.isDead();
        stepsLeft -= fate.steps;
        if (isDead || (stepsLeft > 0 && changesNothing(at, known, context))) {
          at.erase();
          leftovers.addOperandsOf(at);
          changed = true;
        } else if (at instanceof Call call) {
          changed |= shorten(call, fate, context);
          survivors.add(call);
        }
      }
    }
    // This changes what memory holds, so it waits until memory has been asked about.
    for (Call write : Lists.reverse(survivors)) {
      if (ZeroedMemory.allocateZeroed(write, context)) {
        leftovers.addOperandsOf(write);
        changed = true;
      }
    }
    leftovers.sweep();
    return changed;
  }

  private static boolean changesNothing(
      Instruction write, KnownMemory known, FunctionContext context) {
    if (write instanceof MemoryAccess store) {
      Instruction holder = known.holderOf(store);
      if (store.isAtomic() && !(holder instanceof MemoryAccess earlier && earlier.isAtomic())) {
        return false;
      }
      if (holder != null) {
        Merging.absorbLater(holder, store);
      }
      return holder != null
          || (Constants.isZero(store.operand(0))
              && !context.layout().isNonIntegral(store.accessType())
              && store.accessType().kind() != TypeKind.TARGET
              && ZeroedMemory.isFresh(store, context.aliases().locationOf(store), context));
    }
    return Fills.is(write, Intrinsic.MEMSET) && ZeroedMemory.isFilledAlready((Call) write, context);
  }

  /**
   * Leaves out of a fill or copy the ends that are overwritten, in whole units of its alignment.
   */
  private static boolean shorten(Call call, Fate fate, FunctionContext context) {
    if (!Fills.is(call, Intrinsic.MEMSET) && !Fills.is(call, Intrinsic.MEMCPY)) {
      return false;
    }
    long length = Fills.lengthOf(call);
    long unit = Fills.alignmentOf(call, 0).bytes();
    long front = Fills.is(call, Intrinsic.MEMSET) ? fate.overwrittenFront() / unit * unit : 0;
    long end =
        Math.min(length, Fills.alignmentOf(call, 0).roundUp(length - fate.overwrittenBack()));
    if (length <= 0 || (front == 0 && end == length) || front >= end) {
      return false;
    }
    Align alignment = Fills.alignmentOf(call, 0);
    Align source = Fills.is(call, Intrinsic.MEMCPY) ? Fills.alignmentOf(call, 1) : null;
    call.setOperand(
        0,
        new FoldingBuilder(context).before(call).offsetBy(call.argument(0), front, Flags.INBOUNDS));
    call.setOperand(2, Constants.integer(call.argument(2).type(), end - front));
    Merging.dropPromises(call);
    Fills.align(call, 0, alignment);
    if (source != null) {
      Fills.align(call, 1, source);
    }
    return true;
  }
}
