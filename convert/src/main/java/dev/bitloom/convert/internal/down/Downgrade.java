package dev.bitloom.convert.internal.down;

import static dev.bitloom.ir.ReleaseRange.since;

import dev.bitloom.convert.internal.up.DebugNodeUpgrade;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.Feature;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What converting down does to each construct that an older release lacks, or reads differently.
 * The steps take their releases and their words from these rows, and so does the manual. What no
 * row covers, and a table of the IR says that the target lacks, is refused.
 */
@SuppressWarnings("ImmutableEnumChecker") // A range never changes.
enum Downgrade {
  // Types and constants
  OPAQUE_POINTERS(
      Feature.OPAQUE_POINTERS_BY_DEFAULT,
      Outcome.REWRITTEN,
      "`ptr`",
      "typed pointers, inferred from use"),
  POISON(Feature.POISON, Outcome.REWRITTEN, "`poison`", "`undef`"),
  LOCAL_EQUIVALENT(
      Feature.DSO_LOCAL_EQUIVALENT,
      Outcome.REWRITTEN,
      "`dso_local_equivalent` of a `dso_local` function",
      "the function"),
  NO_CFI(Feature.NO_CFI, Outcome.LOSSY, "`no_cfi`", "the function"),
  INRANGE(Feature.INRANGE_OFFSETS, Outcome.DROPPED, "`inrange` offsets", ""),

  // Instructions
  FLAG(Outcome.DROPPED, "flag", ""),
  INBOUNDS(Feature.ZERO_GEP_IS_BASE, Outcome.DROPPED, "`inbounds` on a step that may be zero", ""),
  FNEG(
      Opcode.FNEG.releases(),
      Outcome.REWRITTEN,
      "`fneg`",
      "a flip of the sign bit, or with `nnan` an `fsub`"),
  FREEZE(
      Opcode.FREEZE.releases(),
      Outcome.REWRITTEN,
      "`freeze`",
      "a volatile store and load, unless its operand is well defined"),
  SCALABLE_FREEZE(
      Opcode.FREEZE.releases(), Outcome.LOSSY, "`freeze` of a scalable vector", "its operand"),
  ENDLESS_LOOP(
      Feature.ENDLESS_LOOPS,
      Outcome.REWRITTEN,
      "a loop that need not end",
      "one that calls `llvm.sideeffect`"),
  ENDLESS_CALL(Feature.ENDLESS_LOOPS, Outcome.DROPPED, "memory effects without `willreturn`", ""),
  PTRTOADDR(Opcode.PTRTOADDR.releases(), Outcome.REWRITTEN, "`ptrtoaddr`", "`ptrtoint`"),
  CALLBR_LABELS(
      Feature.CALLBR_LABEL_CONSTRAINTS,
      Outcome.REWRITTEN,
      "`callbr` label constraints",
      "`blockaddress` arguments"),
  HUGE_ALIGNMENT(
      Feature.ALIGNMENT_OVER_2_POW_29, Outcome.DROPPED, "an access's alignment above 2^29", "2^29"),
  ATOMIC_OPERATION(
      Outcome.REWRITTEN,
      "`atomicrmw` operation or type",
      "a `cmpxchg` loop, or an integer exchange"),
  ATOMIC_VECTOR(
      Feature.ATOMIC_VECTOR_ACCESS,
      Outcome.REWRITTEN,
      "atomic load or store of a vector",
      "that of an integer"),
  ATOMIC_ALIGNMENT(
      Feature.ATOMIC_ALIGNMENT, Outcome.DROPPED, "an atomic update's alignment above its size", ""),
  FAILURE_ORDERING(
      Feature.STRONGER_FAILURE_ORDERING,
      Outcome.REWRITTEN,
      "`cmpxchg` that orders more on failure",
      "a stronger success ordering"),
  ASSUMPTION(Outcome.DROPPED, "assumption bundle", ""),

  // Intrinsics
  INTRINSIC(Outcome.REWRITTEN, "intrinsic", "its older name or signature, or plain instructions"),
  MATH_INTRINSIC(Outcome.REWRITTEN, "math intrinsic", "a call of the C library, except on a GPU"),
  HINT_INTRINSIC(Outcome.DROPPED, "hint intrinsic", ""),
  INLINE_INTRINSIC(Outcome.LOSSY, "inline memory intrinsic", "one that may call the C library"),
  TARGET_INTRINSIC(Outcome.REWRITTEN, "target intrinsic", "its older name or types"),
  UNSELECTABLE(
      Outcome.REWRITTEN, "intrinsic that the back end cannot select", "plain instructions"),

  // Processors
  PROCESSOR(Outcome.DROPPED, "processor", "a known one, and its features"),
  GRAPHICS_PROCESSOR(Outcome.LOSSY, "AMD graphics processor", "`generic`"),
  FEATURE(Outcome.DROPPED, "processor feature", ""),
  WIDE_ARGUMENT(
      since(18), Outcome.LOSSY, "`i128` argument on x86-64's stack", "one in another place"),

  HALF_ARGUMENT(
      since(15), Outcome.LOSSY, "`half` argument or result on x86", "one in an integer register"),
  BFLOAT_ARITHMETIC(
      Outcome.REWRITTEN,
      "`bfloat` arithmetic that the back end cannot select",
      "that of `float`, rounded"),
  WIDE_DIVISION(
      since(16),
      Outcome.REWRITTEN,
      "division wider than the runtime library's",
      "a loop in a function of the module"),

  // Attributes
  ATTRIBUTE(Outcome.DROPPED, "attribute", ""),
  PROTECTION(Outcome.LOSSY, "protection attribute", "nothing"),
  MEMORY(
      Outcome.REWRITTEN,
      "`memory(...)`",
      "the least that the release can say and that allows as much"),
  MEMORY_PRECISION(Outcome.DROPPED, "precision of `memory(...)`", ""),
  RESPELLED_ATTRIBUTE(
      Outcome.REWRITTEN,
      "attribute with an older spelling",
      "that spelling, such as `nocapture` or `byval`"),
  POISONING_ATTRIBUTE(since(12), Outcome.DROPPED, "`nonnull` or `align` without `noundef`", ""),
  KERNEL_ANNOTATION(Outcome.REWRITTEN, "CUDA kernel or launch bound", "`!nvvm.annotations`"),

  // Globals and the module
  PARTITION(Feature.PARTITIONS, Outcome.LOSSY, "`partition`", "the main partition"),
  SANITIZER_MARK(Feature.SANITIZER_METADATA, Outcome.LOSSY, "a global's sanitizer mark", "nothing"),
  CODE_MODEL(Feature.CODE_MODEL, Outcome.LOSSY, "`code_model`", "the module's model"),
  MODULE_FLAG(Outcome.REWRITTEN, "module flag", "its older key, value or behaviour"),
  DWARF_5(since(8), Outcome.DROPPED, "DWARF 5", "DWARF 4"),
  UNSHARED_COMDAT(since(13), Outcome.DROPPED, "`nodeduplicate` comdat in ELF", ""),
  LAYOUT_HINT(Outcome.DROPPED, "data layout component", ""),
  TARGET_LAYOUT(
      Outcome.REWRITTEN,
      "a target's newer data layout",
      "its older one, with padding that keeps fields in place"),
  KEPT_LAYOUT(Outcome.LOSSY, "data layout that the older backend lacks", "itself"),

  // Metadata
  POISONING_METADATA(
      Feature.NONNULL_GIVES_POISON,
      Outcome.DROPPED,
      "`!nonnull`, `!range` or `!align` without `!noundef`",
      ""),
  ATTACHMENT(Outcome.DROPPED, "attachment", ""),
  DEBUG_RECORDS(
      Feature.DEBUG_RECORDS, Outcome.REWRITTEN, "debug record", "a call of its intrinsic"),
  DECLARE_VALUE(
      Feature.DECLARE_VALUE_RECORD, Outcome.REWRITTEN, "`#dbg_declare_value`", "`#dbg_value`"),
  ASSIGNMENT_TRACKING(
      NodeKind.ASSIGN_ID.releases(), Outcome.DROPPED, "assignment tracking", "`llvm.dbg.value`"),
  VARIABLE_LOCATION(Outcome.DROPPED, "variable location with newer operations", "`undef`"),
  UNION_WITHOUT_FILE(
      Feature.UNION_WITHOUT_FILE,
      Outcome.REWRITTEN,
      "a class or union without a file",
      "one in the file `<unknown>`"),
  DEBUG_FIELD(Outcome.DROPPED, "debug field", ""),
  DEBUG_NODE(Outcome.DROPPED, "debug node", "the nearest older one"),
  LOCAL_IMPORT(
      DebugNodeUpgrade.LOCAL_IMPORTS_RETAINED,
      Outcome.REWRITTEN,
      "an import that a subprogram retains",
      "an import of its unit");

  /** The features that no older form can stand in for. */
  static final Set<Feature> REFUSED =
      EnumSet.of(
          Feature.SCALABLE_SHUFFLE,
          Feature.SCALABLE_SHUFFLE_CONSTANT,
          Feature.DSO_LOCAL_EQUIVALENT,
          Feature.PTRAUTH,
          Feature.PTRAUTH_DEACTIVATION_SYMBOL,
          Feature.ASM_UNWIND,
          Feature.ALIGNMENT_OVER_2_POW_29,
          Feature.ALLOCA_ADDRESS_SPACE,
          Feature.METADATA_IN_BUNDLES,
          Feature.FUNCTION_ADDRESS_SPACE,
          Feature.WEAK_DLL_IMPORT);

  /** How faithful a downgrade is. */
  enum Outcome {
    /** The program and all that is known of it stay. */
    REWRITTEN("rewritten", Tolerance.NOTHING),

    /** The program means what it did, but a hint or some debug info is gone. */
    DROPPED("dropped", Tolerance.HINTS),
    /** The program may behave differently. */
    LOSSY("lossy", Tolerance.BEHAVIOUR);

    final String word;
    final Tolerance needs;

    Outcome(String word, Tolerance needs) {
      this.word = word;
      this.needs = needs;
    }
  }

  /** The releases that have the construct; null where each instance has its own in some table. */
  final @Nullable ReleaseRange releases;

  final Outcome outcome;
  final String construct;

  /** What takes the construct's place; empty if nothing does. */
  final String result;

  Downgrade(Outcome outcome, String construct, String result) {
    this((ReleaseRange) null, outcome, construct, result);
  }

  Downgrade(Feature feature, Outcome outcome, String construct, String result) {
    this(feature.releases(), outcome, construct, result);
  }

  Downgrade(@Nullable ReleaseRange releases, Outcome outcome, String construct, String result) {
    this.releases = releases;
    this.outcome = outcome;
    this.construct = construct;
    this.result = result;
  }
}
