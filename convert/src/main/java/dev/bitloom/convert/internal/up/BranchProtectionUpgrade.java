package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.ReleaseRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** On Arm, branch protection moved from the module's flags to each function's attributes. */
public final class BranchProtectionUpgrade {
  private static final ReleaseRange ON_FUNCTIONS = ReleaseRange.since(22);
  private static final String SIGN = "sign-return-address";
  public static final List<String> SWITCHES =
      List.of("branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack");

  /** The value that says a flag has been copied to the functions. */
  private static final int COPIED = 2;

  private BranchProtectionUpgrade() {}

  static void run(IrModule module) {
    String triple = module.targetTriple();
    boolean isArm =
        triple.startsWith("arm") || triple.startsWith("thumb") || triple.startsWith("aarch64");
    if (!isArm || !ON_FUNCTIONS.contains(module.release())) {
      return;
    }
    List<String> keys = new ArrayList<>(SWITCHES);
    keys.addAll(List.of(SIGN, SIGN + "-all", SIGN + "-with-bkey"));
    Set<String> on = new HashSet<>();
    for (String key : keys) {
      long value = ModuleFlags.value(module, key);
      if (value == COPIED) {
        return;
      } else if (value == 1) {
        on.add(key);
      }
    }
    for (IrFunction function : module.functions()) {
      if (!function.isDeclaration()) {
        AttributeList list = function.attributes();
        function.setAttributes(list.withFunction(protect(list.function(), on)));
      }
    }
    IrContext context = module.context();
    List<MdNode> flags = module.namedMetadata().getOrDefault(ModuleFlags.NAME, List.of());
    for (int i = 0; i < flags.size(); i++) {
      String key = flags.get(i).operandCount() == 3 ? flags.get(i).string(1) : null;
      if (key != null && on.contains(key)) {
        Metadata copied = ModuleFlags.integer(context, 32, COPIED);
        flags.set(i, ModuleFlags.flag(context, ModuleFlags.MIN, key, copied));
      }
    }
  }

  private static AttributeSet protect(AttributeSet own, Set<String> on) {
    AttributeSet set = own;
    Attribute signing = set.find(SIGN);
    if (signing != null && signing.value().equals("none")) {
      set = set.without(SIGN).without(SIGN + "-key");
    } else if (on.contains(SIGN)) {
      Attribute scope = Attribute.string(SIGN, on.contains(SIGN + "-all") ? "all" : "non-leaf");
      Attribute key =
          Attribute.string(SIGN + "-key", on.contains(SIGN + "-with-bkey") ? "b_key" : "a_key");
      set = AttributeSet.of(scope, key).with(set);
    }
    for (String key : SWITCHES) {
      Attribute old = set.find(key);
      boolean enabled = old == null ? on.contains(key) : !old.value().equals("false");
      set = enabled ? set.with(Attribute.string(key, "")) : set.without(key);
    }
    return set;
  }
}
