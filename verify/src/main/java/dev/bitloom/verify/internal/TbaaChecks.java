package dev.bitloom.verify.internal;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.internal.NodeOperands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The access tags of type-based alias analysis. A tag is a base type, an access type and an offset,
 * and the offset must lead from the one type through its fields to the other. In the old format a
 * type is a name, then a type and an offset for each field. In the new one it is a parent, a size
 * and a name, then a type, an offset and a size for each field.
 */
final class TbaaChecks {
  private static final int UNSOUND = -2;
  private static final int ANY_WIDTH = -1;
  private static final int SCALAR = 0;

  private final Report report;
  private final Map<MdNode, Integer> offsetWidths = new HashMap<>();
  private final Map<MdNode, Boolean> scalars = new HashMap<>();

  TbaaChecks(Report report) {
    this.report = report;
  }

  void check(MdNode tag) {
    int count = tag.operandCount();
    MdNode base = count < 3 ? null : tag.node(0);
    MdNode access = count < 3 ? null : tag.node(1);
    IntConstant offset = NodeOperands.integer(tag, 2);
    if (base == null || access == null || offset == null) {
      report.fail("a TBAA tag must begin with a base type, an access type and an offset");
      return;
    }
    boolean sized = access.operandCount() >= 3 && access.node(0) != null;
    int fixed = sized ? 4 : 3;
    IntConstant immutable = NodeOperands.integer(tag, fixed);
    if (report.require(
            !sized || Shapes.isInteger(tag, 3), "a TBAA tag in the new format needs a size")
        && report.require(
            count == fixed
                || (count == fixed + 1 && immutable != null && immutable.value().activeBits() <= 1),
            "a TBAA tag can end only in a flag of 0 or 1")
        && report.require(
            sized || isScalar(access), "the access type of a TBAA tag must be a scalar type")) {
      checkPath(base, access, offset.value(), sized);
    }
  }

  private void checkPath(MdNode base, MdNode access, ApInt start, boolean sized) {
    Set<MdNode> path = new HashSet<>();
    ApInt offset = start;
    boolean found = false;
    for (MdNode type = base; type != null && type.operandCount() >= 2 && !(sized && found); ) {
      int width = offsetWidth(type, sized);
      found |= type == access;
      if (!report.require(path.add(type), "TBAA types cannot form a cycle")
          || !report.require(
              width != UNSOUND, "a TBAA type is malformed, or its offsets do not ascend")
          || !report.require(
              offset.isZero() || (type != access && !isScalar(type)),
              "a TBAA offset must lead to the start of a scalar")
          || !report.require(
              width == offset.width() || width == ANY_WIDTH || (width == SCALAR && offset.isZero()),
              "TBAA offsets must have one width")) {
        return;
      }
      int field = width == SCALAR ? 1 : width == ANY_WIDTH ? 0 : fieldAt(type, offset, sized);
      offset = field >= 0 && width > 0 ? offset.sub(offsetOf(type, field)) : offset;
      type = field < 0 ? null : type.node(field);
    }
    report.require(found, "a TBAA offset must lead from the base type to the access type");
  }

  /** The operand that is the type of the last field at or before an offset, else -1. */
  private static int fieldAt(MdNode type, ApInt offset, boolean sized) {
    int first = sized ? 3 : 1;
    int stride = sized ? 3 : 2;
    int low = 0;
    int high = (type.operandCount() - first) / stride;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (offsetOf(type, first + middle * stride).ugt(offset)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low == 0 ? -1 : first + (low - 1) * stride;
  }

  private static ApInt offsetOf(MdNode type, int field) {
    return Objects.requireNonNull(NodeOperands.integer(type, field + 1)).value();
  }

  private int offsetWidth(MdNode type, boolean sized) {
    int count = type.operandCount();
    if (count == 2) {
      return isScalar(type) ? SCALAR : UNSOUND;
    }
    if (sized
        ? count % 3 != 0 || !Shapes.isInteger(type, 1)
        : count % 2 != 1 || !Shapes.isString(type, 0)) {
      return UNSOUND;
    }
    Integer width = offsetWidths.get(type);
    if (width == null) {
      width = checkFields(type, sized);
      offsetWidths.put(type, width);
    }
    return width;
  }

  private static int checkFields(MdNode type, boolean sized) {
    ApInt previous = null;
    for (int i = sized ? 3 : 1; i < type.operandCount(); i += sized ? 3 : 2) {
      IntConstant offset = NodeOperands.integer(type, i + 1);
      if (type.node(i) == null
          || offset == null
          || (sized && !Shapes.isInteger(type, i + 2))
          || (previous != null
              && (previous.width() != offset.value().width() || previous.ugt(offset.value())))) {
        return UNSOUND;
      }
      previous = offset.value();
    }
    return previous == null ? ANY_WIDTH : previous.width();
  }

  /** Whether a type is a name and a parent, perhaps with a zero, and so are all above it. */
  private boolean isScalar(MdNode start) {
    List<MdNode> chain = new ArrayList<>();
    Boolean scalar = null;
    for (MdNode type = start; scalar == null; ) {
      scalar = scalars.putIfAbsent(type, false);
      if (scalar == null) {
        chain.add(type);
        int count = type.operandCount();
        IntConstant zero = NodeOperands.integer(type, 2);
        MdNode parent =
            (count == 2 || (count == 3 && zero != null && zero.isZero()))
                    && Shapes.isString(type, 0)
                ? type.node(1)
                : null;
        if (parent == null || parent.operandCount() < 2) {
          scalar = parent != null;
        } else {
          type = parent;
        }
      }
    }
    for (MdNode type : chain) {
      scalars.put(type, scalar);
    }
    return scalar;
  }
}
