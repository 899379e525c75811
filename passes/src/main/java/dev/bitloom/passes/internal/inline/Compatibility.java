package dev.bitloom.passes.internal.inline;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.passes.internal.edit.Calls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a callee's code can stand in a caller, and what the caller must take on for it. */
final class Compatibility {
  private static final List<AttributeKind> NEVER_INLINED =
      List.of(AttributeKind.NAKED, AttributeKind.RETURNS_TWICE, AttributeKind.PRESPLIT_COROUTINE);

  private Compatibility() {}

  static boolean allows(Call call, Callee callee, boolean isForced) {
    return !call.hasFunctionAttribute(AttributeKind.NO_INLINE)
        && obstacle(call, callee, isForced) == null;
  }

  /** What forbids it, other than a wish such as {@code noinline}; else null. */
  static @Nullable String obstacle(Call call, Callee callee, boolean isForced) {
    IrFunction caller = call.function();
    IrFunction function = callee.function;
    for (AttributeKind kind : NEVER_INLINED) {
      if (call.hasFunctionAttribute(kind)) {
        return "the callee is naked, returns twice or is a coroutine";
      }
    }
    if (!callee.isMovable || function.prologueData() != null) {
      return "the callee calls itself, or has code that is tied to its own frame or labels";
    }
    if (function.isInterposable()) {
      return "the linker may replace the callee";
    }
    if (caller.hasAttribute(AttributeKind.NAKED)) {
      return "the caller is naked";
    }
    if (!function.garbageCollector().equals(caller.garbageCollector())
        || (function.personality() != null
            && caller.personality() != null
            && function.personality() != caller.personality())) {
      return "their garbage collectors or personalities differ";
    }
    if (!allowsSite(call, callee)) {
      return "the call has a bundle, is musttail, has the wrong convention or cannot be unwound";
    }
    if (!allowsArguments(call, function)) {
      return "an argument is passed in memory that cannot be copied";
    }
    if (!isForced && !TargetFeatures.allow(caller, function)) {
      return "their target features do not suit each other";
    }
    return AttributeMerging.allows(
            caller.attributes().function(), function.attributes().function(), isForced)
        ? null
        : "their attributes conflict";
  }

  private static boolean allowsSite(Call call, Callee callee) {
    return !call.hasBundles()
        && !Calls.isTiedToReturn(call)
        && call.callingConvention() == callee.function.callingConvention()
        && (call.opcode() == Opcode.CALL
            || (call.opcode() == Opcode.INVOKE
                && !callee.hasThrowingIntrinsic
                && call.successor(1).firstNonPhi().opcode() == Opcode.LANDINGPAD));
  }

  private static boolean allowsArguments(Call call, IrFunction callee) {
    DataLayout layout = callee.module().dataLayout();
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.hasParameterAttribute(i, AttributeKind.IN_ALLOCA)
          || call.hasParameterAttribute(i, AttributeKind.PREALLOCATED)
          || call.hasParameterAttribute(i, AttributeKind.SWIFT_ERROR)) {
        return false;
      }
      if (i < callee.argumentCount()
          && call.hasParameterAttribute(i, AttributeKind.BY_VAL)
          && (Pointers.objectSize(callee.argument(i), layout) < 0
              || call.argument(i).type().addressSpace() != layout.allocaAddressSpace())) {
        return false;
      }
    }
    return true;
  }

  /** Changes the caller so that what it says of itself holds for the callee's code too. */
  static void adapt(IrFunction caller, IrFunction callee) {
    AttributeSet merged =
        AttributeMerging.merge(caller.attributes().function(), callee.attributes().function());
    caller.setAttributes(caller.attributes().withFunction(merged));
    if (caller.personality() == null) {
      caller.setPersonality(callee.personality());
    }
  }
}
