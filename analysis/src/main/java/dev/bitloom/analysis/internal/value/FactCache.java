package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The facts found at the instruction in focus. Many folds ask about the same operands, and each
 * search is a tree, whose branches were searched for the instructions just before.
 *
 * <p>What holds at an instruction holds for the rest of its block, so facts are kept while the
 * focus moves forward in one block and the function stays as it is.
 */
final class FactCache {
  /** What is asked of a value. */
  static final int BITS = 0;

  static final int RANGE = 1;
  static final int CLASSES = 2;
  static final int RELATIONS = 3;
  private static final int QUESTIONS = 4;

  private static final int DEPTHS = 8;

  private final IrFunction function;
  private @Nullable Instruction focus;

  /** Grows by {@link #DEPTHS} to forget everything. An entry's stamp is this plus its depth. */
  private int round = DEPTHS;

  private int[] stamps = {};
  private @Nullable Object[] answers = {};

  FactCache(IrFunction function) {
    this.function = function;
  }

  void moveTo(Instruction next) {
    if (focus == null
        || !focus.isAttached()
        || focus.block() != next.block()
        || !focus.comesBefore(next)) {
      forget();
    }
    focus = next;
  }

  void forget() {
    round += DEPTHS;
    if (round < 0) {
      round = DEPTHS;
      Arrays.fill(stamps, 0);
    }
  }

  /** The answer of a search that could go at least as far as one from this depth; else null. */
  @Nullable Object get(int question, Value value, @Nullable Instruction context, int depth) {
    int slot = slot(question, value, context);
    if (slot < 0 || slot >= stamps.length) {
      return null;
    }
    int searchedFrom = stamps[slot] - round;
    return searchedFrom >= 0 && searchedFrom <= depth ? answers[slot] : null;
  }

  /** Remembers an answer if it is for the instruction in focus, and returns it. */
  <T> T put(int question, Value value, @Nullable Instruction context, int depth, T answer) {
    int slot = slot(question, value, context);
    if (slot >= 0 && depth < DEPTHS) {
      if (slot >= stamps.length) {
        int size = Math.max(slot + 1, function.valueIdLimit() * QUESTIONS);
        stamps = Arrays.copyOf(stamps, size + size / 4);
        answers = Arrays.copyOf(answers, stamps.length);
      }
      // Folds ask both from the root and from one step below it; one search serves for both.
      stamps[slot] = round + (depth == 1 ? 0 : depth);
      answers[slot] = answer;
    }
    return answer;
  }

  private int slot(int question, Value value, @Nullable Instruction context) {
    return context == focus && context != null && value instanceof LocalValue
        ? value.id() * QUESTIONS + question
        : -1;
  }
}
