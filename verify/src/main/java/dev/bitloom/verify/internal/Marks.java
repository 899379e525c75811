package dev.bitloom.verify.internal;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Internals;
import java.util.Arrays;

/** Remembers which types, constants and nodes have been checked, and nodes in which roles. */
final class Marks {
  // The roles of a node, as bits.
  static final int WALKED = 1;
  static final int TBAA_TAG = 1 << 1;
  static final int SCOPE_LIST = 1 << 2;
  static final int ACCESS_GROUPS = 1 << 3;

  /** This bit and those above it are for lists in debug info, one for each sort of list. */
  static final int FIRST_LIST = 1 << 4;

  private boolean[] types;
  private boolean[] constants;
  private int[] nodes;

  Marks(IrContext context) {
    this(
        new boolean[Internals.ir().typeIdLimit(context)],
        new boolean[Internals.ir().constantIdLimit(context)],
        new int[Internals.ir().metadataIdLimit(context)]);
  }

  private Marks(boolean[] types, boolean[] constants, int[] nodes) {
    this.types = types;
    this.constants = constants;
    this.nodes = nodes;
  }

  Marks copy() {
    return new Marks(types.clone(), constants.clone(), nodes.clone());
  }

  /** Marks a type, and says whether it was new. */
  boolean add(Type type) {
    return !has(types, type.id()) && addType(type.id());
  }

  boolean add(Constant constant) {
    return !has(constants, constant.id()) && addConstant(constant.id());
  }

  private static boolean has(boolean[] marks, int id) {
    return id < marks.length && marks[id];
  }

  private boolean addType(int id) {
    types = marked(types, id);
    return true;
  }

  private boolean addConstant(int id) {
    constants = marked(constants, id);
    return true;
  }

  private static boolean[] marked(boolean[] marks, int id) {
    boolean[] enough = id < marks.length ? marks : Arrays.copyOf(marks, 2 * id + 1);
    enough[id] = true;
    return enough;
  }

  boolean add(MdNode node, int role) {
    int id = node.id();
    if (id >= nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * id + 1);
    }
    int roles = nodes[id];
    nodes[id] = roles | role;
    return (roles & role) == 0;
  }
}
