package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.ValueMetadata;
import java.util.List;

/**
 * Type tags and scopes that are true of runnable code. Its objects are only ever addressed from a
 * multiple of 8, so a word in the low half of such a cell never overlaps one in a high half.
 */
final class AliasTags {
  private final IrContext context;
  private final Dice dice;
  private final MdNode character;
  private final MdNode cell;
  private final List<MdNode> halves;
  private final List<MdNode> scopes;

  AliasTags(IrContext context, Dice dice) {
    this.context = context;
    this.dice = dice;
    this.character = node(name("char"), node(name("types")), offset(0));
    this.halves =
        List.of(node(name("low"), character, offset(0)), node(name("high"), character, offset(0)));
    this.cell = node(name("cell"), halves.get(0), offset(0), halves.get(1), offset(4));
    MdNode domain = node(name("halves"));
    this.scopes = List.of(node(node(name("lows"), domain)), node(node(name("highs"), domain)));
  }

  /** Tags an access of {@code size} bytes at this offset from a multiple of 8. */
  void tag(MemoryAccess access, int offset, long size) {
    if (offset % 4 + size > 4) {
      access.attach(MetadataKinds.TBAA, node(character, character, offset(0)));
      return;
    }
    int half = offset / 4 % 2;
    MdNode type = halves.get(half);
    if (dice.flip()) {
      access.attach(
          MetadataKinds.TBAA,
          dice.flip() ? node(type, type, offset(0)) : node(cell, type, offset(4 * half)));
    }
    if (dice.flip()) {
      access.attach(MetadataKinds.ALIAS_SCOPE, scopes.get(half));
    }
    if (dice.flip()) {
      access.attach(MetadataKinds.NOALIAS, scopes.get(1 - half));
    }
  }

  private MdNode node(Metadata... operands) {
    return MdNode.tuple(context, operands);
  }

  private Metadata name(String text) {
    return MdString.of(context, text);
  }

  private Metadata offset(int bytes) {
    return ValueMetadata.of(IntConstant.of(context.intType(64), bytes));
  }
}
