package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.FoldTable.Entry;
import dev.bitloom.passes.internal.combine.FoldTable.Stage;
import dev.bitloom.passes.internal.combine.Traits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folds that are worth trying on instructions of one kind with the same {@link Traits}. */
final class FoldCandidates {
  private static final int SLOT_BITS = 14;

  /** Real code has a few hundred combinations. A race only makes an folds twice. */
  private static final @Nullable FoldCandidates[] RECENT = new FoldCandidates[1 << SLOT_BITS];

  final long traits;
  private final Opcode opcode;
  private final Intrinsic intrinsic;
  final Entry[] simplify;
  final Entry[] early;
  final Entry[] late;

  private FoldCandidates(Opcode opcode, Intrinsic intrinsic, long traits) {
    this.opcode = opcode;
    this.intrinsic = intrinsic;
    this.traits = traits;
    simplify = select(Stage.SIMPLIFY);
    early = select(Stage.EARLY);
    late = select(Stage.LATE);
  }

  static FoldCandidates of(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    Intrinsic intrinsic = Intrinsic.of(instruction);
    long traits = Traits.of(instruction, intrinsic);
    int slot =
        (int)
            ((traits << 20 | opcode.ordinal() << 12 | intrinsic.ordinal()) * 0x9E37_79B9_7F4A_7C15L
                >>> -SLOT_BITS);
    FoldCandidates folds = RECENT[slot];
    if (folds == null
        || folds.traits != traits
        || folds.opcode != opcode
        || folds.intrinsic != intrinsic) {
      folds = new FoldCandidates(opcode, intrinsic, traits);
      RECENT[slot] = folds;
    }
    return folds;
  }

  private Entry[] select(Stage stage) {
    List<Entry> chosen = new ArrayList<>();
    // An intrinsic's own folds are for calls, and not for invokes.
    Entry[] own = Folds.TABLE.of(stage, opcode == Opcode.CALL ? intrinsic : Intrinsic.NONE);
    for (Entry[] entries : new Entry[][] {own, Folds.TABLE.of(stage, opcode)}) {
      for (Entry entry : entries) {
        if (entry.suits(traits) || Traits.AUDIT) {
          chosen.add(entry);
        }
      }
    }
    return chosen.toArray(new Entry[0]);
  }
}
