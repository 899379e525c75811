package dev.bitloom.link.internal.summary;

import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the globals behind a value's operands, going through each operand once. */
final class ReferenceWalk {
  private final Set<Value> seenConstants = new HashSet<>();
  private final boolean[] seenInstructions;
  private final List<Value> pending = new ArrayList<>();
  boolean metBlockAddress;

  /** For the values of a function with ids below a limit, or with 0 for constants alone. */
  ReferenceWalk(int idLimit) {
    seenInstructions = new boolean[idLimit];
  }

  /** Keeps walks out of an instruction, and returns whether they could still enter it. */
  boolean close(Instruction instruction) {
    boolean open = !seenInstructions[instruction.id()];
    seenInstructions[instruction.id()] = true;
    return open;
  }

  /** Adds a value that is a global, or else the globals in it. */
  void add(@Nullable Value value, Set<GlobalValue> found) {
    if (value != null) {
      meet(value, found);
      drain(found);
    }
  }

  /** Adds the globals among an instruction's operands, even if it was closed. */
  void addOperands(Instruction user, Set<GlobalValue> found) {
    pending.add(user);
    drain(found);
  }

  private void drain(Set<GlobalValue> found) {
    while (!pending.isEmpty()) {
      Value user = pending.remove(pending.size() - 1);
      int callee =
          user instanceof Call call && call.callee() instanceof GlobalValue
              ? call.calleeIndex()
              : -1;
      for (int i = 0; i < user.operandCount(); i++) {
        if (i != callee) {
          meet(user.operand(i), found);
        }
      }
    }
  }

  private void meet(Value value, Set<GlobalValue> found) {
    if (value instanceof GlobalValue global) {
      found.add(global);
    } else if (value instanceof BlockAddress) {
      metBlockAddress = true;
    } else if (value instanceof Instruction instruction
        ? close(instruction)
        : value instanceof Constant && value.operandCount() > 0 && seenConstants.add(value)) {
      pending.add(value);
    }
  }
}
