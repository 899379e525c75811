package dev.bitloom.passes.internal.combine;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.FoldTable.Entry;
import dev.bitloom.passes.internal.combine.FoldTable.Stage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folds that are worth trying on instructions of one kind with the same {@link Clues}. */
final class Agenda {
  private static final int SLOT_BITS = 14;

  /** Real code has a few hundred combinations. A race only makes an agenda twice. */
  private static final @Nullable Agenda[] RECENT = new Agenda[1 << SLOT_BITS];

  final long clues;
  private final Opcode opcode;
  private final Intrinsic intrinsic;
  final Entry[] simplify;
  final Entry[] early;
  final Entry[] late;

  private Agenda(Opcode opcode, Intrinsic intrinsic, long clues) {
    this.opcode = opcode;
    this.intrinsic = intrinsic;
    this.clues = clues;
    simplify = select(Stage.SIMPLIFY);
    early = select(Stage.EARLY);
    late = select(Stage.LATE);
  }

  static Agenda of(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    Intrinsic intrinsic = Intrinsic.of(instruction);
    long clues = Clues.of(instruction, intrinsic);
    int slot =
        (int)
            ((clues << 20 | opcode.ordinal() << 12 | intrinsic.ordinal()) * 0x9E37_79B9_7F4A_7C15L
                >>> -SLOT_BITS);
    Agenda agenda = RECENT[slot];
    if (agenda == null
        || agenda.clues != clues
        || agenda.opcode != opcode
        || agenda.intrinsic != intrinsic) {
      agenda = new Agenda(opcode, intrinsic, clues);
      RECENT[slot] = agenda;
    }
    return agenda;
  }

  private Entry[] select(Stage stage) {
    List<Entry> chosen = new ArrayList<>();
    // An intrinsic's own folds are for calls, and not for invokes.
    Entry[] own = Folds.TABLE.of(stage, opcode == Opcode.CALL ? intrinsic : Intrinsic.NONE);
    for (Entry[] entries : new Entry[][] {own, Folds.TABLE.of(stage, opcode)}) {
      for (Entry entry : entries) {
        if (entry.suits(clues) || Clues.AUDIT) {
          chosen.add(entry);
        }
      }
    }
    return chosen.toArray(new Entry[0]);
  }
}
