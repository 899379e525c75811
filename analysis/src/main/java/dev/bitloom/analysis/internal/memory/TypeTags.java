package dev.bitloom.analysis.internal.memory;

import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.internal.NodeOperands;
import org.jspecify.annotations.Nullable;

/** What the {@code !tbaa} tags of two accesses say about them. */
final class TypeTags {
  /** A verified hierarchy has no cycle, but may be long. */
  private static final int MOST_STEPS = 64;

  private TypeTags() {}

  /** Whether a tag says that the memory never changes. */
  static boolean isImmutable(@Nullable MdNode tag) {
    return tag != null && isPath(tag) && tag.operandCount() > 3 && NodeOperands.number(tag, 3) != 0;
  }

  static boolean mayAlias(@Nullable MdNode first, @Nullable MdNode second) {
    if (first == null || second == null || first == second || !isPath(first) || !isPath(second)) {
      return true;
    }
    MdNode firstRoot = root(first.node(1));
    if (firstRoot == null || firstRoot != root(second.node(1))) {
      return true;
    }
    Boolean within = overlapsAsMember(first, second);
    within = within != null ? within : overlapsAsMember(second, first);
    return within != null && within;
  }

  /**
   * The form with a base type, an access type and an offset, whose types start with their names.
   */
  private static boolean isPath(MdNode tag) {
    MdNode base = tag.operandCount() < 3 ? null : tag.node(0);
    return base != null && tag.node(1) != null && (base.operandCount() < 3 || base.node(0) == null);
  }

  private static @Nullable MdNode root(@Nullable MdNode scalar) {
    MdNode type = scalar;
    for (int i = 0; type != null && i < MOST_STEPS; i++) {
      if (type.operandCount() < 2 || type.node(1) == null) {
        return type;
      }
      type = type.node(1);
    }
    return null;
  }

  /**
   * Goes down the members of {@code outer}'s base at its offset, and then up the parents of the
   * scalar. Null if that never meets the base of {@code inner}; else whether the two touch the same
   * part.
   */
  private static @Nullable Boolean overlapsAsMember(MdNode outer, MdNode inner) {
    MdNode type = outer.node(0);
    long offset = NodeOperands.number(outer, 2);
    for (int i = 0; type != null; i++) {
      if (i == MOST_STEPS) {
        return true;
      }
      if (type == inner.node(0)) {
        return offset == NodeOperands.number(inner, 2)
            || type == outer.node(1)
            || type == inner.node(1);
      }
      int member = 1;
      while (member + 3 < type.operandCount() && NodeOperands.number(type, member + 3) <= offset) {
        member += 2;
      }
      offset -= NodeOperands.number(type, member + 1);
      type = member < type.operandCount() ? type.node(member) : null;
    }
    return null;
  }
}
