package dev.bitloom.passes.internal.cse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces an operation in a join with a phi, if all paths there but one have computed it. */
final class PartialOperations {
  private static final int MOST_PREDECESSORS = 8;
  private static final int MOST_CANDIDATES = 8;

  private final FunctionContext context;
  private final DominatorTree tree;
  private final CriticalEdges edges;

  /** By hash. */
  private final Map<Integer, List<Instruction>> seen = new HashMap<>();

  PartialOperations(FunctionContext context, CriticalEdges edges) {
    this.context = context;
    this.tree = context.dominators();
    this.edges = edges;
  }

  boolean removeAll() {
    boolean changed = false;
    for (BasicBlock block :
        tree.graph().size() == 1 ? List.<BasicBlock>of() : tree.graph().reversePostOrder()) {
      List<BasicBlock> sources =
          block.useCount() <= MOST_PREDECESSORS ? block.predecessors() : List.of();
      boolean isJoin =
          sources.size() > 1 && sources.stream().noneMatch(from -> tree.dominates(block, from));
      for (Instruction at = block.firstNonPhi(), next; at != null; at = next) {
        next = at.next();
        // A phi of compares or of addresses would keep a back end from folding them into their
        // users.
        if (Effects.isPure(at.opcode())
            && !at.opcode().isCompare()
            && at.opcode() != Opcode.GETELEMENTPTR
            && at.opcode() != Opcode.FREEZE) {
          if (isJoin && Costs.size(at, context.layout()) > 0 && remove(at, sources)) {
            changed = true;
          } else {
            note(at);
          }
        }
      }
    }
    return changed;
  }

  private void note(Instruction operation) {
    seen.computeIfAbsent(Operations.hash(operation), unused -> new ArrayList<>(1)).add(operation);
  }

  private boolean remove(Instruction operation, List<BasicBlock> sources) {
    BasicBlock join = operation.block();
    for (Value operand : operation.operands()) {
      if (operand instanceof Instruction made && made.block() == join && !(made instanceof Phi)) {
        return false;
      }
    }
    Map<BasicBlock, Instruction> values = new LinkedHashMap<>();
    BasicBlock lacking = null;
    for (BasicBlock from : new LinkedHashSet<>(sources)) {
      Instruction wanted =
          operation.copy(
              UnaryOperator.identity(),
              Arrays.stream(operation.operands())
                  .map(
                      operand ->
                          operand instanceof Phi phi && phi.block() == join
                              ? phi.incomingValue(from)
                              : operand)
                  .toArray(Value[]::new));
      Instruction found = available(wanted, from);
      if (found == null && lacking != null) {
        return false;
      }
      lacking = found == null ? from : lacking;
      values.put(from, found == null ? wanted : found);
    }
    if (lacking != null) {
      Instruction added = requireNonNull(values.get(lacking));
      if (values.size() == 1
          || !Effects.isSpeculatable(added)
          || !edges.isOpen(lacking, join, tree)) {
        return false;
      }
      added.insertBefore(lacking.terminator());
      note(added);
    }
    Phi phi = join.prepend(Instructions.phi(operation.type()));
    phi.takeName(operation);
    values.values().forEach(value -> Merging.absorb(value, operation));
    sources.forEach(from -> phi.addIncoming(requireNonNull(values.get(from)), from));
    operation.replaceAllUsesWith(phi);
    operation.erase();
    return true;
  }

  private @Nullable Instruction available(Instruction wanted, BasicBlock block) {
    List<Instruction> candidates = seen.getOrDefault(Operations.hash(wanted), List.of());
    for (Instruction candidate : Iterables.limit(Lists.reverse(candidates), MOST_CANDIDATES)) {
      if (candidate.isAttached()
          && Operations.areEqual(wanted, candidate)
          && tree.dominates(candidate.block(), block)) {
        return candidate;
      }
    }
    return null;
  }
}
