package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The facts found so far in an unchanged function. Many folds ask about the same operands, and each
 * search is a tree, whose branches were searched for the instructions before.
 *
 * <p>Most values are made of nothing that a branch or an assumption tests. Their facts are found
 * once, and serve every context. The others hold at the instruction in focus, and are kept while
 * that moves forward in one block.
 */
final class FactCache {
  /** What is asked of a value. */
  static final int BITS = 0;

  static final int RANGE = 1;
  static final int CLASSES = 2;
  static final int RELATIONS = 3;
  private static final int QUESTIONS = 4;

  // A stamp is the round, plus this bit for a fact that holds everywhere, plus the depth.
  private static final int DEPTHS = 8;
  private static final int EVERYWHERE = DEPTHS;
  private static final int ROUND = 2 * DEPTHS;

  private final IrFunction function;
  private @Nullable Instruction focus;

  private int round = ROUND;

  /** The round in which the function last changed. */
  private int firstRound = ROUND;

  /** How often an answer has depended on the focus. */
  private int reliances;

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
      leaveBlock();
    }
    focus = next;
  }

  /** Forgets what holds only at the focus. */
  void leaveBlock() {
    round += ROUND;
    if (round < 0) {
      round = ROUND;
      firstRound = ROUND;
      Arrays.fill(stamps, 0);
    }
  }

  void forget() {
    leaveBlock();
    firstRound = round;
  }

  /** Says that the searches under way might find something else in another context. */
  void relyOn(@Nullable Instruction context) {
    reliances += context == focus ? 1 : 0;
  }

  /** What a search takes before it starts, and gives to {@link #put}. */
  int mark() {
    return reliances;
  }

  /** The answer of a search that could go at least as far as one from this depth; else null. */
  @Nullable Object get(int question, Value value, @Nullable Instruction context, int depth) {
    int slot = value.id() * QUESTIONS + question;
    if (!(value instanceof LocalValue) || slot < 0 || slot >= stamps.length) {
      return null;
    }
    int stamp = stamps[slot];
    if (stamp < firstRound || stamp % DEPTHS > depth) {
      return null;
    }
    if ((stamp & EVERYWHERE) == 0) {
      if (stamp < round || context != focus) {
        return null;
      }
      reliances++;
    }
    return answers[slot];
  }

  /** Remembers an answer if it is for the instruction in focus, and returns it. */
  <T> T put(
      int question, Value value, @Nullable Instruction context, int depth, int mark, T answer) {
    int slot = value.id() * QUESTIONS + question;
    if (context == focus
        && context != null
        && value instanceof LocalValue
        && slot >= 0
        && depth < DEPTHS) {
      if (slot >= stamps.length) {
        int size = Math.max(slot + 1, function.valueIdLimit() * QUESTIONS);
        stamps = Arrays.copyOf(stamps, size + size / 4);
        answers = Arrays.copyOf(answers, stamps.length);
      }
      // Folds ask both from the root and from one step below it; one search serves for both.
      stamps[slot] = round + (mark == reliances ? EVERYWHERE : 0) + (depth == 1 ? 0 : depth);
      answers[slot] = answer;
    }
    return answer;
  }
}
