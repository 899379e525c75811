package dev.bitloom.passes.internal.memory;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.passes.internal.manager.FunctionContext;
import org.jspecify.annotations.Nullable;

/** Makes a constant that is stored over part of another a part of that one. */
final class ConstantStores {
  private static final int REACH = 8;

  private ConstantStores() {}

  static boolean mergeIntoEarlier(MemoryAccess store, FunctionContext context) {
    ApInt part = wholeBytesStoredBy(store);
    if (part == null) {
      return false;
    }
    Location location = Location.untagged(store.pointer(), part.width() / Byte.SIZE);
    Instruction at = store.previous();
    for (int steps = 0; at != null && steps < REACH; steps++, at = at.previous()) {
      ApInt whole = wholeBytesStoredBy(at);
      long offset =
          whole == null
              ? AliasAnalysis.UNKNOWN
              : context.aliases().distance(at.operand(1), store.pointer());
      if (whole != null && offset >= 0 && offset <= (whole.width() - part.width()) / Byte.SIZE) {
        int shift = (int) offset * Byte.SIZE;
        shift = context.layout().isBigEndian() ? whole.width() - part.width() - shift : shift;
        ApInt mask = ApInt.lowBits(whole.width(), part.width()).shl(shift);
        ApInt merged = whole.andNot(mask).or(part.zext(whole.width()).shl(shift));
        at.setOperand(0, IntConstant.of(store.context(), merged));
        // Neither store's type tags and scopes speak for both.
        at.setAttachments(at.attachments().only(MetadataKinds.ASSIGN_ID));
        store.erase();
        return true;
      }
      if (!Effects.alwaysContinues(at) || context.aliases().mayAccess(at, location, null)) {
        return false;
      }
    }
    return false;
  }

  private static @Nullable ApInt wholeBytesStoredBy(Instruction instruction) {
    return instruction instanceof MemoryAccess store
            && store.opcode() == Opcode.STORE
            && store.isSimple()
            && store.operand(0) instanceof IntConstant number
            && number.value().width() % Byte.SIZE == 0
        ? number.value()
        : null;
  }
}
