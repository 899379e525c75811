package dev.bitloom.convert.internal.down;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import dev.bitloom.convert.internal.backend.BackEnd;
import dev.bitloom.convert.internal.up.BranchProtectionUpgrade;
import dev.bitloom.convert.internal.up.ModuleFlags;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.ValueMetadata;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Respells, or counts as lost, the string attributes that an older back end reads otherwise or
 * ignores.
 */
final class BackEndAttributes {
  /** The first release that acts on each request for hardening. */
  private static final Map<String, Integer> HARDENING =
      Map.of(
          "branch-target-enforcement", 8,
          "sign-return-address", 8,
          "patchable-function-entry", 10,
          "zero-call-used-regs", 15,
          "branch-protection-pauth-lr", 18,
          "guarded-control-stack", 18,
          "ptrauth-calls", 19,
          "ptrauth-returns", 19,
          "ptrauth-indirect-gotos", 19,
          "ptrauth-auth-traps", 19);

  /**
   * In these releases the switches of branch protection say "true"; in the others they are bare.
   */
  private static final ReleaseRange VALUED_SWITCHES = ReleaseRange.between(12, 18);

  private static final ReleaseRange KERNELS_BY_CONVENTION = ReleaseRange.since(20);
  private static final ReleaseRange LAUNCH_BOUNDS_AS_ATTRIBUTES = ReleaseRange.since(21);
  private static final int PTX_KERNEL = 71;

  /** By attribute, its annotations: one, or one for each dimension. */
  private static final ImmutableMap<String, List<String>> ANNOTATIONS =
      ImmutableMap.of(
          "nvvm.maxntid", List.of("maxntidx", "maxntidy", "maxntidz"),
          "nvvm.reqntid", List.of("reqntidx", "reqntidy", "reqntidz"),
          "nvvm.cluster_dim", List.of("cluster_dim_x", "cluster_dim_y", "cluster_dim_z"),
          "nvvm.minctasm", List.of("minctasm"),
          "nvvm.maxnreg", List.of("maxnreg"),
          "nvvm.maxclusterrank", List.of("maxclusterrank"));

  private final Lowering lowering;

  private BackEndAttributes(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    lowering.forEachGlobal(new BackEndAttributes(lowering)::lower);
  }

  private void lower(GlobalValue global) {
    if (!(global instanceof IrFunction function)) {
      return;
    }
    if (function.callingConvention() == PTX_KERNEL && lowering.crosses(KERNELS_BY_CONVENTION)) {
      annotate(function, "kernel", 1);
    }
    AttributeSet set = function.attributes().function();
    for (Attribute attribute : function.attributes().function()) {
      String key = attribute.kind() == AttributeKind.STRING ? attribute.key() : "";
      if (isHardeningLost(key, attribute)) {
        lowering.count(Downgrade.PROTECTION, key);
        set = set.without(key);
      } else if (BranchProtectionUpgrade.SWITCHES.contains(key)) {
        set = respelled(set, attribute);
      } else if (ANNOTATIONS.containsKey(key) && lowering.crosses(LAUNCH_BOUNDS_AS_ATTRIBUTES)) {
        Streams.forEachPair(
            Objects.requireNonNull(ANNOTATIONS.get(key)).stream(),
            Splitter.on(',').trimResults().splitToStream(attribute.value()),
            (name, number) ->
                annotate(function, name, Objects.requireNonNullElse(Ints.tryParse(number), 1)));
        set = set.without(key);
      }
    }
    function.setAttributes(function.attributes().withFunction(set));
  }

  private boolean isHardeningLost(String key, Attribute attribute) {
    Integer first = HARDENING.get(key);
    if (key.equals("probe-stack") && attribute.value().equals("inline-asm")) {
      // Before 11 a back end would even call a function of that name.
      first =
          lowering.backEnd == BackEnd.AARCH64 ? 18 : lowering.backEnd == BackEnd.RISCV ? 20 : 11;
    }
    return first != null
        && lowering.crosses(ReleaseRange.since(first))
        && !List.of("false", "none", "skip", "0").contains(attribute.value());
  }

  private AttributeSet respelled(AttributeSet set, Attribute attribute) {
    if (VALUED_SWITCHES.contains(lowering.target)) {
      return attribute.value().isEmpty()
          ? set.with(Attribute.string(attribute.key(), "true"))
          : set;
    }
    return attribute.value().equals("false")
        ? set.without(attribute.key())
        : set.with(Attribute.string(attribute.key(), ""));
  }

  private void annotate(IrFunction function, String name, int value) {
    lowering.count(Downgrade.KERNEL_ANNOTATION);
    IrContext context = lowering.context;
    lowering
        .module
        .declareNamedMetadata("nvvm.annotations")
        .add(
            MdNode.tuple(
                context,
                ValueMetadata.of(function),
                MdString.of(context, name),
                ModuleFlags.integer(context, Integer.SIZE, value)));
  }
}
