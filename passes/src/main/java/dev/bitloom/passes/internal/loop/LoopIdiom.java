package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.induction.Evolution;
import dev.bitloom.analysis.internal.induction.ScalarEvolution;
import dev.bitloom.analysis.internal.induction.Sum;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.LoopPass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the stores of a loop that fills or copies an array into one {@code memset} or {@code
 * memcpy}.
 */
public final class LoopIdiom implements LoopPass {
  @Override
  public Change run(Loop loop, FunctionContext context, Walk walk) {
    BasicBlock latch = requireNonNull(loop.latch());
    List<MemoryAccess> stores = new ArrayList<>();
    for (BasicBlock block :
        loop.children().isEmpty() && loop.exitingBlocks().equals(List.of(latch))
            ? loop.blocks()
            : List.<BasicBlock>of()) {
      for (Instruction at = context.dominators().dominates(block, latch) ? block.first() : null;
          at != null;
          at = at.next()) {
        if (at.opcode() == Opcode.STORE
            && at instanceof MemoryAccess store
            && store.isSimple()
            && !store.attachments().has(MetadataKinds.NONTEMPORAL)) {
          stores.add(store);
        }
      }
    }
    if (stores.isEmpty()
        || stores.size() > Licm.MOST_ACCESSES
        || !loop.alwaysContinues()
        || !context.loops().isReducible()) {
      return Change.NONE;
    }
    ScalarEvolution evolution = LoopForm.evolutionOf(loop, context);
    Sum count = evolution.counts().exact();
    boolean changed = false;
    for (MemoryAccess store : count == null || count.isZero() ? List.<MemoryAccess>of() : stores) {
      changed |= new Candidate(loop, context, evolution, requireNonNull(count), store).replace();
    }
    return Change.instructionsIf(changed);
  }

  private record Candidate(
      Loop loop,
      FunctionContext context,
      ScalarEvolution evolution,
      Sum count,
      MemoryAccess store) {
    boolean replace() {
      long size = Location.sizeOf(store.accessType(), context.layout());
      Evolution to = walk(store, size);
      if (to == null || count.width() > to.start().width()) {
        return false;
      }
      Value value = store.operand(0);
      Value fill = loop.isInvariant(value) ? Fills.byteOf(value, context.layout()) : null;
      MemoryAccess load =
          value instanceof MemoryAccess read
                  && read.opcode() == Opcode.LOAD
                  && read.isSimple()
                  && read.hasOneUse()
                  && !loop.isInvariant(read)
              ? read
              : null;
      Evolution from = load == null ? null : walk(load, size);
      boolean copies = from != null && from.step().equals(to.step());
      if ((fill == null && !copies)
          || !(copies ? LibraryFunction.MEMCPY : LibraryFunction.MEMSET)
              .isKnownIn(context.function(), copies ? "memcpy" : "memset")
          || isTouched(store, false)
          || (copies && isTouched(requireNonNull(load), true))) {
        return false;
      }
      context.remark(store, true, "turned a loop's stores into " + (copies ? "memcpy" : "memset"));
      Expander expander = new Expander(context, requireNonNull(loop.preheader()).terminator());
      expander.build().locatedAt(store.debugLocation());
      Value length =
          expander.integer(
              count
                  .resize(to.start().width(), false)
                  .plus(1)
                  .times(ApInt.of(to.start().width(), size)));
      Value target = lowest(to, store, expander);
      if (copies) {
        Fills.copy(
            expander.build(),
            Intrinsic.MEMCPY,
            target,
            store.alignment(),
            lowest(requireNonNull(from), requireNonNull(load), expander),
            load.alignment(),
            length);
      } else {
        Fills.set(expander.build(), target, store.alignment(), requireNonNull(fill), length);
      }
      store.erase();
      DeadCode.eraseIfUnused(value);
      DeadCode.eraseIfUnused(store.pointer());
      return true;
    }

    /** The evolution of an access's address, if it steps from one element to the next. */
    private @Nullable Evolution walk(MemoryAccess access, long size) {
      Type type = access.accessType();
      Evolution address =
          size <= 0
                  || type.isAggregate()
                  || context.layout().sizeInBits(type) != size * Byte.SIZE
                  || (type.isPointerOrPointerVector() && context.layout().isNonIntegral(type))
              ? null
              : evolution.of(access.pointer());
      return address != null
              && address.step().isConstant()
              && address.step().constant().abs().equals(ApInt.of(address.step().width(), size))
              && Expander.baseOf(address.start()) == Pointers.stripSteps(rootOf(access.pointer()))
          ? address
          : null;
    }

    /** The invariant pointer from which one in the loop is derived. */
    private Value rootOf(Value pointer) {
      Value root = Pointers.stripSteps(pointer);
      return root instanceof Phi phi && phi.block() == loop.header()
          ? phi.incomingValue(requireNonNull(loop.preheader()))
          : root;
    }

    private Value lowest(Evolution address, MemoryAccess access, Expander expander) {
      Value base = requireNonNull(Expander.baseOf(address.start()));
      Sum first = address.step().constant().isNegative() ? address.after(count) : address.start();
      return expander.address(
          first, base, requireNonNull(evolution.of(base)).start(), access.pointer().type());
    }

    /**
     * Whether anything else in the loop may touch, or may write, what an access covers in some
     * iteration.
     */
    private boolean isTouched(MemoryAccess access, boolean onlyWrites) {
      Location all = new Location(access.pointer(), Location.ANYWHERE, access.attachments());
      for (BasicBlock block : loop.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          if (at != access
              && (onlyWrites
                  ? context.aliases().mayModify(at, all, loop.header())
                  : context.aliases().mayAccess(at, all, loop.header()))) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
