package dev.bitloom.ir;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;

/** The list of a named metadata, which takes only its own module's nodes. */
final class NamedNodes extends AbstractList<MdNode> implements RandomAccess {
  private final IrContext context;
  private final List<MdNode> nodes = new ArrayList<>();

  NamedNodes(IrContext context) {
    this.context = context;
  }

  @Override
  public int size() {
    return nodes.size();
  }

  @Override
  public MdNode get(int index) {
    return nodes.get(index);
  }

  @Override
  public MdNode set(int index, MdNode node) {
    Ownership.require(context, node);
    return nodes.set(index, node);
  }

  @Override
  public void add(int index, MdNode node) {
    Ownership.require(context, node);
    nodes.add(index, node);
  }

  @Override
  public MdNode remove(int index) {
    return nodes.remove(index);
  }

  @Override
  public boolean removeIf(java.util.function.Predicate<? super MdNode> unwanted) {
    return nodes.removeIf(unwanted);
  }
}
