package dev.bitloom.passes.internal.lower;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Turns each switch into a binary search of its cases. */
public final class LowerSwitch implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    boolean changed = false;
    for (BasicBlock block : context.function().blocks()) {
      if (block.terminator().opcode() == Opcode.SWITCH) {
        lower(block.terminator());
        changed = true;
      }
    }
    return Change.controlFlowIf(changed);
  }

  private static void lower(Instruction choice) {
    BasicBlock block = choice.block();
    List<Integer> cases = new ArrayList<>(IntStream.range(0, choice.caseCount()).boxed().toList());
    cases.sort(Comparator.comparing(i -> choice.caseValue(i).value().toUnsigned()));
    Map<BasicBlock, List<BasicBlock>> sources = new LinkedHashMap<>();
    block.successors().forEach(target -> sources.put(target, new ArrayList<>()));
    BasicBlock root = search(choice, cases, sources);
    sources.forEach(
        (target, froms) -> {
          for (Phi phi : target.phis()) {
            Value value = phi.incomingValue(block);
            for (int i = phi.operandCount() - 1; i >= 0; i--) {
              if (phi.incomingBlock(i) == block) {
                phi.removeIncoming(i);
              }
            }
            froms.forEach(from -> phi.addIncoming(value, from));
          }
        });
    Blocks.replaceTerminator(choice, Instructions.branch(root));
  }

  /** A new block that finds the way among some cases, in ascending order. */
  private static BasicBlock search(
      Instruction choice, List<Integer> cases, Map<BasicBlock, List<BasicBlock>> sources) {
    BasicBlock node = Blocks.insertAfter(choice.block(), "");
    IrBuilder build =
        new IrBuilder(choice.function().module()).atEnd(node).locatedAt(choice.debugLocation());
    int middle = cases.size() / 2;
    if (cases.size() > 1) {
      build.insert(
          Instructions.branch(
              build.compare(Predicate.ULT, choice.operand(0), choice.caseValue(cases.get(middle))),
              search(choice, cases.subList(0, middle), sources),
              search(choice, cases.subList(middle, cases.size()), sources)));
      return node;
    }
    build.insert(
        cases.isEmpty()
            ? Instructions.branch(choice.successor(0))
            : Instructions.branch(
                build.compare(Predicate.EQ, choice.operand(0), choice.caseValue(cases.get(0))),
                choice.caseTarget(cases.get(0)),
                choice.successor(0)));
    node.successors().forEach(target -> Objects.requireNonNull(sources.get(target)).add(node));
    return node;
  }
}
