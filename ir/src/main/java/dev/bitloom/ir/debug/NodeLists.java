package dev.bitloom.ir.debug;

import dev.bitloom.ir.MdNode;

/** Lists that grow in place, so that debug info is complete after every call of its builder. */
final class NodeLists {
  private NodeLists() {}

  /** Adds to the list in a field of a distinct node. */
  static void append(MdNode owner, String field, MdNode element) {
    MdNode list = owner.node(field);
    if (list == null || !list.isDistinct()) {
      // A uniqued list would leave each of its earlier states in the context for good.
      list =
          list == null
              ? MdNode.distinctTuple(owner.context())
              : MdNode.distinctTuple(owner.context(), list.operands());
      owner.setOperand(field, list);
    }
    list.addOperand(element);
  }
}
