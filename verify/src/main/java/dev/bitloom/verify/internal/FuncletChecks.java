package dev.bitloom.verify.internal;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How the funclets of one function nest and unwind. Pads form a tree under the token {@code none},
 * which also stands for the caller as a destination.
 */
final class FuncletChecks {
  private final Report report;
  private final ControlFlowGraph graph;
  private final Value none;

  /** Where the exceptions that leave each pad go. */
  private final Map<Value, Value> destinations = new HashMap<>();

  /** For each pad, the last destination that was found to lie rightly outside it. */
  private final Map<Value, Value> cleared = new HashMap<>();

  FuncletChecks(Report report, ControlFlowGraph graph) {
    this.report = report;
    this.graph = graph;
    this.none = report.module.context().tokenType().zero();
  }

  void check(List<Instruction> pads) {
    Map<Value, Value> parents = new HashMap<>();
    for (Instruction pad : pads) {
      parents.put(pad, pad.operand(0));
    }
    if (hasCycle(pads, parents, "a pad cannot be nested within itself")) {
      return;
    }
    for (int node = 0; node < graph.size(); node++) {
      checkEdge(graph.block(node).terminator(), parents);
    }
    Map<Value, Value> siblings = new HashMap<>();
    for (Instruction pad : pads) {
      Value destination =
          pad.opcode() == Opcode.CATCHSWITCH ? destinationOf(pad) : destinations.get(pad);
      if (destination != null && parents.get(destination) == pad.operand(0)) {
        siblings.put(pad, destination);
      }
    }
    hasCycle(pads, siblings, "pads cannot handle each other's exceptions");
    if (report.from(Release.LLVM_17)) {
      checkRuntimeCalls(pads);
    }
  }

  private boolean hasCycle(List<Instruction> pads, Map<Value, Value> next, String rule) {
    Map<Value, Instruction> reachedFrom = new HashMap<>();
    for (Instruction start : pads) {
      Value pad = start;
      while (pad != null && reachedFrom.putIfAbsent(pad, start) == null) {
        pad = next.get(pad);
      }
      if (pad != null && reachedFrom.get(pad) == start) {
        report.at(pad);
        report.fail(rule);
        return true;
      }
    }
    return false;
  }

  private Value destinationOf(Instruction terminator) {
    BasicBlock unwind = terminator.unwindDestination();
    return unwind == null ? none : unwind.firstNonPhi();
  }

  private void checkEdge(Instruction terminator, Map<Value, Value> parents) {
    Value source;
    if (terminator.opcode() == Opcode.INVOKE) {
      Call call = (Call) terminator;
      List<Value> funclet = Shapes.bundle(call, "funclet");
      if (Intrinsic.isReserved(call.callee())
          && call.hasFunctionAttribute(AttributeKind.NO_UNWIND)
          && !Intrinsic.of(call).isIn("objc.")) {
        return;
      }
      source = funclet == null || funclet.isEmpty() ? none : funclet.get(0);
    } else if (terminator.opcode() == Opcode.CLEANUPRET) {
      source = terminator.operand(0);
    } else if (terminator.opcode() == Opcode.CATCHSWITCH
        && terminator.unwindDestination() != null) {
      source = terminator;
    } else {
      return;
    }
    Value destination = destinationOf(terminator);
    Value stop = destination == none ? none : parents.get(destination);
    report.at(terminator);
    if (stop != null && checkNesting(source, destination, stop, parents)) {
      report.require(
          terminator.opcode() != Opcode.CLEANUPRET || source != stop,
          "a cleanupret must leave its cleanup");
      recordExits(source == terminator ? terminator.operand(0) : source, destination, stop);
    }
  }

  /** An edge leaves any number of pads, up to the parent of the one pad that it enters. */
  private boolean checkNesting(
      Value source, Value destination, Value stop, Map<Value, Value> parents) {
    for (Value pad = source; pad != stop; pad = parents.get(pad)) {
      if (pad == null || pad == none || pad == destination) {
        report.fail(
            pad == destination
                ? "a pad cannot handle exceptions from within itself"
                : "an unwind edge can enter only one pad");
        return false;
      }
      if (cleared.put(pad, destination) == destination) {
        break;
      }
    }
    return true;
  }

  private void recordExits(Value source, Value destination, Value stop) {
    for (Value pad = source;
        pad != stop && pad instanceof Instruction exited;
        pad = pad.operand(0)) {
      if (exited.opcode() == Opcode.CATCHSWITCH) {
        report.require(
            destinationOf(exited) == destination,
            "a catchpad must unwind to where its catchswitch does");
        return;
      }
      Value earlier = destinations.putIfAbsent(pad, destination);
      if (earlier != null || !exited.opcode().isExceptionPad() || exited.operandCount() == 0) {
        report.require(
            earlier == null || earlier == destination,
            "all edges that unwind out of a pad must have one destination");
        return;
      }
    }
  }

  /** Objective-C intrinsics become calls, and a call in a funclet without its token is dropped. */
  private void checkRuntimeCalls(List<Instruction> pads) {
    boolean[] seen = new boolean[graph.size()];
    ArrayDeque<BasicBlock> pending = new ArrayDeque<>();
    for (Instruction pad : pads) {
      seen[graph.node(pad.block())] = true;
      if (graph.isReachable(pad.block())) {
        pending.add(pad.block());
      }
    }
    for (BasicBlock block = pending.poll(); block != null; block = pending.poll()) {
      for (Instruction instruction : block) {
        if (instruction instanceof Call call
            && becomesCall(Intrinsic.of(call))
            && Shapes.bundle(call, "funclet") == null) {
          report.at(call);
          report.fail("this intrinsic needs a funclet bundle within a funclet");
        }
      }
      int node = graph.node(block);
      for (int i = 0;
          block.terminator().opcode() != Opcode.CATCHRET && i < graph.successorCount(node);
          i++) {
        int successor = graph.successor(node, i);
        if (!seen[successor]) {
          seen[successor] = true;
          pending.add(graph.block(successor));
        }
      }
    }
  }

  private static boolean becomesCall(Intrinsic intrinsic) {
    return intrinsic.isIn("objc.")
        && !intrinsic.isIn("objc.clang.")
        && !intrinsic.isIn("objc.arc.");
  }
}
