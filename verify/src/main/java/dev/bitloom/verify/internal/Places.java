package dev.bitloom.verify.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import org.jspecify.annotations.Nullable;

/** Puts the place of a fault into words. */
final class Places {
  /** A call or a tuple can be any length, and its start is enough to find it by. */
  private static final int LONGEST_TEXT = 240;

  private final IrPrinter printer;

  Places(IrPrinter printer) {
    this.printer = printer;
  }

  String describe(@Nullable GlobalValue owner, @Nullable Object subject) {
    String outer =
        owner == null
            ? ""
            : (owner instanceof IrFunction ? "function " : "global ") + printer.name(owner);
    return subject == null ? outer : outer + (outer.isEmpty() ? "" : ", ") + describe(subject);
  }

  private String describe(Object subject) {
    if (subject instanceof Instruction instruction) {
      return quote(printer.instruction(instruction));
    } else if (subject instanceof DebugRecord record) {
      return quote(printer.record(record));
    } else if (subject instanceof MdNode node) {
      return quote(printer.metadata(node));
    }
    return subject instanceof BasicBlock block
        ? "block " + printer.name(block)
        : subject.toString();
  }

  private static String quote(String text) {
    String line = String.join(" ", text.lines().map(String::strip).toList());
    return "`"
        + (line.length() > LONGEST_TEXT ? line.substring(0, LONGEST_TEXT) + "..." : line)
        + "`";
  }
}
