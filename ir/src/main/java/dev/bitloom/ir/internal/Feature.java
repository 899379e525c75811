package dev.bitloom.ir.internal;

import static dev.bitloom.ir.ReleaseRange.between;
import static dev.bitloom.ir.ReleaseRange.since;
import static dev.bitloom.ir.ReleaseRange.until;

import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * What came, went or changed meaning between releases. Types, opcodes, flags, attributes,
 * intrinsics and debug fields carry their releases in their own tables; the rest is here.
 */
public enum Feature {
  // Types
  TYPED_POINTERS(until(16), "a typed pointer"),
  TYPED_POINTERS_KEPT(until(15), "a typed pointer without -opaque-pointers=0"),
  ONE_POINTER_FORM(since(14), "a module's pointers being all typed or all opaque"),
  OPAQUE_POINTERS(since(13), "an opaque pointer"),
  OPAQUE_POINTERS_BY_DEFAULT(since(15), "an opaque pointer without -opaque-pointers"),
  STRUCT_OF_SCALABLE_VECTORS(since(12), "a struct of scalable vectors"),
  ARRAY_OF_SCALABLE_VECTORS(since(18), "an array of scalable vectors"),
  STRUCT_HOLDING_ITSELF(until(19), "a struct that holds itself"),
  INTEGERS_OVER_2_POW_23(until(13), "an integer wider than 2^23 bits"),

  // Constants
  POISON(since(12), "poison"),
  SCALABLE_SHUFFLE(since(10), "a scalable shufflevector"),
  SCALABLE_SHUFFLE_CONSTANT(since(11), "a scalable shufflevector constant"),
  DSO_LOCAL_EQUIVALENT(since(13), "dso_local_equivalent"),
  NO_CFI(since(14), "no_cfi"),
  SPLAT_INDEX_I64(since(16), "an i64 index in a scalable splat"),
  SPLAT_SYNTAX(since(18), "a splat constant"),
  SPLAT_PRINTED(since(20), "printing constants as splats"),
  SCALABLE_CONSTANT_GEP(until(21), "a constant getelementptr over a scalable type"),
  INRANGE_INDEX(until(18), "inrange on an index"),
  INRANGE_OFFSETS(since(19), "inrange with offsets"),
  PTRAUTH(since(19), "ptrauth"),
  PTRAUTH_DEACTIVATION_SYMBOL(since(22), "ptrauth with a deactivation symbol"),
  ASM_UNWIND(since(13), "inline assembly that may unwind"),

  // Instructions
  FAST_MATH_SELECT(since(9), "fast-math flags on select"),
  FAST_MATH_PHI(since(10), "fast-math flags on phi"),
  FAST_MATH_ARRAYS(since(10), "fast-math flags on an array"),
  FAST_MATH_STRUCTS(since(20), "fast-math flags on a struct"),
  FAST_MATH_CASTS(since(20), "fast-math flags on fpext and fptrunc"),
  OR_DISJOINT(since(18), "or disjoint"),
  ZEXT_NNEG(since(18), "zext nneg"),
  UITOFP_NNEG(since(19), "uitofp nneg"),
  TRUNC_NO_WRAP(since(19), "trunc nuw and nsw"),
  GEP_NO_WRAP(since(19), "getelementptr nuw and nusw"),
  ICMP_SAMESIGN(since(20), "icmp samesign"),
  MANDATORY_ACCESS_ALIGNMENT(since(11), "an alignment on every load, store and alloca"),
  ATOMIC_ALIGNMENT(since(13), "align on atomicrmw and cmpxchg"),
  STRONGER_FAILURE_ORDERING(since(13), "a cmpxchg failure ordering above its success ordering"),
  ATOMIC_FLOAT_EXCHANGE(since(9), "atomicrmw xchg of a float"),
  ATOMIC_POINTER_EXCHANGE(since(15), "atomicrmw xchg of a pointer"),
  ATOMIC_VECTOR_UPDATE(since(19), "atomicrmw on a vector"),
  ATOMIC_VECTOR_ACCESS(since(22), "an atomic vector load or store"),
  ALIGNMENT_OVER_2_POW_29(since(14), "an alignment above 2^29"),
  ALLOCA_ADDRESS_SPACE(since(15), "an alloca outside the layout's address space"),
  CALLBR_BLOCK_ADDRESSES(between(9, 14), "callbr with blockaddress arguments"),
  CALLBR_LABEL_CONSTRAINTS(since(15), "callbr with label constraints"),
  CALLBR_RESULT_ON_EVERY_EDGE(since(17), "a callbr's result on its indirect edges"),
  ENDLESS_LOOPS(since(12), "an endless loop without side effects"),
  UNION_WITHOUT_FILE(since(13), "a class or union without a file"),
  COMPUTED_COUNT(since(13), "a subrange whose count is an expression"),
  ASM_ELEMENT_TYPE(since(14), "elementtype on indirect assembly operands"),
  METADATA_IN_BUNDLES(since(20), "metadata in an operand bundle"),

  // Globals and attributes
  FUNCTION_ADDRESS_SPACE(since(8), "a function's address space"),
  PARTITIONS(since(9), "a partition"),
  WEAK_DLL_IMPORT(since(12), "dllimport on an extern_weak global"),
  SANITIZER_METADATA(since(15), "a sanitizer mark on a global"),
  CODE_MODEL(since(18), "code_model"),
  TWO_FIELD_CONSTRUCTORS(until(8), "a constructor list with two fields"),
  MODULE_FLAG_MIN(since(15), "the module flag behaviour Min"),
  TYPED_BYVAL(since(9), "byval with a type"),
  TYPED_SRET(since(12), "sret with a type"),
  TYPED_INALLOCA(since(13), "inalloca with a type"),
  UWTABLE_KIND(since(15), "uwtable(sync)"),
  MEMORY_ATTRIBUTE(since(16), "memory(...)"),
  ERRNO_MEMORY(since(21), "memory(errnomem)"),
  TARGET_MEMORY(since(22), "memory(target_mem0)"),

  // Text
  STRICT_PARAMETER_NUMBERS(since(18), "counting unnamed parameters when numbering the others"),
  LATE_TARGET(until(10), "a target after the first definition"),
  DEPENDENT_LIBRARIES(until(12), "deplibs"),
  UNDECLARED_INTRINSICS(since(18), "calling an intrinsic without declaring it"),
  AGGREGATE_CONSTANT_ACCESS(until(14), "a constant extractvalue or insertvalue"),
  EMPTY_ARRAY_IS_POISON(since(20), "the constant [] being poison"),

  // Debug info
  DEBUG_CONVERT(since(9), "DW_OP_LLVM_convert"),
  ARG_LIST(since(13), "DIArgList"),
  OWN_RETAINED_NODES(since(22), "a subprogram retaining only its own nodes"),
  GREATEST_DWARF_VERSION(since(10), "linking to the greater DWARF version"),
  DEBUG_RECORDS(since(19), "a debug record"),
  DECLARE_VALUE_RECORD(since(22), "#dbg_declare_value"),

  // Meaning
  VSCALE_POWER_OF_TWO(since(17), "vscale_range implying a power of two"),
  ZERO_GEP_IS_BASE(since(17), "an inbounds getelementptr of zeros being its base"),
  NONNULL_GIVES_POISON(since(17), "a broken !nonnull, !range or !align giving poison"),
  SHUFFLE_MASK_POISON(since(17), "an undefined mask lane giving poison");

  private final ReleaseRange releases;
  private final String description;

  Feature(ReleaseRange releases, String description) {
    this.releases = releases;
    this.description = description;
  }

  public ReleaseRange releases() {
    return releases;
  }

  /** Whether modules of this release may use, or rely on, the feature. */
  public boolean isIn(Release release) {
    return releases.contains(release);
  }

  /** The construct in words, for messages. */
  public String description() {
    return description;
  }

  /** Says why a release that lacks this feature cannot have it. */
  public String whyNot(Release release) {
    return releases.whyNot(description, release);
  }

  public static Feature of(SymbolConstant.Kind kind) {
    return switch (kind) {
      case DSO_LOCAL_EQUIVALENT -> DSO_LOCAL_EQUIVALENT;
      case NO_CFI -> NO_CFI;
      case PTRAUTH -> PTRAUTH;
    };
  }

  /** The feature that an operation needs to have these flags; null if every release allows them. */
  public static @Nullable Feature ofFlags(Opcode opcode, Type type, int flags) {
    if (flags == Flags.NONE) {
      return null;
    }
    return switch (opcode) {
      case OR -> OR_DISJOINT;
      case ZEXT -> ZEXT_NNEG;
      case UITOFP -> UITOFP_NNEG;
      case TRUNC -> TRUNC_NO_WRAP;
      case ICMP -> ICMP_SAMESIGN;
      case FPTRUNC, FPEXT -> FAST_MATH_CASTS;
      case GETELEMENTPTR ->
          (flags | Flags.NUSW) == (Flags.INBOUNDS | Flags.NUSW) ? null : GEP_NO_WRAP;
      case SELECT, PHI, CALL -> ofFastMath(opcode, type);
      default -> null;
    };
  }

  private static @Nullable Feature ofFastMath(Opcode opcode, Type type) {
    if (type.isAggregate()) {
      return type instanceof StructType ? FAST_MATH_STRUCTS : FAST_MATH_ARRAYS;
    }
    return opcode == Opcode.SELECT ? FAST_MATH_SELECT : opcode == Opcode.PHI ? FAST_MATH_PHI : null;
  }
}
