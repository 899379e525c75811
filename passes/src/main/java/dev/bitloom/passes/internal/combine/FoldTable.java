package dev.bitloom.passes.internal.combine;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The folds in plain Java, by the opcode or intrinsic that they start from, in order of priority.
 */
public final class FoldTable {
  /** When a fold is tried. */
  public enum Stage {
    /** First, and by {@code instsimplify} too: these create and change no instruction. */
    SIMPLIFY,
    /** Before the rules that create instructions. */
    EARLY,
    /** After every rule. */
    LATE
  }

  static final class Entry {
    final RuleInfo info;
    final Fold<Instruction> fold;

    /** The instruction must have one of the clues in each. */
    private long someClue = Clues.ANY;

    private long anotherClue = Clues.ANY;

    Entry(RuleInfo info, Fold<Instruction> fold) {
      this.info = info;
      this.fold = fold;
    }

    boolean suits(long clues) {
      return (clues & someClue) != 0 && (clues & anotherClue) != 0;
    }
  }

  private static final Entry[] NONE = {};
  private static final int OPCODES = Opcode.values().length;

  private final Entry[][][] entries =
      new Entry[Stage.values().length][OPCODES + Intrinsic.values().length][];
  private final List<Entry> all = new ArrayList<>();
  private String file = "";

  FoldTable() {
    for (Entry[][] stage : entries) {
      Arrays.fill(stage, NONE);
    }
  }

  /** Says which class the folds that follow are written in. */
  public FoldTable in(Class<?> owner) {
    file = owner.getSimpleName() + ".java";
    return this;
  }

  /**
   * Adds a fold for some opcodes and intrinsics. One for {@code Opcode.CALL} is tried on every
   * call, after those for its intrinsic.
   */
  @SuppressWarnings("unchecked") // The roots decide the instruction's class.
  public <I extends Instruction> FoldTable add(
      Stage stage, String name, Fold<I> fold, Enum<?>... roots) {
    Entry entry = new Entry(new RuleInfo(name, file, 0), (Fold<Instruction>) fold);
    all.add(entry);
    Entry[][] rows = entries[stage.ordinal()];
    for (Enum<?> root : roots) {
      int row = root instanceof Intrinsic ? OPCODES + root.ordinal() : ((Opcode) root).ordinal();
      rows[row] = Arrays.copyOf(rows[row], rows[row].length + 1);
      rows[row][rows[row].length - 1] = entry;
    }
    return this;
  }

  /** Says that the fold just added can only succeed on an instruction with one of these clues. */
  public FoldTable needs(long clues) {
    return needs(clues, Clues.ANY);
  }

  /** The same for a fold that needs one clue of each set. */
  public FoldTable needs(long clues, long otherClues) {
    Entry last = all.get(all.size() - 1);
    last.someClue = clues;
    last.anotherClue = otherClues;
    return this;
  }

  Entry[] of(Stage stage, Opcode opcode) {
    return entries[stage.ordinal()][opcode.ordinal()];
  }

  Entry[] of(Stage stage, Intrinsic intrinsic) {
    return entries[stage.ordinal()][OPCODES + intrinsic.ordinal()];
  }

  List<RuleInfo> all() {
    return all.stream().map(entry -> entry.info).toList();
  }
}
