package dev.bitloom.passes.internal.inline;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.List;

/** Finds room in the caller's frame for the callee's allocas and its copies of arguments. */
final class Frame {
  private final FunctionContext context;
  private final DataLayout layout;
  private final Call call;
  private final FoldingBuilder builder;
  private final List<MemoryAccess> argumentCopies = new ArrayList<>();

  Frame(FunctionContext context, Call call) {
    this.context = context;
    this.layout = context.layout();
    this.call = call;
    this.builder = new FoldingBuilder(context);
  }

  /** Whether the entry block holds a call that splitting the block could push out of it. */
  static boolean isPinnedToEntry(IrFunction function) {
    for (Instruction instruction : function.entryBlock()) {
      Intrinsic intrinsic = Intrinsic.of(instruction);
      if (intrinsic == Intrinsic.LOCALESCAPE
          || intrinsic == Intrinsic.EXPERIMENTAL_CONVERGENCE_ENTRY) {
        return true;
      }
    }
    return false;
  }

  /** Moves the fixed allocas ahead of all calls, so that they stay in the entry block. */
  static void gatherAllocas(IrFunction function) {
    Instruction firstCall = null;
    for (Instruction instruction : function.entryBlock()) {
      if (firstCall == null && instruction instanceof Call) {
        firstCall = instruction;
      } else if (firstCall != null && Callee.hasFixedSize(instruction)) {
        instruction.remove();
        instruction.insertBefore(firstCall);
      }
    }
  }

  boolean hasArgumentCopies() {
    return !argumentCopies.isEmpty();
  }

  /** What stands for a parameter: the argument, or a copy of what it points to if it is byval. */
  Value pass(Argument parameter) {
    Value argument = call.argument(parameter.index());
    AttributeSet attributes = parameter.attributes();
    if (!attributes.has(AttributeKind.BY_VAL)) {
      return argument;
    }
    Type stated = attributes.type(AttributeKind.BY_VAL);
    Type type = stated != null ? stated : parameter.type().part(0);
    Align alignment =
        layout
            .preferredAlignment(type)
            .max(Align.of(Math.max(1, attributes.number(AttributeKind.ALIGN))));
    Constant one = Constants.integer(call.context().intType(32), 1);
    MemoryAccess copy = Instructions.alloca(type, one, layout.allocaAddressSpace(), alignment);
    copy.setName(parameter.name());
    context.function().entryBlock().prepend(copy);
    argumentCopies.add(copy);
    mark(Intrinsic.LIFETIME_START, copy, call);
    builder.before(call);
    Value to = bytes(copy);
    Value from = bytes(argument);
    Value size = Constants.integer(call.context().intType(64), layout.allocSize(type));
    Type[] overloads = {to.type(), from.type(), size.type()};
    builder.intrinsic(
        Intrinsic.MEMCPY, overloads, Flags.NONE, to, from, size, call.context().boolType().zero());
    return copy;
  }

  /**
   * Moves the copied body's fixed allocas to the caller's entry, so that a loop does not grow the
   * stack, and gives all its memory back before {@code after}.
   */
  void takeAllocas(Callee callee, BasicBlock start, Instruction after) {
    List<MemoryAccess> moved = new ArrayList<>();
    for (Instruction at = start.last(); at != null; at = at.previous()) {
      if (Callee.hasFixedSize(at)) {
        moved.add((MemoryAccess) at);
      }
    }
    for (MemoryAccess alloca : moved) {
      alloca.remove();
      alloca.setDebugLocation(null);
      context.function().entryBlock().prepend(alloca);
      if (!callee.hasLifetimeMarkers) {
        mark(Intrinsic.LIFETIME_START, alloca, call);
        mark(Intrinsic.LIFETIME_END, alloca, after);
      }
    }
    for (MemoryAccess copy : argumentCopies) {
      mark(Intrinsic.LIFETIME_END, copy, after);
    }
    if (callee.hasDynamicAllocas) {
      Type[] overloads =
          Intrinsic.STACKSAVE.overloadCount(context.release()) == 0
              ? new Type[0]
              : new Type[] {
                call.context().pointerTo(call.context().intType(8), layout.allocaAddressSpace())
              };
      Value saved = builder.before(call).intrinsic(Intrinsic.STACKSAVE, overloads, Flags.NONE);
      builder.before(after).locatedAt(call.debugLocation());
      builder.intrinsic(Intrinsic.STACKRESTORE, overloads, Flags.NONE, saved);
    }
  }

  private void mark(Intrinsic marker, MemoryAccess alloca, Instruction place) {
    long size = Pointers.objectSize(alloca, layout);
    if (size <= 0 || alloca.hasOption(MemoryAccess.SWIFTERROR)) {
      return;
    }
    builder.before(place).locatedAt(call.debugLocation());
    Value pointer = bytes(alloca);
    Type[] overloads = {pointer.type()};
    if (marker.type(call.context(), overloads).parameterCount() == 1) {
      builder.intrinsic(marker, overloads, Flags.NONE, pointer);
    } else {
      Value bytes = Constants.integer(call.context().intType(64), size);
      builder.intrinsic(marker, overloads, Flags.NONE, bytes, pointer);
    }
  }

  private Value bytes(Value pointer) {
    return builder.pointerTo(call.context().intType(8), pointer);
  }
}
