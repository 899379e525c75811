package dev.bitloom.passes.internal.inline;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.passes.internal.edit.Calls;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Whether a callee's code can stand in a caller, and what the caller must take on for it. */
final class Compatibility {
  private static final List<AttributeKind> NEVER_INLINED =
      List.of(
          AttributeKind.NO_INLINE,
          AttributeKind.NAKED,
          AttributeKind.RETURNS_TWICE,
          AttributeKind.PRESPLIT_COROUTINE);

  /** These change what code means. */
  private static final List<AttributeKind> ALWAYS_ALIKE =
      List.of(AttributeKind.STRICT_FP, AttributeKind.NULL_POINTER_IS_VALID);

  /** These change how code is compiled, and {@code alwaysinline} overrules them. */
  private static final List<AttributeKind> USUALLY_ALIKE =
      List.of(
          AttributeKind.SANITIZE_ADDRESS,
          AttributeKind.SANITIZE_ALLOC_TOKEN,
          AttributeKind.SANITIZE_HW_ADDRESS,
          AttributeKind.SANITIZE_MEM_TAG,
          AttributeKind.SANITIZE_MEMORY,
          AttributeKind.SANITIZE_NUMERICAL_STABILITY,
          AttributeKind.SANITIZE_REALTIME,
          AttributeKind.SANITIZE_REALTIME_BLOCKING,
          AttributeKind.SANITIZE_THREAD,
          AttributeKind.SANITIZE_TYPE,
          AttributeKind.DISABLE_SANITIZER_INSTRUMENTATION,
          AttributeKind.NO_PROFILE,
          AttributeKind.SAFE_STACK,
          AttributeKind.SHADOW_CALL_STACK,
          AttributeKind.VSCALE_RANGE);

  /** These are safe for any code, so the caller gains them. */
  private static final List<AttributeKind> INHERITED =
      List.of(AttributeKind.NO_IMPLICIT_FLOAT, AttributeKind.SPECULATIVE_LOAD_HARDENING);

  private static final List<AttributeKind> STACK_PROTECTORS_WEAKEST_FIRST =
      List.of(AttributeKind.SSP, AttributeKind.SSP_STRONG, AttributeKind.SSP_REQ);

  private static final String VECTOR_WIDTH = "min-legal-vector-width";
  private static final Set<String> FREE_TO_DIFFER =
      Set.of(VECTOR_WIDTH, "frame-pointer", "tune-cpu", "disable-tail-calls");

  private Compatibility() {}

  static boolean allows(Call call, Callee callee, boolean isForced) {
    IrFunction caller = call.function();
    IrFunction function = callee.function;
    for (AttributeKind kind : NEVER_INLINED) {
      if (call.hasFunctionAttribute(kind)) {
        return false;
      }
    }
    return callee.isMovable
        && !function.linkage().isInterposable()
        && function.prologueData() == null
        && !caller.hasAttribute(AttributeKind.NAKED)
        && function.garbageCollector().equals(caller.garbageCollector())
        && (function.personality() == null
            || caller.personality() == null
            || function.personality() == caller.personality())
        && allowsSite(call, callee)
        && allowsArguments(call, function)
        && areAlike(caller, function, ALWAYS_ALIKE)
        && (isForced || areAlike(caller, function, USUALLY_ALIKE))
        && hasSettingsOf(caller, function, isForced)
        && hasSettingsOf(function, caller, isForced);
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

  private static boolean areAlike(IrFunction first, IrFunction second, List<AttributeKind> kinds) {
    for (AttributeKind kind : kinds) {
      if (!Objects.equals(
          first.attributes().function().find(kind), second.attributes().function().find(kind))) {
        return false;
      }
    }
    return true;
  }

  /** String attributes are open-ended, so any that is not known to be harmless must match. */
  private static boolean hasSettingsOf(IrFunction function, IrFunction other, boolean isForced) {
    for (Attribute setting : other.attributes().function()) {
      String key = setting.key();
      boolean matters =
          isForced
              ? key.contains("fp-math")
                  || key.equals("null-pointer-is-valid")
                  || key.equals("coroutine.presplit")
              : !key.isEmpty() && !FREE_TO_DIFFER.contains(key);
      if (matters && !setting.equals(function.attributes().function().find(key))) {
        return false;
      }
    }
    return true;
  }

  /** Changes the caller so that what it says of itself holds for the callee's code too. */
  static void adapt(IrFunction caller, IrFunction callee) {
    AttributeSet theirs = callee.attributes().function();
    AttributeSet merged = withStrongestProtector(caller.attributes().function(), theirs);
    for (AttributeKind kind : INHERITED) {
      merged = theirs.has(kind) ? merged.with(Attribute.of(kind)) : merged;
    }
    if (!theirs.has(AttributeKind.MUST_PROGRESS)) {
      merged = merged.without(AttributeKind.MUST_PROGRESS);
    }
    Attribute ourWidth = merged.find(VECTOR_WIDTH);
    Attribute theirWidth = theirs.find(VECTOR_WIDTH);
    if (theirWidth == null) {
      merged = merged.without(VECTOR_WIDTH);
    } else if (ourWidth != null && isGreaterNumeral(theirWidth.value(), ourWidth.value())) {
      merged = merged.with(theirWidth);
    }
    caller.setAttributes(caller.attributes().withFunction(merged));
    if (caller.personality() == null) {
      caller.setPersonality(callee.personality());
    }
  }

  private static boolean isGreaterNumeral(String first, String second) {
    return first.length() == second.length()
        ? first.compareTo(second) > 0
        : first.length() > second.length();
  }

  private static AttributeSet withStrongestProtector(AttributeSet ours, AttributeSet theirs) {
    AttributeSet bare = ours;
    AttributeKind strongest = null;
    for (AttributeKind kind : STACK_PROTECTORS_WEAKEST_FIRST) {
      strongest = ours.has(kind) || theirs.has(kind) ? kind : strongest;
      bare = bare.without(kind);
    }
    return strongest == null ? ours : bare.with(Attribute.of(strongest));
  }
}
