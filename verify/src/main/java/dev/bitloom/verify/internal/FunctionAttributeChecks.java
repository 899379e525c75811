package dev.bitloom.verify.internal;

import static dev.bitloom.ir.AttributeKind.ALLOC_KIND;
import static dev.bitloom.ir.AttributeKind.ALLOC_SIZE;
import static dev.bitloom.ir.AttributeKind.ALWAYS_INLINE;
import static dev.bitloom.ir.AttributeKind.INACCESSIBLE_MEM_ONLY;
import static dev.bitloom.ir.AttributeKind.INACCESSIBLE_MEM_OR_ARG_MEM_ONLY;
import static dev.bitloom.ir.AttributeKind.MEMORY;
import static dev.bitloom.ir.AttributeKind.MIN_SIZE;
import static dev.bitloom.ir.AttributeKind.NO_INLINE;
import static dev.bitloom.ir.AttributeKind.OPT_DEBUG;
import static dev.bitloom.ir.AttributeKind.OPT_NONE;
import static dev.bitloom.ir.AttributeKind.OPT_SIZE;
import static dev.bitloom.ir.AttributeKind.READ_NONE;
import static dev.bitloom.ir.AttributeKind.READ_ONLY;
import static dev.bitloom.ir.AttributeKind.SANITIZE_REALTIME;
import static dev.bitloom.ir.AttributeKind.SANITIZE_REALTIME_BLOCKING;
import static dev.bitloom.ir.AttributeKind.STRING;
import static dev.bitloom.ir.AttributeKind.VSCALE_RANGE;
import static dev.bitloom.ir.AttributeKind.WRITABLE;
import static dev.bitloom.ir.AttributeKind.WRITE_ONLY;
import static dev.bitloom.ir.Release.LLVM_10;
import static dev.bitloom.ir.Release.LLVM_11;
import static dev.bitloom.ir.Release.LLVM_13;
import static dev.bitloom.ir.Release.LLVM_14;
import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_18;
import static dev.bitloom.ir.Release.LLVM_19;
import static dev.bitloom.ir.Release.LLVM_20;
import static dev.bitloom.ir.Release.LLVM_21;
import static dev.bitloom.ir.Release.LLVM_22;

import com.google.common.base.Splitter;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.internal.Feature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes that a function or call has as a whole, and the values of string attributes. */
final class FunctionAttributeChecks {
  private static final AttributeKind[] CLASHING_PAIRS = {
    NO_INLINE,
    ALWAYS_INLINE,
    OPT_NONE,
    OPT_SIZE,
    OPT_NONE,
    MIN_SIZE,
    OPT_NONE,
    OPT_DEBUG,
    OPT_DEBUG,
    OPT_SIZE,
    OPT_DEBUG,
    MIN_SIZE,
    SANITIZE_REALTIME,
    SANITIZE_REALTIME_BLOCKING,
    READ_NONE,
    READ_ONLY,
    READ_NONE,
    WRITE_ONLY,
    READ_ONLY,
    WRITE_ONLY,
    READ_NONE,
    INACCESSIBLE_MEM_ONLY,
    READ_NONE,
    INACCESSIBLE_MEM_OR_ARG_MEM_ONLY
  };

  // The bits of allockind.
  private static final int ALLOC_ROLES = 7;
  private static final int FREE = 4;
  private static final int UNINITIALIZED = 8;
  private static final int ZEROED = 16;

  private static final long NO_COUNT_PARAMETER = 0xffff_ffffL;

  private final Report report;

  FunctionAttributeChecks(Report report) {
    this.report = report;
  }

  void check(AttributeSet set) {
    AttributeChecks.checkPairs(report, set, CLASHING_PAIRS);
    report.require(!set.has(OPT_NONE) || set.has(NO_INLINE), "optnone needs noinline");
    if (set.has(ALLOC_KIND)) {
      checkAllocKind(set.number(ALLOC_KIND));
    }
    if (set.has(VSCALE_RANGE)) {
      checkVscaleRange(set.number(VSCALE_RANGE));
    }
    MemoryEffects effects = MemoryEffects.of(set);
    if (set.has(MEMORY) && !effects.widenedFor(report.release()).equals(effects)) {
      boolean errno =
          effects.access(MemoryEffects.Location.ERRNO)
              != effects.access(MemoryEffects.Location.OTHER);
      report.require(
          errno && !Feature.ERRNO_MEMORY.isIn(report.release())
              ? Feature.ERRNO_MEMORY
              : Feature.TARGET_MEMORY);
    }
    boolean matrixState = false;
    for (Attribute attribute : set) {
      if (attribute.kind() == STRING && !hasSoundValue(attribute.key(), attribute.value())) {
        report.fail(
            "the attribute "
                + Report.quote(attribute.key())
                + " cannot have the value "
                + Report.quote(attribute.value()));
      }
      matrixState |= attribute.key().startsWith("aarch64_");
    }
    report.require(
        !set.has("sign-return-address-key") || set.has("sign-return-address"),
        LLVM_19,
        "\"sign-return-address-key\" needs \"sign-return-address\"");
    if (matrixState) {
      checkMatrixState(set);
    }
  }

  private void checkAllocKind(long kind) {
    report.require(
        Long.bitCount(kind & ALLOC_ROLES) == 1,
        "allockind needs exactly one of alloc, realloc and free");
    report.require(
        (kind & FREE) == 0 || kind <= ALLOC_ROLES, "allockind(\"free\") takes no modifiers");
    report.require(
        (kind & UNINITIALIZED) == 0 || (kind & ZEROED) == 0,
        "allockind cannot be both zeroed and uninitialized");
  }

  private void checkVscaleRange(long range) {
    long minimum = range >>> 32;
    long maximum = range & 0xffff_ffffL;
    if (report.require(minimum != 0, LLVM_14, "the minimum of vscale_range cannot be 0")) {
      report.require(
          Long.bitCount(minimum) == 1 && Long.bitCount(maximum) <= 1,
          LLVM_17,
          "the bounds of vscale_range must be powers of two");
    }
    report.require(
        maximum == 0 || minimum <= maximum, "the minimum of vscale_range exceeds its maximum");
  }

  private void checkMatrixState(AttributeSet set) {
    report.require(
        !set.has("aarch64_pstate_sm_enabled") || !set.has("aarch64_pstate_sm_compatible"),
        LLVM_16,
        "a function cannot be both streaming and streaming-compatible");
    for (String register : List.of("za", "zt0")) {
      int roles = set.has("aarch64_za_state_agnostic") && report.from(LLVM_20) ? 1 : 0;
      for (String role : List.of("new", "in", "out", "inout", "preserves")) {
        roles += set.has("aarch64_" + role + "_" + register) ? 1 : 0;
      }
      report.require(
          roles <= 1,
          LLVM_19,
          "the attributes for the state of " + register + " exclude each other");
    }
  }

  private boolean hasSoundValue(String key, String value) {
    return switch (key) {
      case "frame-pointer" ->
          !report.from(LLVM_10)
              || Shapes.isOneOf(value, "all", "non-leaf", "none")
              || (value.equals("reserved") && report.from(LLVM_19))
              || (value.equals("non-leaf-no-reserve") && report.from(LLVM_22));
      case "patchable-function-entry", "patchable-function-prefix" ->
          !report.from(LLVM_11) || Shapes.decimal(value) >= 0;
      case "warn-stack-size" -> !report.from(LLVM_13) || Shapes.decimal(value) >= 0;
      case "patchable-function-entry-section", "alloc-variant-zeroed" ->
          !report.from(LLVM_21) || !value.isEmpty();
      case "sign-return-address" ->
          !report.from(LLVM_18) || Shapes.isOneOf(value, "none", "all", "non-leaf");
      case "sign-return-address-key" ->
          !report.from(LLVM_18) || Shapes.isOneOf(value, "a_key", "b_key");
      case "branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack" ->
          !report.from(LLVM_19) || isBoolean(value);
      case "denormal-fp-math", "denormal-fp-math-f32" ->
          !report.from(LLVM_20) || isDenormalMode(value);
      case "target-features" -> !report.from(LLVM_22) || isFeatureList(value);
      default -> true;
    };
  }

  /** Some string attributes are true or false, wherever they stand. */
  void checkBoolean(Attribute attribute) {
    boolean wantsBoolean =
        switch (attribute.key()) {
          case "less-precise-fpmad",
              "no-infs-fp-math",
              "no-inline-line-tables",
              "no-jump-tables",
              "no-nans-fp-math",
              "no-signed-zeros-fp-math",
              "profile-sample-accurate",
              "use-sample-profile" ->
              report.from(LLVM_13);
          case "unsafe-fp-math" -> report.from(LLVM_13) && !report.from(LLVM_22);
          case "approx-func-fp-math" -> report.from(LLVM_14) && !report.from(LLVM_22);
          case "loader-replaceable",
              "marked_for_windows_hot_patching",
              "allow_direct_access_in_hot_patch_function" ->
              report.from(LLVM_21);
          default -> false;
        };
    if (wantsBoolean && !isBoolean(attribute.value())) {
      report.fail("the attribute " + Report.quote(attribute.key()) + " must be true or false");
    }
  }

  private static boolean isBoolean(String value) {
    return value.isEmpty() || value.equals("true") || value.equals("false");
  }

  private static boolean isDenormalMode(String value) {
    for (String mode : Splitter.on(',').limit(2).split(value)) {
      if (!Shapes.isOneOf(mode, "", "ieee", "preserve-sign", "positive-zero", "dynamic")) {
        return false;
      }
    }
    return true;
  }

  private static boolean isFeatureList(String value) {
    for (int start = 0; !value.isEmpty(); ) {
      if (!value.startsWith("+", start) && !value.startsWith("-", start)) {
        return false;
      }
      start = value.indexOf(',', start) + 1;
      if (start == 0) {
        break;
      }
    }
    return true;
  }

  /** The attributes that speak of the parameters. */
  void checkAgainstSignature(AttributeList list, FunctionType type) {
    AttributeSet set = list.function();
    if (set.has(ALLOC_SIZE)) {
      long count = set.number(ALLOC_SIZE) & NO_COUNT_PARAMETER;
      report.require(
          isIntegerParameter(set.number(ALLOC_SIZE) >>> 32, type)
              && (count == NO_COUNT_PARAMETER || isIntegerParameter(count, type)),
          "allocsize must name integer parameters");
    }
    if (!MemoryEffects.of(set).access(MemoryEffects.Location.ARGUMENT).mayWrite()) {
      for (int i = 0; i < list.parameterCount(); i++) {
        report.require(
            !list.parameter(i).has(WRITABLE),
            "writable needs memory effects that write to arguments");
      }
    }
    if (set.has(STRING) && report.from(LLVM_18)) {
      checkZeroedVariant(set, type);
      checkModularFormat(set.find("modular-format"), type);
      VectorVariants.check(report, set.find("vector-function-abi-variant"), type);
    }
  }

  private static boolean isIntegerParameter(long index, FunctionType type) {
    return index < type.parameterCount() && type.parameter((int) index).isInteger();
  }

  private void checkZeroedVariant(AttributeSet set, FunctionType type) {
    Attribute name = set.find("alloc-variant-zeroed");
    IrFunction variant = name == null ? null : report.module.function(name.value());
    if (variant != null) {
      AttributeSet others = variant.attributes().function();
      Attribute family = set.find("alloc-family");
      Attribute otherFamily = others.find("alloc-family");
      report.require(
          (family == null || otherFamily == null || family.equals(otherFamily))
              && (others.number(ALLOC_KIND) & ZEROED) != 0
              && variant.functionType() == type,
          LLVM_21,
          "\"alloc-variant-zeroed\" must name a zeroing allocator of the same family and type");
    }
  }

  private void checkModularFormat(@Nullable Attribute format, FunctionType type) {
    if (format != null) {
      List<String> parts = Splitter.on(',').splitToList(format.value());
      long first = parts.size() < 5 ? -1 : Shapes.decimal(parts.get(2));
      report.require(
          first >= 0 && first <= type.parameterCount() + (type.isVarArg() ? 1 : 0),
          LLVM_22,
          "\"modular-format\" needs five parts, of which the third is a parameter's position");
    }
  }
}
