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

  public static final class Entry {
    public final RuleInfo info;
    public final Fold<Instruction> fold;

    /** The instruction must have one of the traits in each. */
    private long someTrait = Traits.ANY;

    private long anotherTrait = Traits.ANY;

    Entry(RuleInfo info, Fold<Instruction> fold) {
      this.info = info;
      this.fold = fold;
    }

    public boolean suits(long traits) {
      return (traits & someTrait) != 0 && (traits & anotherTrait) != 0;
    }
  }

  private static final Entry[] NONE = {};
  private static final int OPCODES = Opcode.values().length;

  private final Entry[][][] entries =
      new Entry[Stage.values().length][OPCODES + Intrinsic.values().length][];
  private final List<Entry> all = new ArrayList<>();
  private String file = "";

  public FoldTable() {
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

  /** Says that the fold just added can only succeed on an instruction with one of these traits. */
  public FoldTable needs(long traits) {
    return needs(traits, Traits.ANY);
  }

  /** The same for a fold that needs one trait of each set. */
  public FoldTable needs(long traits, long otherTraits) {
    Entry last = all.get(all.size() - 1);
    last.someTrait = traits;
    last.anotherTrait = otherTraits;
    return this;
  }

  public Entry[] of(Stage stage, Opcode opcode) {
    return entries[stage.ordinal()][opcode.ordinal()];
  }

  public Entry[] of(Stage stage, Intrinsic intrinsic) {
    return entries[stage.ordinal()][OPCODES + intrinsic.ordinal()];
  }

  public List<RuleInfo> all() {
    return all.stream().map(entry -> entry.info).toList();
  }
}
