package dev.bitloom.ir.debug;

import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.NodeKind;

/** A subprogram, or a block in one. Its variables are visible at the locations inside it. */
public sealed class DebugScope permits DebugSubprogram {
  private static final int LAST_COLUMN = 0xffff;

  private final MdNode node;
  private final MdNode subprogram;
  private final SourceFile file;

  DebugScope(MdNode node, MdNode subprogram, SourceFile file) {
    this.node = node;
    this.subprogram = subprogram;
    this.file = file;
  }

  /** The scope's node. */
  public final MdNode node() {
    return node;
  }

  /**
   * A place in this scope, for {@link dev.bitloom.ir.IrBuilder#locatedAt}. A column past 65,535,
   * which LLVM cannot hold, becomes none.
   */
  public final MdNode location(int line, int column) {
    return inside(NodeKind.LOCATION).set("line", line).set("column", held(column)).uniqued();
  }

  /** A new lexical block inside this scope, which opens at this place. */
  public final DebugScope block(int line, int column) {
    MdNode block =
        inside(NodeKind.LEXICAL_BLOCK)
            .set("file", file.node(node.context()))
            .set("line", line)
            .set("column", line == 0 ? 0 : held(column))
            .distinct();
    return new DebugScope(block, subprogram, file);
  }

  /** This same scope, for code whose lines are in another file, such as an included one. */
  public final DebugScope inFile(SourceFile other) {
    MdNode view =
        inside(NodeKind.LEXICAL_BLOCK_FILE).set("file", other.node(node.context())).uniqued();
    return new DebugScope(view, subprogram, other);
  }

  /** A new local variable. A debugger shows it as optimized out until it is given a place. */
  public final DebugVariable variable(String name, int line, DebugType type) {
    return local(name, line, type, 0);
  }

  final DebugVariable local(String name, int line, DebugType type, int parameter) {
    // Distinct, since a language may declare one name twice in a line.
    MdNode variable =
        file.line(line)
            .declare(node.context(), NodeKind.LOCAL_VARIABLE, name)
            .set("scope", node)
            .set("type", type.node())
            .set("arg", parameter)
            .distinct();
    NodeLists.append(subprogram, "retainedNodes", variable);
    return new DebugVariable(variable, subprogram, location(line, 0));
  }

  private NodeBuilder inside(NodeKind kind) {
    return new NodeBuilder(node.context(), kind).set("scope", node);
  }

  private static int held(int column) {
    return column > LAST_COLUMN ? 0 : column;
  }
}
