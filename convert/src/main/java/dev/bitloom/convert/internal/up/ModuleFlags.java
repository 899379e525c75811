package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.ValueMetadata;
import org.jspecify.annotations.Nullable;

/** Reads and edits a module's flags, each a behaviour, a key and a value. */
final class ModuleFlags {
  static final String NAME = "llvm.module.flags";
  static final int ERROR = 1;
  static final int OVERRIDE = 4;
  static final int MAX = 7;
  static final int MIN = 8;

  private ModuleFlags() {}

  static MdNode flag(IrContext context, int behaviour, String key, @Nullable Metadata value) {
    return MdNode.tuple(context, integer(context, 32, behaviour), MdString.of(context, key), value);
  }

  static Metadata integer(IrContext context, int width, long value) {
    return ValueMetadata.of(IntConstant.of(context.intType(width), value));
  }

  static void add(IrModule module, int behaviour, String key, Metadata value) {
    module.declareNamedMetadata(NAME).add(flag(module.context(), behaviour, key, value));
  }

  /** The integer that a flag holds, or -1. */
  static long value(IrModule module, String key) {
    return module.moduleFlag(key) instanceof ValueMetadata wrapped
            && wrapped.value() instanceof IntConstant integer
        ? integer.longValue()
        : -1;
  }
}
