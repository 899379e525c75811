package dev.bitloom.verify.internal;

import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Landing pads, funclet pads, and the edges into them. */
final class ExceptionChecks {
  private final Report report;
  private final Flow flow;
  private final List<Instruction> funclets = new ArrayList<>();
  private @Nullable Type exceptionType;

  ExceptionChecks(Report report, Flow flow) {
    this.report = report;
    this.flow = flow;
  }

  void check(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode.isExceptionPad() || opcode == Opcode.RESUME) {
      report.require(
          instruction.function().personality() != null,
          "exception handling needs a function with a personality");
    }
    if (opcode.isExceptionPad()) {
      checkPad(instruction);
    }
    BasicBlock unwind = instruction.unwindDestination();
    if (unwind != null) {
      Opcode pad = unwind.firstNonPhi().opcode();
      report.require(pad.isExceptionPad(), "an unwind destination must begin with a pad");
      report.require(
          pad != Opcode.LANDINGPAD || opcode == Opcode.INVOKE,
          "only an invoke can unwind to a landingpad");
    }
    switch (opcode) {
      case RESUME -> checkExceptionType(instruction.operand(0).type());
      case LANDINGPAD -> checkLandingPad(instruction);
      case CATCHRET ->
          report.require(
              instruction.operand(0).opcode() == Opcode.CATCHPAD,
              "a catchret must leave a catchpad");
      case CLEANUPRET ->
          report.require(
              instruction.operand(0).opcode() == Opcode.CLEANUPPAD,
              "a cleanupret must leave a cleanuppad");
      case CATCHPAD ->
          report.require(
              instruction.operand(0).opcode() == Opcode.CATCHSWITCH,
              "a catchpad must be within a catchswitch");
      case CLEANUPPAD -> checkParent(instruction);
      case CATCHSWITCH -> checkCatchSwitch(instruction);
      default -> {}
    }
  }

  void finish() {
    if (!funclets.isEmpty()) {
      new FuncletChecks(report, flow.graph()).check(funclets);
      funclets.clear();
    }
    exceptionType = null;
  }

  private void checkPad(Instruction pad) {
    BasicBlock block = pad.block();
    report.require(block.previous() != null, "the entry block cannot hold a pad");
    if (!report.require(
        pad.previous() == null || pad.previous() instanceof Phi,
        "a pad must come right after the phis of its block")) {
      return;
    }
    if (pad.opcode() != Opcode.LANDINGPAD) {
      funclets.add(pad);
    }
    ControlFlowGraph graph = flow.graph();
    int node = graph.node(block);
    for (int i = 0; i < graph.predecessorCount(node); i++) {
      Instruction edge = graph.block(graph.predecessor(node, i)).terminator();
      if (pad.opcode() == Opcode.CATCHPAD) {
        report.require(
            edge == pad.operand(0) && edge.unwindDestination() != block,
            "a catchpad can be reached only as a handler of its catchswitch");
      } else {
        report.require(
            edge.unwindDestination() == block
                && (edge.opcode() != Opcode.INVOKE || edge.successor(0) != block),
            "a pad can be reached only by unwinding");
      }
    }
  }

  private void checkLandingPad(Instruction pad) {
    report.require(
        pad.operandCount() > 0 || pad.isCleanup(),
        "a landingpad must be a cleanup or have a clause");
    checkExceptionType(pad.type());
    for (int i = 0; i < pad.operandCount(); i++) {
      Value clause = pad.operand(i);
      report.require(
          clause.type() instanceof ArrayType
              ? clause instanceof AggregateConstant || Constants.isZero(clause)
              : clause.type().isPointer(),
          "a clause must catch a pointer or filter an array of constants");
    }
  }

  private void checkExceptionType(Type type) {
    exceptionType = exceptionType == null ? type : exceptionType;
    report.require(
        type == exceptionType, "the landingpads and resumes of a function must share one type");
  }

  private void checkParent(Instruction pad) {
    Value parent = pad.operand(0);
    report.require(
        parent.opcode() == Opcode.CATCHPAD
            || parent.opcode() == Opcode.CLEANUPPAD
            || Constants.isZero(parent),
        "the parent must be a catchpad, a cleanuppad or none");
  }

  private void checkCatchSwitch(Instruction dispatch) {
    checkParent(dispatch);
    int handlers = dispatch.successorCount() - (dispatch.unwindDestination() == null ? 0 : 1);
    report.require(handlers > 0, "a catchswitch needs a handler");
    for (int i = 0; i < handlers; i++) {
      report.require(
          dispatch.successor(i).firstNonPhi().opcode() == Opcode.CATCHPAD,
          "each handler must begin with a catchpad");
    }
  }
}
