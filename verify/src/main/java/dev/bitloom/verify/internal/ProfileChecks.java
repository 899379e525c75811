package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_10;
import static dev.bitloom.ir.Release.LLVM_19;
import static dev.bitloom.ir.Release.LLVM_20;
import static dev.bitloom.ir.Release.LLVM_21;
import static dev.bitloom.ir.Release.LLVM_22;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.BranchWeights;
import dev.bitloom.ir.internal.NodeOperands;
import org.jspecify.annotations.Nullable;

/** Profile data: entry counts, branch weights, value profiles and allocation contexts. */
final class ProfileChecks {
  private static final int LAST_VALUE_KIND = 2;
  private static final int VTABLE_TARGETS = 2;

  private ProfileChecks() {}

  static void checkEntryCount(Report report, MdNode node) {
    String name = node.operandCount() == 0 ? null : node.string(0);
    if ("unknown".equals(name) && report.from(LLVM_21)) {
      checkUnknown(report, node);
    } else {
      report.require(
          ("function_entry_count".equals(name) || "synthetic_function_entry_count".equals(name))
              && node.operandCount() >= 2
              && node.constant(1) != null,
          "the !prof of a function must be an entry count");
    }
  }

  private static void checkUnknown(Report report, MdNode node) {
    report.require(
        report.from(LLVM_22)
            ? node.operandCount() == 2
                && node.operand(1) instanceof MdString pass
                && !pass.string().isEmpty()
            : node.operandCount() == 1,
        "an unknown profile must name, from LLVM 22, the pass that lost it and nothing else");
  }

  static void check(Report report, Instruction instruction, MdNode node) {
    String name = node.operandCount() == 0 ? null : node.string(0);
    if (!report.from(LLVM_10)) {
      return;
    }
    if (name == null || (node.operandCount() < 2 && !report.from(LLVM_21))) {
      report.fail("!prof must hold a name and its data");
    } else if (name.equals("branch_weights")) {
      checkWeights(report, instruction, node);
    } else if (!report.from(LLVM_21)) {
      return;
    } else if (name.equals("unknown")) {
      report.require(
          BranchWeights.countFor(instruction) >= 0, "this instruction cannot have branch weights");
      checkUnknown(report, node);
    } else if (name.equals("VP")) {
      IntConstant kind = NodeOperands.integer(node, 1);
      int number = kind == null ? Integer.MAX_VALUE : kind.value().limitedValue(Integer.MAX_VALUE);
      report.require(
          number <= LAST_VALUE_KIND && node.operandCount() % 2 == 1,
          "a value profile must hold a kind, a total and pairs");
      report.require(
          instruction instanceof Call || number >= VTABLE_TARGETS,
          "this kind of value profile is only for calls");
    } else {
      report.fail("!prof must be branch_weights, VP or unknown");
    }
  }

  private static void checkWeights(Report report, Instruction instruction, MdNode node) {
    int first = Shapes.isString(node, 1) && report.from(LLVM_19) ? 2 : 1;
    int given = node.operandCount() - first;
    int wanted = BranchWeights.countFor(instruction);
    if (report.require(wanted >= 0, "this instruction cannot have branch weights")) {
      report.require(
          given == wanted || (given == 1 && instruction.opcode() == Opcode.INVOKE),
          "there must be one branch weight for each way on");
    }
    report.require(holdsIntegers(node, first), "each branch weight must be an integer");
  }

  private static boolean holdsIntegers(MdNode node, int first) {
    for (int i = first; i < node.operandCount(); i++) {
      if (!Shapes.isInteger(node, i)) {
        return false;
      }
    }
    return true;
  }

  static void checkAllocation(Report report, Instruction instruction, int kind, MdNode node) {
    report.require(instruction instanceof Call, "!memprof and !callsite are only for calls");
    if (kind == MetadataKinds.CALLSITE) {
      report.require(isCallStack(node), "!callsite must hold one integer or more");
      return;
    }
    boolean sound = node.operandCount() > 0;
    for (int i = 0; i < node.operandCount(); i++) {
      sound &=
          node.operand(i) instanceof MdNode context
              && Shapes.isString(context, 1)
              && isCallStack(context.node(0))
              && hasSoundSizes(report, context);
    }
    report.require(
        sound,
        "each entry of !memprof must hold a call stack, strings, and then pairs of integers");
  }

  private static boolean isCallStack(@Nullable MdNode node) {
    return node != null && node.operandCount() > 0 && holdsIntegers(node, 0);
  }

  private static boolean hasSoundSizes(Report report, MdNode context) {
    int index = 2;
    while (Shapes.isString(context, index) && !report.from(LLVM_22)) {
      index++;
    }
    for (; index < context.operandCount() && report.from(LLVM_20); index++) {
      if (!(context.operand(index) instanceof MdNode sizes
          && sizes.operandCount() == 2
          && holdsIntegers(sizes, 0))) {
        return false;
      }
    }
    return true;
  }
}
