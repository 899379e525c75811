package dev.bitloom.ir.debug;

import dev.bitloom.ir.MdNode;

/** A function as the source has it, and the outermost scope of its body. */
public final class DebugSubprogram extends DebugScope {
  private int parameterCount;

  DebugSubprogram(MdNode node, SourceFile file) {
    super(node, node, file);
  }

  /** The next parameter, in the order of the source. */
  public DebugVariable parameter(String name, int line, DebugType type) {
    DebugVariable parameter = local(name, line, type, parameterCount + 1);
    parameterCount++;
    return parameter;
  }
}
