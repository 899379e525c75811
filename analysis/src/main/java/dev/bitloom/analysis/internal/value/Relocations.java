package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a garbage collector's {@code gc.relocate} stands for. */
public final class Relocations {
  private Relocations() {}

  /** The pointer as it was before the statepoint; null if that is not in view. */
  public static @Nullable Value original(Call relocation) {
    Value token = relocation.argument(0);
    if (token instanceof Instruction pad && pad.opcode() == Opcode.LANDINGPAD) {
      BasicBlock invoking = pad.block().singlePredecessor();
      token = invoking == null ? pad : invoking.terminator();
    }
    if (!(token instanceof Call statepoint)) {
      return null;
    }
    List<Value> live = List.of(statepoint.arguments());
    for (OperandBundle bundle : statepoint.bundles()) {
      live = bundle.tag().equals("gc-live") ? bundle.inputs() : live;
    }
    int index = Immediates.smallInt(relocation.argument(2));
    return index >= 0 && index < live.size() ? live.get(index) : null;
  }
}
