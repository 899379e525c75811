package dev.bitloom.verify.internal;

import dev.bitloom.ir.ArgList;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.RawNodes;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Visits each node that something reaches, once and without recursion. */
final class MetadataWalk {
  private final Report report;
  private final Marks marks;
  private final ConstantChecks constants;
  private final ArrayDeque<MdNode> pending = new ArrayDeque<>();

  /** Made on first need, so that a module without debug info does not load its tables. */
  private @Nullable DebugNodeChecks debugNodes;

  MetadataWalk(Report report, Marks marks, ConstantChecks constants) {
    this.report = report;
    this.marks = marks;
    this.constants = constants;
  }

  /** With {@code droppable}, the root is debug info that LLVM would drop if it were broken. */
  void check(MdNode root, boolean droppable) {
    if (marks.add(root, Marks.WALKED)) {
      walk(root, droppable);
    }
  }

  private void walk(MdNode root, boolean droppable) {
    Object subject = report.subject();
    boolean before = report.inDebugInfo(droppable);
    for (MdNode node = root; node != null; node = pending.pollLast()) {
      report.at(node);
      for (int i = 0, count = node.operandCount(); i < count; i++) {
        Metadata operand = node.operand(i);
        if (operand instanceof MdNode child) {
          if (marks.add(child, Marks.WALKED)) {
            pending.add(child);
          }
        } else if (operand instanceof ValueMetadata wrapped) {
          checkConstant((Constant) wrapped.value());
        }
      }
      checkNode(node);
    }
    report.inDebugInfo(before);
    report.at(subject);
  }

  private void checkConstant(Constant constant) {
    boolean before = report.inDebugInfo(false);
    constants.checkUsed(constant);
    report.inDebugInfo(before);
  }

  private void checkNode(MdNode node) {
    if (!RawNodes.isDefined(node)) {
      boolean before = report.inDebugInfo(false);
      report.fail("a metadata node is used, but never defined");
      report.inDebugInfo(before);
    } else if (node.kind() != NodeKind.TUPLE) {
      if (debugNodes == null) {
        debugNodes = new DebugNodeChecks(report, marks);
      }
      debugNodes.check(node);
    }
  }

  /** Checks an operand of a call or a debug record, which may wrap the function's own values. */
  void checkArgument(Metadata argument, IrFunction function, boolean droppable) {
    if (argument instanceof MdNode node) {
      check(node, droppable);
    } else if (argument instanceof ArgList) {
      report.require(Feature.ARG_LIST);
    }
    for (int i = 0; i < argument.valueCount(); i++) {
      if (argument.value(i) instanceof Constant constant) {
        checkConstant(constant);
      } else {
        report.require(
            argument.value(i) instanceof LocalValue local
                && local.isAttached()
                && local.function() == function,
            "metadata wraps a value that is not in this function");
      }
    }
  }
}
