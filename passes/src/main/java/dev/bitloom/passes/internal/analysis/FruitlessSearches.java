package dev.bitloom.passes.internal.analysis;

import dev.bitloom.ir.Instruction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of which no bit turned out to be known. Many folds ask about the same operands,
 * and each search is a tree. Only ignorance is remembered, so a stale entry can lose a fact but
 * never invent one.
 */
final class FruitlessSearches {
  private @Nullable Instruction context;
  private boolean wasUnconditional;
  private long edits;

  /** Entries of other rounds are forgotten. */
  private int round = 1;

  private int[] rounds = {};
  private byte[] depths = {};

  /** Keeps what was found if the function is as it was, and no condition sets the places apart. */
  void moveTo(Instruction context, boolean isUnconditional, long edits) {
    if (edits != this.edits || !isUnconditional || !wasUnconditional) {
      round++;
    }
    this.context = context;
    this.wasUnconditional = isUnconditional;
    this.edits = edits;
  }

  /** Whether a search that could go at least as far as one from this depth found nothing. */
  boolean contains(Instruction value, @Nullable Instruction context, int depth) {
    return applies(value, context)
        && value.id() < rounds.length
        && rounds[value.id()] == round
        && depths[value.id()] <= depth;
  }

  void add(Instruction value, @Nullable Instruction context, int depth) {
    if (!applies(value, context)) {
      return;
    }
    int id = value.id();
    if (id >= rounds.length) {
      rounds = Arrays.copyOf(rounds, 2 * id + 16);
      depths = Arrays.copyOf(depths, rounds.length);
    }
    rounds[id] = round;
    depths[id] = (byte) depth;
  }

  private boolean applies(Instruction value, @Nullable Instruction context) {
    return context != null && context == this.context && value.isAttached();
  }
}
