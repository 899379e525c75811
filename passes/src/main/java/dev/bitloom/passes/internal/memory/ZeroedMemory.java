package dev.bitloom.passes.internal.memory;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.memory.MemorySsa;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import org.jspecify.annotations.Nullable;

/** Fills of memory that holds that byte already, or that the allocator can hand out zeroed. */
final class ZeroedMemory {
  private static final int SEARCH = 16;

  private ZeroedMemory() {}

  static boolean isAllocation(Instruction instruction) {
    LibraryFunction function =
        instruction.opcode() == Opcode.CALL ? LibraryFunction.of(instruction) : null;
    return function == LibraryFunction.MALLOC || function == LibraryFunction.CALLOC;
  }

  /** Whether a write's bytes are still as {@code calloc} left them. */
  static boolean isFresh(Instruction write, Location written, FunctionContext context) {
    return Pointers.underlyingObject(written.pointer()) instanceof Call calloc
        && calloc.opcode() == Opcode.CALL
        && LibraryFunction.of(calloc) == LibraryFunction.CALLOC
        && (lastChange(write, written, context).write() == calloc
            || context.memory().isAtOrBefore(lastChange(write, written, context), calloc));
  }

  private static MemorySsa.State lastChange(
      Instruction write, Location written, FunctionContext context) {
    return context
        .memory()
        .clobber(
            context.memory().before(write),
            Location.untagged(written.pointer(), written.size()),
            SEARCH);
  }

  static boolean isFilledAlready(Call fill, FunctionContext context) {
    Value place = fill.argument(0);
    long length = Fills.lengthOf(fill);
    Location written = Location.ofArgument(fill, 0, context.layout());
    if (Constants.isZero(fill.argument(1)) && isFresh(fill, written, context)) {
      return true;
    }
    Instruction write = lastChange(fill, written, context).write();
    if (write == null) {
      return false;
    }
    long offset =
        Fills.is(write, Intrinsic.MEMSET) && write.operand(1) == fill.argument(1)
            ? context.aliases().distance(write.operand(0), place)
            : AliasAnalysis.UNKNOWN;
    return offset >= 0 && length >= 0 && offset <= Fills.lengthOf(write) - length;
  }

  /** Turns {@code malloc} and a fill of it all with zeros into {@code calloc}. */
  static boolean allocateZeroed(Call fill, FunctionContext context) {
    if (!Fills.is(fill, Intrinsic.MEMSET)
        || !Constants.isZero(fill.argument(1))
        || !(fill.argument(0) instanceof Call malloc)
        || malloc.opcode() != Opcode.CALL
        || LibraryFunction.of(malloc) != LibraryFunction.MALLOC
        || malloc.argument(0) != fill.argument(2)
        || !isFirstUse(fill, malloc)
        || !LibraryFunction.CALLOC.isKnownIn(context.function(), "calloc")
        || !Permissions.mayAddLoads(context.function())) {
      return false;
    }
    Type size = malloc.argument(0).type();
    IrFunction calloc =
        context.externalFunction("calloc", FunctionType.of(malloc.type(), size, size));
    if (calloc == null) {
      return false;
    }
    Call zeroed =
        new FoldingBuilder(context)
            .before(malloc)
            .insert(Instructions.call(calloc, Constants.integer(size, 1), malloc.argument(0)));
    zeroed.setAttributes(AttributeList.EMPTY.withResult(malloc.attributes().result()));
    fill.erase();
    malloc.replaceAllUsesWith(zeroed);
    malloc.erase();
    return true;
  }

  /** Whether the fill follows whenever there is memory, with nothing written in between. */
  private static boolean isFirstUse(Call fill, Call malloc) {
    Instruction at = malloc.next();
    for (int steps = 0; at != null && at != fill && steps < SEARCH; steps++) {
      if (Effects.mayWrite(at)) {
        return false;
      }
      at = at.isConditionalBranch() ? whenNotNull(at, malloc) : at.next();
    }
    return at == fill;
  }

  private static @Nullable Instruction whenNotNull(Instruction branch, Call malloc) {
    Value test = branch.operand(0);
    if (test.opcode() != Opcode.ICMP
        || !test.predicate().isEquality()
        || test.operand(0) != malloc
        || !Constants.isZero(test.operand(1))) {
      return null;
    }
    BasicBlock next = branch.successor(test.predicate() == Predicate.NE ? 0 : 1);
    return next.hasOneUse() ? next.first() : null;
  }
}
