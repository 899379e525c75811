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
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.cse.KnownMemory;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.edit.Leftovers;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;

/** Removes the writes that nothing can see, and those that change nothing. */
public final class Dse implements FunctionPass {
  private static final int SEARCH = 64;

  @Override
  public Change run(FunctionContext context) {
    boolean changed = false;
    KnownMemory known = new KnownMemory(context, SEARCH);
    Leftovers leftovers = new Leftovers();
    // Later writes go first, so that what only they read is no longer read.
    for (BasicBlock block : Lists.reverse(context.dominators().graph().reversePostOrder())) {
      for (Instruction at = block.last(), previous; at != null; at = previous) {
        previous = at.previous();
        Location written = Writes.removableLocation(at, context.layout());
        if (written == null) {
          continue;
        }
        Fate fate = new Fate(context, at, written);
        if (fate.isDead() || changesNothing(at, known)) {
          at.erase();
          leftovers.addOperandsOf(at);
          changed = true;
        } else {
          changed |= at instanceof Call call && shorten(call, fate, context);
        }
      }
    }
    leftovers.sweep();
    return Change.instructionsIf(changed);
  }

  private static boolean changesNothing(Instruction write, KnownMemory known) {
    if (write instanceof MemoryAccess store) {
      Instruction holder = store.isSimple() ? known.holderOf(store) : null;
      if (holder != null) {
        Merging.absorbLater(holder, store);
      }
      return holder != null;
    }
    return false;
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
