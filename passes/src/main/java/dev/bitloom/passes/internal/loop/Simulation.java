package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Poison;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop's first iterations on what is constant in them, to see when it ends and what would be
 * left of it.
 */
final class Simulation {
  private static final int MOST_STEPS = 20_000;

  private final Loop loop;
  private final FunctionContext context;
  private final ConstantFold folder;
  private Map<Value, Constant> values = new HashMap<>();
  private int residue;

  /**
   * Whether the current iteration has decided a branch. A loop in which none does has no known end.
   */
  private boolean hasDecided;

  Simulation(Loop loop, FunctionContext context) {
    this.loop = loop;
    this.context = context;
    this.folder = new ConstantFold(context.function());
  }

  /** The size of the code that did not fold, over all the iterations that were run. */
  int residue() {
    return residue;
  }

  /**
   * The first iteration, from 0, that cannot go back to the header; -1 if none up to {@code most}
   * is.
   */
  long countUpTo(long most) {
    BasicBlock latch = requireNonNull(loop.latch());
    BasicBlock from = requireNonNull(loop.preheader());
    int steps = 0;
    for (long iteration = 0;
        iteration <= most && loop.children().isEmpty() && context.loops().isReducible();
        iteration++) {
      Map<Value, Constant> next = new HashMap<>();
      for (Phi phi : loop.header().phis()) {
        Constant value = constantOf(phi.incomingValue(from));
        if (value != null) {
          next.put(phi, value);
        }
      }
      values = next;
      hasDecided = false;
      Map<BasicBlock, List<BasicBlock>> reached =
          new HashMap<>(Map.of(loop.header(), new ArrayList<>()));
      for (BasicBlock block : loop.blocks()) {
        for (Instruction at = reached.containsKey(block) ? block.first() : null;
            at != null;
            at = at.next()) {
          steps++;
          visit(at, reached);
        }
      }
      if (!requireNonNull(reached.get(loop.header())).contains(latch)) {
        return iteration;
      }
      if (steps > MOST_STEPS || (!hasDecided && iteration > 0)) {
        return -1;
      }
      from = latch;
    }
    return -1;
  }

  /** An undef could be taken differently by each use, so it counts as unknown. */
  private @Nullable Constant constantOf(Value value) {
    return value instanceof Constant constant
        ? Poison.isDefinedConstant(constant, true)
                || constant.type().isPointer() && !(constant instanceof UndefConstant)
            ? constant
            : null
        : values.get(value);
  }

  private void visit(Instruction instruction, Map<BasicBlock, List<BasicBlock>> reached) {
    BasicBlock block = instruction.block();
    Constant result = null;
    if (instruction instanceof Phi phi) {
      List<BasicBlock> sources = requireNonNull(reached.get(block));
      result =
          block != loop.header() && sources.size() == 1
              ? constantOf(phi.incomingValue(sources.get(0)))
              : null;
    } else if (instruction.opcode().isTerminator()) {
      BasicBlock only =
          Blocks.isChoice(instruction)
                  && constantOf(instruction.operand(0)) instanceof IntConstant decided
              ? Blocks.targetFor(instruction, decided)
              : null;
      for (BasicBlock successor : only != null ? List.of(only) : block.successors()) {
        reached.computeIfAbsent(successor, unused -> new ArrayList<>()).add(block);
      }
      if (only != null) {
        hasDecided = true;
        return;
      }
    } else {
      result = fold(instruction);
    }
    if (result != null && constantOf(result) != null) {
      values.put(instruction, result);
    } else if (!(instruction.opcode() == Opcode.GETELEMENTPTR
        && values.containsKey(instruction.operand(instruction.operandCount() - 1)))) {
      residue += Costs.size(instruction, context.layout());
    }
  }

  private @Nullable Constant fold(Instruction instruction) {
    Constant[] operands = new Constant[instruction.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Constant operand = constantOf(instruction.operand(i));
      if (operand == null) {
        return null;
      }
      operands[i] = operand;
    }
    if (instruction.opcode() == Opcode.LOAD) {
      return ((MemoryAccess) instruction).isSimple()
          ? folder.load(instruction.type(), operands[0])
          : null;
    }
    return Effects.isPure(instruction.opcode())
            || (Intrinsic.of(instruction) != Intrinsic.NONE && !Effects.hasSideEffects(instruction))
        ? folder.fold(instruction, operands)
        : null;
  }
}
