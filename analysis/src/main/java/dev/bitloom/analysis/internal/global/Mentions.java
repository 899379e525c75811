package dev.bitloom.analysis.internal.global;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the globals in constants, and remembers the answers. For one thread. */
public final class Mentions {
  private final Map<Constant, List<GlobalValue>> known = new HashMap<>();

  /** Each once, in order. The address of a block mentions its function. */
  public List<GlobalValue> in(Constant constant) {
    if (constant instanceof GlobalValue global) {
      return List.of(global);
    }
    if (constant instanceof BlockAddress label) {
      return List.of(label.function());
    }
    if (constant.operandCount() == 0) {
      return List.of();
    }
    List<GlobalValue> found = known.get(constant);
    if (found == null) {
      Set<GlobalValue> all = new LinkedHashSet<>();
      for (int i = 0; i < constant.operandCount(); i++) {
        all.addAll(in(constant.constantOperand(i)));
      }
      found = List.copyOf(all);
      known.put(constant, found);
    }
    return found;
  }

  /** The globals in a function's instructions, once for each operand that has them. */
  public List<GlobalValue> inBody(IrFunction function) {
    List<GlobalValue> found = new ArrayList<>();
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof GlobalValue global) {
            found.add(global);
          } else if (at.operand(i) instanceof Constant constant) {
            found.addAll(in(constant));
          }
        }
      }
    }
    return found;
  }
}
