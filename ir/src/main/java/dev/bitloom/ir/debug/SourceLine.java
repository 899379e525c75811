package dev.bitloom.ir.debug;

import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.NodeKind;

/**
 * Where something is declared.
 *
 * @param file the file
 * @param number the line in it
 */
public record SourceLine(SourceFile file, int number) {
  /** Starts a node for what is declared here. */
  NodeBuilder declare(IrContext context, NodeKind kind, String name) {
    return new NodeBuilder(context, kind)
        .setString("name", name)
        .set("file", file.node(context))
        .set("line", number);
  }
}
