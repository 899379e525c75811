package dev.bitloom.convert.internal.up;

import static dev.bitloom.convert.internal.up.ModuleFlags.ERROR;
import static dev.bitloom.convert.internal.up.ModuleFlags.MAX;
import static dev.bitloom.convert.internal.up.ModuleFlags.MIN;

import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.Feature;
import java.util.List;

/** The module flags whose key, value or way of merging changed. */
final class ModuleFlagUpgrade {
  private static final String COLLECTION = "Objective-C Garbage Collection";
  private static final String CLASS_PROPERTIES = "Objective-C Class Properties";
  private static final ReleaseRange SWIFT_FLAGS = ReleaseRange.since(11);

  private final IrModule module;
  private final IrContext context;
  private final Release release;

  /** The versions that Swift once packed into the upper bytes of the collection flag. */
  private long swiftVersions;

  private ModuleFlagUpgrade(IrModule module) {
    this.module = module;
    this.context = module.context();
    this.release = module.release();
  }

  static void run(IrModule module) {
    List<MdNode> flags = module.namedMetadata().get(ModuleFlags.NAME);
    if (flags != null) {
      ModuleFlagUpgrade upgrade = new ModuleFlagUpgrade(module);
      for (int i = 0; i < flags.size(); i++) {
        flags.set(i, upgrade.upgraded(flags.get(i)));
      }
      upgrade.addImpliedFlags();
    }
  }

  private MdNode upgraded(MdNode flag) {
    String key = flag.operandCount() == 3 ? flag.string(1) : null;
    if (key == null || !(flag.constant(0) instanceof IntConstant given)) {
      return flag;
    }
    int behaviour = given.value().limitedValue(Integer.MAX_VALUE);
    int merged = behaviour(key, behaviour);
    if (merged != behaviour) {
      return ModuleFlags.flag(context, merged, key, flag.operand(2));
    }
    String text = flag.string(2);
    if (key.equals("Objective-C Image Info Section") && text != null && text.contains(" ")) {
      return ModuleFlags.flag(context, behaviour, key, MdString.of(context, text.replace(" ", "")));
    }
    if (key.equals("amdgpu_code_object_version") && ModuleFlags.HSA_VERSION.contains(release)) {
      return ModuleFlags.flag(context, behaviour, "amdhsa_code_object_version", flag.operand(2));
    }
    if (key.equals(COLLECTION)
        && SWIFT_FLAGS.contains(release)
        && flag.constant(2) instanceof IntConstant packed
        && !packed.type().isInteger(8)) {
      swiftVersions = packed.longValue() >>> 8;
      return ModuleFlags.flag(
          context, ERROR, key, ModuleFlags.integer(context, 8, packed.longValue()));
    }
    return flag;
  }

  private int behaviour(String key, int old) {
    if (key.equals("PIC Level") && (old == ERROR || old == MAX)) {
      return ModuleFlags.LEAST_PIC_LEVEL.contains(release) ? MIN : MAX;
    } else if (old != ERROR) {
      return old;
    } else if (key.equals("branch-target-enforcement") || key.startsWith("sign-return-address")) {
      return Feature.MODULE_FLAG_MIN.isIn(release) ? MIN : old;
    }
    return key.equals("PIE Level") ? MAX : old;
  }

  private void addImpliedFlags() {
    if (module.moduleFlag("Objective-C Image Info Version") != null
        && module.moduleFlag(CLASS_PROPERTIES) == null) {
      ModuleFlags.add(
          module, ModuleFlags.OVERRIDE, CLASS_PROPERTIES, ModuleFlags.integer(context, 32, 0));
    }
    if (swiftVersions != 0) {
      addSwiftVersion("ABI", 32, swiftVersions);
      addSwiftVersion("Major", 8, swiftVersions >>> 16);
      addSwiftVersion("Minor", 8, swiftVersions >>> 8);
    }
  }

  private void addSwiftVersion(String part, int width, long bits) {
    Metadata version = ModuleFlags.integer(context, width, bits & 0xFF);
    ModuleFlags.add(module, ERROR, "Swift " + part + " Version", version);
  }
}
