package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.ValueMetadata;
import org.jspecify.annotations.Nullable;

/** Reads and edits a module's flags, each a behaviour, a key and a value. */
public final class ModuleFlags {
  public static final String NAME = "llvm.module.flags";
  public static final int ERROR = 1;
  public static final int OVERRIDE = 4;
  public static final int MAX = 7;
  public static final int MIN = 8;

  public static final ReleaseRange LEAST_PIC_LEVEL = ReleaseRange.since(16);
  public static final ReleaseRange HSA_VERSION = ReleaseRange.since(19);

  private ModuleFlags() {}

  public static MdNode flag(
      IrContext context, int behaviour, String key, @Nullable Metadata value) {
    return MdNode.tuple(context, integer(context, 32, behaviour), MdString.of(context, key), value);
  }

  public static Metadata integer(IrContext context, int width, long value) {
    return ValueMetadata.of(IntConstant.of(context.intType(width), value));
  }

  public static void add(IrModule module, int behaviour, String key, Metadata value) {
    module.declareNamedMetadata(NAME).add(flag(module.context(), behaviour, key, value));
  }

  /** The integer that a flag holds, or -1. */
  public static long value(IrModule module, String key) {
    return module.moduleFlag(key) instanceof ValueMetadata wrapped
            && wrapped.value() instanceof IntConstant integer
        ? integer.longValue()
        : -1;
  }
}
