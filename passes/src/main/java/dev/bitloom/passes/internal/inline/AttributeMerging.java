package dev.bitloom.passes.internal.inline;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What inlining does about each attribute of the caller and the callee. */
final class AttributeMerging {
  private enum Rule {
    /** It describes one function, or how that is called, and the other's does not matter. */
    OWN,
    /** It changes what code means: both must have it alike. */
    ALIKE,
    /** It changes how code is compiled: both must have it alike, unless inlining is forced. */
    ALIKE_UNLESS_FORCED,
    /** It is safe for any code, and the callee's needs it. */
    EITHER,
    /** As {@link #EITHER}, but it costs the caller too much unless inlining is forced. */
    EITHER_IF_FORCED,
    /** It is a promise or a licence, which the caller keeps only if the callee has it too. */
    BOTH,
    /** As {@link #BOTH}, but it costs the caller too much unless inlining is forced. */
    BOTH_IF_FORCED,
    /** A number that both must state, or nothing is known. */
    LARGER_OF_BOTH,
    SMALLER,
    /** The stronger counts, but a caller with none gains none: it may be what sets the guard. */
    PROTECTOR
  }

  private static final List<AttributeKind> PROTECTORS_WEAKEST_FIRST =
      List.of(AttributeKind.SSP, AttributeKind.SSP_STRONG, AttributeKind.SSP_REQ);

  private AttributeMerging() {}

  private static Rule ruleFor(Attribute attribute) {
    return switch (attribute.kind()) {
      case STRING -> ruleFor(attribute.key());
      case STRICT_FP, NULL_POINTER_IS_VALID -> Rule.ALIKE;
      case SANITIZE_ADDRESS,
          SANITIZE_ALLOC_TOKEN,
          SANITIZE_HW_ADDRESS,
          SANITIZE_MEM_TAG,
          SANITIZE_MEMORY,
          SANITIZE_NUMERICAL_STABILITY,
          SANITIZE_REALTIME,
          SANITIZE_REALTIME_BLOCKING,
          SANITIZE_THREAD,
          SANITIZE_TYPE,
          DISABLE_SANITIZER_INSTRUMENTATION,
          NO_SANITIZE_BOUNDS,
          NO_SANITIZE_COVERAGE,
          NO_PROFILE,
          SKIP_PROFILE,
          SAFE_STACK,
          SHADOW_CALL_STACK,
          VSCALE_RANGE ->
          Rule.ALIKE_UNLESS_FORCED;
      case NO_IMPLICIT_FLOAT, SPECULATIVE_LOAD_HARDENING, NO_RED_ZONE -> Rule.EITHER;
      case ALIGN_STACK -> Rule.EITHER_IF_FORCED;
      case MUST_PROGRESS -> Rule.BOTH;
      case SSP, SSP_STRONG, SSP_REQ -> Rule.PROTECTOR;
      // What the function does as a whole, which its calls were already part of.
      case ALLOC_KIND,
          ALLOC_SIZE,
          ARG_MEM_ONLY,
          CONVERGENT,
          INACCESSIBLE_MEM_ONLY,
          INACCESSIBLE_MEM_OR_ARG_MEM_ONLY,
          MEMORY,
          NO_CALLBACK,
          NO_CREATE_UNDEF_OR_POISON,
          NO_DIVERGENCE_SOURCE,
          NO_FREE,
          NO_RECURSE,
          NO_RETURN,
          NO_SYNC,
          NO_UNWIND,
          READ_NONE,
          READ_ONLY,
          RETURNS_TWICE,
          SPECULATABLE,
          WILL_RETURN,
          WRITE_ONLY ->
          Rule.OWN;
      // Its entry, its exit and the calls of it.
      case BUILTIN,
          CORO_ELIDE_SAFE,
          CORO_ONLY_DESTROY_WHEN_COMPLETE,
          FN_RET_THUNK_EXTERN,
          HYBRID_PATCHABLE,
          JUMP_TABLE,
          NAKED,
          NO_BUILTIN,
          NO_CF_CHECK,
          NO_DUPLICATE,
          NO_MERGE,
          NON_LAZY_BIND,
          PREALLOCATED,
          PRESPLIT_COROUTINE,
          UW_TABLE ->
          Rule.OWN;
      // Advice to the optimizer.
      case ALWAYS_INLINE,
          COLD,
          HOT,
          INLINE_HINT,
          MIN_SIZE,
          NO_INLINE,
          OPT_DEBUG,
          OPT_FOR_FUZZING,
          OPT_NONE,
          OPT_SIZE ->
          Rule.OWN;
      default -> Rule.ALIKE;
    };
  }

  /** String attributes are open-ended, so one that is not known here must match. */
  private static Rule ruleFor(String key) {
    return switch (key) {
      case "alloc-family", "disable-tail-calls", "frame-pointer", "tune-cpu", "warn-stack-size" ->
          Rule.OWN;
      // Not merged, but compared as sets.
      case TargetFeatures.KEY -> Rule.OWN;
      case "coroutine.presplit",
          "denormal-fp-math",
          "denormal-fp-math-f32",
          "null-pointer-is-valid" ->
          Rule.ALIKE;
      case "no-jump-tables", "no-inline-line-tables", "probe-stack", "profile-sample-accurate" ->
          Rule.EITHER;
      case "no-builtins", "split-stack", "stackrealign" -> Rule.EITHER_IF_FORCED;
      case "less-precise-fpmad", "no-stack-arg-probe", "no-trapping-math" -> Rule.BOTH;
      case "min-legal-vector-width" -> Rule.LARGER_OF_BOTH;
      case "stack-probe-size", "stack-protector-buffer-size" -> Rule.SMALLER;
      default ->
          key.startsWith("no-builtin-")
              ? Rule.EITHER_IF_FORCED
              : key.endsWith("-fp-math") ? Rule.BOTH_IF_FORCED : Rule.ALIKE_UNLESS_FORCED;
    };
  }

  static boolean allows(AttributeSet caller, AttributeSet callee, boolean isForced) {
    for (Attribute attribute : caller.with(callee)) {
      boolean mustMatch =
          switch (ruleFor(attribute)) {
            case ALIKE -> true;
            case ALIKE_UNLESS_FORCED, EITHER_IF_FORCED, BOTH_IF_FORCED -> !isForced;
            case OWN, EITHER, BOTH, LARGER_OF_BOTH, SMALLER, PROTECTOR -> false;
          };
      if (mustMatch && !Objects.equals(stated(caller, attribute), stated(callee, attribute))) {
        return false;
      }
    }
    // Otherwise a buffer would lose its guard, or code that must have none would get one.
    return isForced || (protection(caller) < 0) == (protection(callee) < 0);
  }

  /** The caller's attributes once it holds the callee's code. */
  static AttributeSet merge(AttributeSet caller, AttributeSet callee) {
    AttributeSet merged = caller;
    for (Attribute attribute : caller.with(callee)) {
      Attribute ours = stated(caller, attribute);
      Attribute theirs = stated(callee, attribute);
      if (Objects.equals(ours, theirs)) {
        continue;
      }
      Attribute result =
          switch (ruleFor(attribute)) {
            case OWN, ALIKE, ALIKE_UNLESS_FORCED, PROTECTOR -> ours;
            case EITHER, EITHER_IF_FORCED ->
                ours == null || (theirs != null && theirs.number() > ours.number()) ? theirs : ours;
            case BOTH, BOTH_IF_FORCED -> null;
            case LARGER_OF_BOTH ->
                ours == null || theirs == null ? null : isGreater(theirs, ours) ? theirs : ours;
            case SMALLER ->
                ours == null || (theirs != null && isGreater(ours, theirs)) ? theirs : ours;
          };
      if (result == null && ours != null) {
        merged =
            ours.kind() == AttributeKind.STRING
                ? merged.without(ours.key())
                : merged.without(ours.kind());
      } else if (result != null) {
        merged = merged.with(result);
      }
    }
    int ours = protection(caller);
    int theirs = protection(callee);
    return ours < 0 || ours >= theirs
        ? merged
        : merged
            .without(PROTECTORS_WEAKEST_FIRST.get(ours))
            .with(Attribute.of(PROTECTORS_WEAKEST_FIRST.get(theirs)));
  }

  /** The set's own version of an attribute. Older front ends write "false" to say nothing. */
  private static @Nullable Attribute stated(AttributeSet set, Attribute model) {
    Attribute found =
        model.kind() == AttributeKind.STRING ? set.find(model.key()) : set.find(model.kind());
    return found != null
            && found.value().equals("false")
            && ruleFor(found) != Rule.ALIKE_UNLESS_FORCED
        ? null
        : found;
  }

  private static boolean isGreater(Attribute numeral, Attribute other) {
    String first = numeral.value();
    String second = other.value();
    return first.length() == second.length()
        ? first.compareTo(second) > 0
        : first.length() > second.length();
  }

  /** The rank of the stack protector, or -1 for none. */
  private static int protection(AttributeSet attributes) {
    int rank = PROTECTORS_WEAKEST_FIRST.size() - 1;
    while (rank >= 0 && !attributes.has(PROTECTORS_WEAKEST_FIRST.get(rank))) {
      rank--;
    }
    return rank;
  }
}
