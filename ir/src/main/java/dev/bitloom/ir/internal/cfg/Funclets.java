package dev.bitloom.ir.internal.cfg;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which of a function's catch and cleanup handlers each block is part of. */
public final class Funclets {
  /** For each block, the pad that opens its funclet, or null outside any. */
  private final Map<BasicBlock, @Nullable Instruction> pads = new HashMap<>();

  public Funclets(IrFunction function) {
    Deque<BasicBlock> pending = new ArrayDeque<>(List.of(function.entryBlock()));
    pads.put(function.entryBlock(), null);
    for (BasicBlock block; (block = pending.poll()) != null; ) {
      Instruction exit = block.terminator();
      // A catchret leaves for the funclet around its pad's catchswitch.
      Value around =
          exit.opcode() == Opcode.CATCHRET
              ? exit.operand(0).operand(0).operand(0)
              : pads.get(block);
      for (int i = 0; i < exit.successorCount(); i++) {
        BasicBlock next = exit.successor(i);
        if (!pads.containsKey(next)) {
          Instruction first = next.firstNonPhi();
          boolean opens = first.opcode() == Opcode.CATCHPAD || first.opcode() == Opcode.CLEANUPPAD;
          pads.put(next, opens ? first : around instanceof Instruction pad ? pad : null);
          pending.add(next);
        }
      }
    }
    for (BasicBlock block : function) {
      pads.putIfAbsent(block, null);
    }
  }

  /** Whether the block was in the function when this was worked out. */
  public boolean knows(BasicBlock block) {
    return pads.containsKey(block);
  }

  /** The {@code funclet} bundle that a call in a block must have, if any. */
  public List<OperandBundle> bundlesIn(BasicBlock block) {
    Instruction pad = pads.get(block);
    return pad == null ? List.of() : List.of(new OperandBundle("funclet", List.of(pad)));
  }
}
