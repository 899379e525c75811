package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.up.ModuleFlags;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Feature;
import java.util.List;

/**
 * Gives each module flag the key, value and behaviour that older front ends gave it, so that their
 * modules link.
 */
final class ModuleFlagLowering {
  private static final int WARNING = 2;
  private static final ReleaseRange LEAST_SMALL_DATA = ReleaseRange.since(17);

  private final Lowering lowering;

  private ModuleFlagLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    List<MdNode> flags = lowering.module.namedMetadata().get(ModuleFlags.NAME);
    if (flags != null) {
      flags.replaceAll(new ModuleFlagLowering(lowering)::lower);
    }
  }

  private MdNode lower(MdNode flag) {
    String key = flag.string(1);
    if (key == null || !(flag.constant(0) instanceof IntConstant behaviour)) {
      return flag;
    }
    Metadata value =
        flag.constant(2) instanceof IntConstant number
                && value(key, number.longValue()) != number.longValue()
            ? ValueMetadata.of(Constants.integer(number.type(), value(key, number.longValue())))
            : flag.operand(2);
    boolean isRenamed =
        key.equals("amdhsa_code_object_version") && lowering.crosses(ModuleFlags.HSA_VERSION);
    int given = (int) behaviour.longValue();
    if (!isRenamed && value == flag.operand(2) && behaviour(key, given) == given) {
      return flag;
    }
    lowering.count(
        key.equals("Dwarf Version") && value != flag.operand(2)
            ? Downgrade.DWARF_5
            : Downgrade.MODULE_FLAG);
    return ModuleFlags.flag(
        lowering.context,
        behaviour(key, given),
        isRenamed ? "amdgpu_code_object_version" : key,
        value);
  }

  private int behaviour(String key, int given) {
    if (given == ModuleFlags.MAX) {
      return key.equals("Dwarf Version")
              && lowering.crosses(Feature.GREATEST_DWARF_VERSION.releases())
          ? WARNING
          : given;
    } else if (given != ModuleFlags.MIN) {
      return given;
    } else if (key.equals("PIC Level")) {
      return lowering.lacks(ModuleFlags.LEAST_PIC_LEVEL) ? ModuleFlags.MAX : given;
    }
    return lowering.lacks(Feature.MODULE_FLAG_MIN)
            || (key.equals("SmallDataLimit") && lowering.crosses(LEAST_SMALL_DATA))
        ? ModuleFlags.ERROR
        : given;
  }

  private long value(String key, long given) {
    if (key.equals("Dwarf Version") && given >= 5 && lowering.crosses(Downgrade.DWARF_5)) {
      return 4;
    } else if (key.equals("frame-pointer")) {
      // From 1: not in leaves, everywhere, reserved, not in leaves and not reserved there.
      return given == 4 && lowering.lacks(AttributeLowering.UNRESERVED_FRAME_POINTER)
          ? 1
          : given == 3 && lowering.lacks(AttributeLowering.RESERVED_FRAME_POINTER) ? 2 : given;
    }
    // 2 says that the functions' attributes have taken over from the flag.
    boolean isBranchProtection =
        key.matches("branch-(target|protection)-.*|sign-return-address.*|guarded-control-stack");
    return isBranchProtection && given == 2 ? 1 : given;
  }
}
