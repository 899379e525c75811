package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Release;
import java.util.Arrays;

/** Prints a function's blocks, each with the comment that lists its predecessors. */
final class BodyPrinter {
  private static final int COMMENT_COLUMN = 50;

  private final boolean numberedLabels;
  private final TextSink out;
  private final ValuePrinter values;
  private final InstructionPrinter instructions;

  // The edges into each block, as linked lists that start at the last edge in the function. That
  // is LLVM's order after reading, and it needs no use-lists. Edges count from 1.
  private int[] lastEdgeInto = {};
  private int[] earlierEdge = new int[16];
  private BasicBlock[] edgeSource = new BasicBlock[16];

  BodyPrinter(Release release, TextSink out, ValuePrinter values, InstructionPrinter instructions) {
    this.numberedLabels = SyntaxVariant.NUMBERED_LABELS.isIn(release);
    this.out = out;
    this.values = values;
    this.instructions = instructions;
  }

  void print(IrFunction function) {
    findEdges(function);
    out.put(" {");
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      heading(block);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (DebugRecord record = at.firstDebugRecord(); record != null; record = record.next()) {
          out.put("    ");
          values.metadata.record(record);
          out.put('\n');
        }
        out.put(' ').put(' ');
        instructions.print(at);
        out.put('\n');
      }
    }
    out.put('}');
  }

  private void findEdges(IrFunction function) {
    lastEdgeInto = new int[function.blockIdLimit()];
    int edge = 0;
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      Instruction last = block.last();
      for (int i = 0; last != null && i < last.successorCount(); i++) {
        BasicBlock target = last.successor(i);
        if (!target.isAttached() || target.function() != function) {
          continue;
        }
        if (++edge == earlierEdge.length) {
          earlierEdge = Arrays.copyOf(earlierEdge, 2 * edge);
          edgeSource = Arrays.copyOf(edgeSource, 2 * edge);
        }
        earlierEdge[edge] = lastEdgeInto[target.id()];
        edgeSource[edge] = block;
        lastEdgeInto[target.id()] = edge;
      }
    }
  }

  private void heading(BasicBlock block) {
    boolean isEntry = block.previous() == null;
    boolean isNamed = !block.name().isEmpty();
    int edge = lastEdgeInto[block.id()];
    long lineStart = out.position();
    if (isNamed || (numberedLabels ? !isEntry : edge != 0 || block.isAddressTaken())) {
      out.put(isNamed || numberedLabels ? "\n" : "\n; <label>:");
      values.localName(block).put(':');
      lineStart++;
    }
    if (!isEntry) {
      out.spaces((int) Math.max(1, COMMENT_COLUMN - (out.position() - lineStart)));
      out.put(edge == 0 ? "; No predecessors!" : "; preds = ");
      for (int i = 0; edge != 0; edge = earlierEdge[edge]) {
        out.comma(i++);
        values.bare(edgeSource[edge]);
      }
    }
    out.put('\n');
  }
}
