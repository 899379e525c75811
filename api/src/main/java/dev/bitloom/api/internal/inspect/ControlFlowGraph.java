package dev.bitloom.api.internal.inspect;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.List;

/** Draws a function's blocks in Graphviz's language. */
public final class ControlFlowGraph {
  private ControlFlowGraph() {}

  /** The graph of a definition. */
  public static String of(IrFunction function) {
    IrPrinter printer = IrPrinter.of(function.module());
    String name = printer.name(function);
    List<BasicBlock> blocks = function.blocks();
    int[] numbers = new int[function.blockIdLimit()];
    StringBuilder graph = new StringBuilder("digraph cfg {\n");
    graph.append("  label=\"").append(escape(name)).append("\";\n  labelloc=t;\n");
    graph.append("  node [shape=box, fontname=monospace];\n");
    for (int i = 0; i < blocks.size(); i++) {
      numbers[blocks.get(i).id()] = i;
      graph
          .append("  b")
          .append(i)
          .append(" [label=\"")
          .append(label(blocks.get(i), printer))
          .append("\"];\n");
    }
    for (BasicBlock block : blocks) {
      Instruction last = block.last();
      for (int i = 0; last != null && i < last.successorCount(); i++) {
        graph.append("  b").append(numbers[block.id()]);
        graph.append(" -> b").append(numbers[last.successor(i).id()]);
        String label = edgeLabel(last, i);
        graph.append(label.isEmpty() ? ";\n" : " [label=\"" + label + "\"];\n");
      }
    }
    return graph.append("}\n").toString();
  }

  private static String label(BasicBlock block, IrPrinter printer) {
    StringBuilder lines = new StringBuilder(printer.name(block).substring(1)).append(":\n");
    for (Instruction instruction : block) {
      lines.append("  ").append(printer.instruction(instruction).stripLeading()).append('\n');
    }
    return escape(lines.toString()).replace("\n", "\\l");
  }

  private static String edgeLabel(Instruction terminator, int successor) {
    if (terminator.isConditionalBranch()) {
      return successor == 0 ? "true" : "false";
    }
    if (terminator.opcode() == Opcode.SWITCH) {
      return successor == 0 ? "default" : terminator.caseValue(successor - 1).value().toString();
    }
    return terminator.successor(successor) == terminator.unwindDestination() ? "unwind" : "";
  }

  /** Printed IR is ASCII. Graphviz gives meaning to backslashes, quotes and HTML entities in it. */
  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }
}
