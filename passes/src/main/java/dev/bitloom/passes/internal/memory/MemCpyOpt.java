package dev.bitloom.passes.internal.memory;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.memory.Alias;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Lifetimes;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.memory.MemorySsa;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes copies through temporaries, and turns runs of stores and copies of aggregates into
 * intrinsics.
 */
public final class MemCpyOpt implements FunctionPass {
  static final int SEARCH = 64;

  @Override
  public Change run(FunctionContext context) {
    boolean changed = false;
    for (int round = 0; round < 3 && sweep(context); round++) {
      changed = true;
      context.invalidate(Change.INSTRUCTIONS);
    }
    return Change.instructionsIf(changed);
  }

  private static boolean sweep(FunctionContext context) {
    boolean changed = false;
    List<BasicBlock> blocks = context.dominators().graph().reversePostOrder();
    for (BasicBlock block : blocks) {
      changed |= StoreRuns.merge(block, context);
    }
    context.invalidate(Change.instructionsIf(changed));
    List<Call> copies = new ArrayList<>();
    for (BasicBlock block : blocks) {
      for (Instruction at : block) {
        if (Fills.is(at, Intrinsic.MEMCPY) || Fills.is(at, Intrinsic.MEMMOVE)) {
          changed |= simplify((Call) at, context);
        }
        if (at.isAttached() && Fills.is(at, Intrinsic.MEMCPY)) {
          copies.add((Call) at);
        }
      }
    }
    for (Call copy : copies) {
      if (copy.isAttached() && Temporaries.remove(copy, context)) {
        context.invalidate(Change.INSTRUCTIONS);
        changed = true;
      }
    }
    return changed;
  }

  /** Looks at the write that the source came from. */
  private static boolean simplify(Call copy, FunctionContext context) {
    AliasAnalysis aliases = context.aliases();
    Location target = Location.ofArgument(copy, 0, context.layout());
    Location source = Location.ofArgument(copy, 1, context.layout());
    if (aliases.distance(target.pointer(), source.pointer()) == 0 || source.size() == 0) {
      copy.erase();
      return true;
    }
    MemorySsa.State origin =
        context.memory().clobber(context.memory().before(copy), source, SEARCH);
    Instruction write = origin.write();
    FoldingBuilder build = new FoldingBuilder(context).before(copy);
    if (isUnwritten(source, origin, context)) {
      Location anyType = Location.untagged(target.pointer(), target.size());
      if (isUnwritten(
          target,
          context.memory().clobber(context.memory().before(copy), anyType, SEARCH),
          context)) {
        copy.erase();
        return true;
      }
      // The target may hold poison, so it is still written. A back end drops a small fill of undef.
      Value undef = copy.context().intType(Byte.SIZE).undef();
      return replace(
          copy,
          Fills.set(build, target.pointer(), Fills.alignmentOf(copy, 0), undef, copy.argument(2)),
          context);
    }
    long offset =
        write instanceof Call earlier
                && (Fills.is(write, Intrinsic.MEMSET) || Fills.is(write, Intrinsic.MEMCPY))
            ? offsetWithin(earlier, copy, aliases)
            : -1;
    if (offset >= 0 && Fills.is(requireNonNull(write), Intrinsic.MEMSET)) {
      return replace(
          copy,
          Fills.set(
              build,
              target.pointer(),
              Fills.alignmentOf(copy, 0),
              write.operand(1),
              copy.argument(2)),
          context);
    }
    if (offset >= 0 && write instanceof Call earlier) {
      Location original =
          Location.untagged(
              earlier.argument(1), Location.ofArgument(earlier, 1, context.layout()).size());
      boolean isIntact =
          context
              .memory()
              .isAtOrBefore(
                  context.memory().clobber(context.memory().before(copy), original, SEARCH),
                  earlier);
      if (isIntact
          && aliases.distance(earlier.argument(0), earlier.argument(1)) != 0
          && original.pointer().type().addressSpace() == source.pointer().type().addressSpace()) {
        Intrinsic kind =
            aliases.mayModify(copy, original, null) ? Intrinsic.MEMMOVE : Intrinsic.MEMCPY;
        return replace(
            copy,
            Fills.copy(
                build,
                kind,
                target.pointer(),
                Fills.alignmentOf(copy, 0),
                build.offsetBy(original.pointer(), offset, Flags.INBOUNDS),
                Fills.alignmentOf(earlier, 1).atOffset(offset),
                copy.argument(2)),
            context);
      }
    }
    return Intrinsic.of(copy) == Intrinsic.MEMMOVE
        && (aliases.isConstant(source)
            || aliases.alias(
                    Location.untagged(target.pointer(), target.size()),
                    Location.untagged(source.pointer(), source.size()))
                == Alias.NO)
        && replace(
            copy,
            Fills.copy(
                build,
                Intrinsic.MEMCPY,
                target.pointer(),
                Fills.alignmentOf(copy, 0),
                source.pointer(),
                Fills.alignmentOf(copy, 1),
                copy.argument(2)),
            context);
  }

  /**
   * Where a copy's source starts in what an earlier call wrote, if it lies wholly within; else -1.
   */
  private static long offsetWithin(Call earlier, Call copy, AliasAnalysis aliases) {
    long offset = aliases.distance(earlier.argument(0), copy.argument(1));
    boolean fits =
        Fills.lengthOf(copy) >= 0
            ? offset <= Fills.lengthOf(earlier) - Fills.lengthOf(copy)
            : offset == 0 && earlier.argument(2) == copy.argument(2);
    return offset >= 0 && fits ? offset : -1;
  }

  /** Whether a location is of an alloca that nothing has written, given its latest change. */
  private static boolean isUnwritten(
      Location location, MemorySsa.State latest, FunctionContext context) {
    Instruction write = latest.write();
    return Pointers.underlyingObject(location.pointer()) instanceof MemoryAccess alloca
        && alloca.opcode() == Opcode.ALLOCA
        && (context.memory().isAtOrBefore(latest, alloca)
            || (write != null
                && Lifetimes.markedObject(write, Intrinsic.LIFETIME_START) == alloca));
  }

  private static boolean replace(Call old, Call replacement, FunctionContext context) {
    context.memory().replace(old, replacement);
    old.erase();
    return true;
  }
}
