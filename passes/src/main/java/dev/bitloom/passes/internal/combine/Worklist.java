package dev.bitloom.passes.internal.combine;

import dev.bitloom.ir.Instruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instructions left to visit, each at most once. Those added while a fold runs are taken next,
 * in the order of their adding, so that operands come before their users.
 */
public final class Worklist {
  private Instruction[] stack = new Instruction[64];
  private int size;
  private boolean[] queued;
  private final List<Instruction> added = new ArrayList<>();

  Worklist(int idLimit) {
    queued = new boolean[idLimit + 16];
  }

  /** Schedules a visit for after the current one. */
  void add(Instruction instruction) {
    added.add(instruction);
  }

  /** Schedules a visit ahead of all that {@link #push} has scheduled so far. */
  public void push(Instruction instruction) {
    int id = instruction.id();
    if (id >= queued.length) {
      queued = Arrays.copyOf(queued, id * 2);
    }
    if (!queued[id]) {
      queued[id] = true;
      if (size == stack.length) {
        stack = Arrays.copyOf(stack, size * 2);
      }
      stack[size++] = instruction;
    }
  }

  /** The next instruction that is still in the function; null when there is none. */
  public @Nullable Instruction pop() {
    while (!added.isEmpty()) {
      push(added.remove(added.size() - 1));
    }
    while (size > 0) {
      Instruction instruction = stack[--size];
      queued[instruction.id()] = false;
      if (instruction.isAttached()) {
        return instruction;
      }
    }
    return null;
  }
}
