package dev.bitloom.link.internal;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds a module's debug types that have an identifier, which by the one-definition rule are the
 * same in every module.
 */
final class DebugTypes {
  private static final int FORWARD_DECLARATION = 1 << 2;

  private DebugTypes() {}

  static List<MdNode> identifiedIn(Unit unit) {
    List<MdNode> found = new ArrayList<>();
    ArrayDeque<MdNode> pending =
        new ArrayDeque<>(unit.module.namedMetadata().getOrDefault("llvm.dbg.cu", List.of()));
    if (pending.isEmpty()) {
      return found;
    }
    for (GlobalValue global : unit.module.globals()) {
      Symbol symbol = unit.symbols.get(global);
      MdNode own =
          symbol != null
                  && symbol.source == global
                  && symbol.isDefined
                  && global instanceof GlobalObject object
              ? object.attachments().get(MetadataKinds.DBG)
              : null;
      if (own != null) {
        pending.add(own);
      }
    }
    BitSet seen = new BitSet();
    for (MdNode node = pending.poll(); node != null; node = pending.poll()) {
      if (node.kind() == NodeKind.COMPOSITE_TYPE
          && node.string("identifier") != null
          && !isLocal(node)) {
        found.add(node);
      }
      for (int i = 0; i < node.operandCount(); i++) {
        if (node.operand(i) instanceof MdNode inner && !seen.get(inner.id())) {
          seen.set(inner.id());
          pending.add(inner);
        }
      }
    }
    return found;
  }

  /** A type inside a function belongs to that copy of the function. */
  private static boolean isLocal(MdNode type) {
    MdNode scope = type.node("scope");
    return scope != null
        && scope.kind() != NodeKind.NAMESPACE
        && scope.kind() != NodeKind.FILE
        && scope.kind() != NodeKind.COMPOSITE_TYPE
        && scope.kind() != NodeKind.MODULE;
  }

  static Object keyOf(MdNode type) {
    return List.of(requireNonNull(type.string("identifier")), type.number("tag"));
  }

  static boolean isDefinition(MdNode type) {
    return (type.number("flags") & FORWARD_DECLARATION) == 0;
  }
}
