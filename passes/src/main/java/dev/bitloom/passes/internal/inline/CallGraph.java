package dev.bitloom.passes.internal.inline;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.internal.Remapper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A snapshot of the direct calls between a module's definitions. */
final class CallGraph {
  private final Map<IrFunction, List<Call>> calls = new LinkedHashMap<>();
  private final Map<IrFunction, Integer> callCounts = new HashMap<>();
  private final Set<GlobalValue> addressTaken = new HashSet<>();
  private long instructionCount;

  CallGraph(IrModule module) {
    Remapper references =
        new Remapper() {
          @Override
          protected Constant global(GlobalValue global) {
            addressTaken.add(global);
            return global;
          }

          @Override
          protected Distinct treatment(MdNode distinct) {
            return Distinct.KEEP;
          }
        };
    for (GlobalValue global : module.globals()) {
      references.mapContent(global, global);
      if (global instanceof IrFunction function && !function.isDeclaration()) {
        calls.put(function, scan(function, references));
      }
    }
  }

  private List<Call> scan(IrFunction function, Remapper references) {
    List<Call> found = new ArrayList<>();
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        instructionCount++;
        int calleeIndex = -1;
        if (at instanceof Call call && call.calledFunction() != null) {
          calleeIndex = call.calleeIndex();
          if (!call.calledFunction().isDeclaration()) {
            found.add(call);
            callCounts.merge(call.calledFunction(), 1, Integer::sum);
          }
        }
        for (int i = 0; i < at.operandCount(); i++) {
          if (i != calleeIndex && at.operand(i) instanceof Constant constant) {
            references.constant(constant);
          }
        }
      }
    }
    return found;
  }

  long instructionCount() {
    return instructionCount;
  }

  /** The calls of definitions, in order. */
  List<Call> callsIn(IrFunction function) {
    return calls.getOrDefault(function, List.of());
  }

  /** Whether the function can be removed once its one call is inlined. */
  boolean isCalledOnlyOnce(IrFunction function) {
    return function.linkage().isLocal()
        && callCounts.getOrDefault(function, 0) == 1
        && !addressTaken.contains(function);
  }

  /** The definitions, each after all that it calls except round a cycle. */
  List<IrFunction> calleesFirst() {
    List<IrFunction> order = new ArrayList<>();
    Set<IrFunction> seen = new HashSet<>();
    ArrayDeque<Visit> path = new ArrayDeque<>();
    for (IrFunction root : calls.keySet()) {
      if (seen.add(root)) {
        path.push(new Visit(root, callsIn(root).iterator()));
      }
      for (Visit visit = path.peek(); visit != null; visit = path.peek()) {
        if (!visit.calls.hasNext()) {
          order.add(path.pop().function);
        } else if (visit.calls.next().callee() instanceof IrFunction callee && seen.add(callee)) {
          path.push(new Visit(callee, callsIn(callee).iterator()));
        }
      }
    }
    return order;
  }

  private record Visit(IrFunction function, Iterator<Call> calls) {}
}
