package dev.bitloom.convert.internal.down;

import com.google.common.base.Splitter;
import dev.bitloom.convert.internal.backend.BackEnd;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.ReleaseRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Leaves each function only the processor and features that the older back end knows. */
final class ProcessorLowering {
  private static final String PROCESSOR = "target-cpu";
  private static final String FEATURES = "target-features";

  /**
   * Features that ask for hardening, or keep the compiler from something, and do not offer
   * instructions.
   */
  private static final Pattern DEMAND =
      Pattern.compile(
          "\\+(harden-|retpoline|lvi-|seses|reserve-|fix-|execute-only|tagged-globals|soft-float).*");

  /**
   * Before, WebAssembly's C convention returned wide values in memory only without this feature.
   */
  private static final ReleaseRange HARMLESS_MULTIVALUE = ReleaseRange.since(19);

  /** From 18 until then, 512-bit registers needed a feature of their own. */
  private static final ReleaseRange IMPLIED_WIDE_REGISTERS = ReleaseRange.since(22);

  private final Lowering lowering;
  private final BackEnd backEnd;
  private final Set<String> processors;
  private final Set<String> features;
  private final Set<String> sourceProcessors;
  private final Set<String> sourceFeatures;
  private final Map<AttributeSet, AttributeSet> lowered = new HashMap<>();

  private ProcessorLowering(Lowering lowering, BackEnd backEnd) {
    this.lowering = lowering;
    this.backEnd = backEnd;
    this.processors = backEnd.processors(lowering.target);
    this.features = backEnd.features(lowering.target);
    this.sourceProcessors = backEnd.processors(lowering.source);
    this.sourceFeatures = backEnd.features(lowering.source);
  }

  static void run(Lowering lowering) {
    if (lowering.backEnd == null) {
      return;
    }
    ProcessorLowering step = new ProcessorLowering(lowering, lowering.backEnd);
    if (!step.processors.isEmpty()) {
      lowering.forEachGlobal(step::lower);
    }
  }

  private void lower(GlobalValue global) {
    if (global instanceof IrFunction function) {
      AttributeList list = function.attributes();
      function.setAttributes(
          list.withFunction(lowered.computeIfAbsent(list.function(), this::lower)));
    }
  }

  private AttributeSet lower(AttributeSet set) {
    AttributeSet result = set;
    List<String> wanted = new ArrayList<>();
    String processor = valueOf(set, PROCESSOR);
    if (sourceProcessors.contains(processor) && !processors.contains(processor)) {
      lowering.count(
          backEnd == BackEnd.AMDGCN ? Downgrade.GRAPHICS_PROCESSOR : Downgrade.PROCESSOR,
          processor);
      wanted.addAll(backEnd.impliedBy(processor));
      result = result.with(Attribute.string(PROCESSOR, standInFor(processor)));
    }
    String tuning = valueOf(set, "tune-cpu");
    if (sourceProcessors.contains(tuning) && !processors.contains(tuning)) {
      result = result.without("tune-cpu");
    }
    Splitter.on(',').omitEmptyStrings().split(valueOf(set, FEATURES)).forEach(wanted::add);
    Set<String> known = new LinkedHashSet<>();
    for (String feature : wanted) {
      String older = lowerFeature(feature);
      // The last word on a feature counts.
      if (older != null) {
        known.remove(older);
        known.add(older);
      }
    }

    if (features.contains("evex512")
        && lowering.crosses(IMPLIED_WIDE_REGISTERS)
        && wanted.stream().anyMatch(feature -> feature.matches("\\+avx(512|10).*"))) {
      known.add("+evex512");
    }
    return wanted.isEmpty()
        ? result
        : result.with(Attribute.string(FEATURES, String.join(",", known)));
  }

  private @Nullable String lowerFeature(String feature) {
    String name = feature.substring(1);
    if (feature.equals("+multivalue") && lowering.crosses(HARMLESS_MULTIVALUE)) {
      return null;
    } else if (features.contains(name) || !sourceFeatures.contains(name)) {
      return feature;
    } else if (feature.startsWith("+")) {
      lowering.count(
          DEMAND.matcher(feature).matches() ? Downgrade.PROTECTION : Downgrade.FEATURE, name);
    }
    return feature.startsWith("+ptx") ? "+" + newest(features, "ptx", Integer.MAX_VALUE) : null;
  }

  private String standInFor(String processor) {
    boolean is64Bit =
        Splitter.on('-').splitToList(lowering.module.targetTriple()).get(0).contains("64");
    return switch (backEnd) {
      case X86 -> is64Bit ? "x86-64" : "i686";
      case RISCV -> is64Bit ? "generic-rv64" : "generic-rv32";
      // A newer processor runs the code for an older one.
      case NVPTX ->
          newest(processors, "sm_", Integer.parseInt("0" + processor.replaceAll("\\D", "")));
      case AARCH64, ARM, AMDGCN, WASM, BPF -> "generic";
    };
  }

  /** Of the names that are a prefix and a number, the last up to a bound. */
  private static String newest(Set<String> names, String prefix, int bound) {
    return prefix
        + names.stream()
            .filter(name -> name.matches(prefix + "\\d+"))
            .mapToInt(name -> Integer.parseInt(name.substring(prefix.length())))
            .filter(number -> number <= bound)
            .max()
            .orElse(bound);
  }

  private static String valueOf(AttributeSet set, String key) {
    Attribute attribute = set.find(key);
    return attribute == null ? "" : attribute.value();
  }
}
