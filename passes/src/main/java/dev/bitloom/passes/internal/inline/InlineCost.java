package dev.bitloom.passes.internal.inline;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.fold.ConstantFold;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a copy of the callee would cost at one call: the code that is left once the call's constants
 * have been folded in and its allocas taken apart, less the call itself.
 */
final class InlineCost {
  static final int INSTRUCTION = 5;

  /** What a call costs beyond its instructions, in registers and lost knowledge. */
  private static final int CALL_PENALTY = 25;

  /** An indirect call that becomes direct may be inlined in turn. */
  private static final int DEVIRTUALIZED_BONUS = 75;

  private final Call call;
  private final Callee callee;
  private final DataLayout layout;
  private final ConstantFold folder;
  private final Map<Value, Constant> constants = new HashMap<>();

  /** For each pointer into one of the caller's allocas, what would be saved if that dissolved. */
  private final Map<Value, int[]> savings = new HashMap<>();

  private final Set<BasicBlock> live = new HashSet<>();
  private final Set<BasicBlock> done = new HashSet<>();
  private final Map<BasicBlock, BasicBlock> onlyTargets = new HashMap<>();
  private int cost;
  private boolean branches;

  InlineCost(Call call, Callee callee, ConstantFold folder) {
    this.call = call;
    this.callee = callee;
    this.layout = callee.function.module().dataLayout();
    this.folder = folder;
  }

  /** Whether the copy still has a choice in it. */
  boolean branches() {
    return branches;
  }

  /** The cost, or any number above the limit once it is passed. */
  int upTo(int limit) {
    cost = -(INSTRUCTION * (1 + call.argumentCount()) + CALL_PENALTY);
    for (int i = 0; i < callee.function.argumentCount(); i++) {
      Value argument = call.argument(i);
      if (call.hasParameterAttribute(i, AttributeKind.BY_VAL)) {
        savings.put(callee.function.argument(i), new int[1]);
      } else if (argument instanceof Constant constant) {
        constants.put(callee.function.argument(i), constant);
      } else if (argument.type().isPointer()
          && Pointers.decompose(argument, layout).base().opcode() == Opcode.ALLOCA) {
        savings.put(callee.function.argument(i), new int[1]);
      }
    }
    live.add(callee.function.entryBlock());
    for (BasicBlock block : callee.reversePostOrder) {
      for (Instruction at = live.contains(block) ? block.first() : null;
          at != null;
          at = at.next()) {
        visit(at);
        if (cost > limit) {
          return cost;
        }
      }
      done.add(block);
    }
    return cost;
  }

  private @Nullable Constant constantOf(Value value) {
    return value instanceof Constant constant ? constant : constants.get(value);
  }

  private void visit(Instruction instruction) {
    if (instruction instanceof Phi phi) {
      visitPhi(phi);
      return;
    }
    if (instruction.opcode().isTerminator() && isDecided(instruction)) {
      return;
    }
    Constant folded = constants.isEmpty() && savings.isEmpty() ? null : fold(instruction);
    if (folded != null) {
      constants.put(instruction, folded);
    } else if (savings.isEmpty() || !dissolves(instruction)) {
      cost += INSTRUCTION * Costs.size(instruction, layout);
      if (Costs.isRealCall(instruction)) {
        cost +=
            CALL_PENALTY
                - (constants.get(((Call) instruction).callee()) instanceof IrFunction target
                        && !target.isDeclaration()
                    ? DEVIRTUALIZED_BONUS
                    : 0);
      }
    }
  }

  private void visitPhi(Phi phi) {
    Constant only = null;
    boolean varies = false;
    for (int i = 0; i < phi.operandCount(); i++) {
      BasicBlock from = phi.incomingBlock(i);
      if (!done.contains(from)
          || (live.contains(from) && onlyTargets.getOrDefault(from, phi.block()) == phi.block())) {
        Constant value = constantOf(phi.operand(i));
        varies |= value == null || (only != null && value != only);
        only = value;
        giveUp(phi.operand(i));
      }
    }
    if (!varies && only != null) {
      constants.put(phi, only);
    }
  }

  /** Marks the successors that can run, and returns whether a choice among them is gone. */
  private boolean isDecided(Instruction terminator) {
    if (Blocks.isChoice(terminator)
        && constantOf(terminator.operand(0)) instanceof IntConstant condition) {
      BasicBlock target = Blocks.targetFor(terminator, condition);
      onlyTargets.put(terminator.block(), target);
      live.add(target);
      return true;
    }
    branches |= terminator.successorCount() > 1;
    for (int i = 0; i < terminator.successorCount(); i++) {
      live.add(terminator.successor(i));
    }
    return false;
  }

  private @Nullable Constant fold(Instruction instruction) {
    if (instruction.opcode() == Opcode.ICMP
        && instruction.predicate().isEquality()
        && savings.containsKey(instruction.operand(0))
        && Constants.isZero(instruction.operand(1))) {
      return Constants.bool(instruction.type(), instruction.predicate() == Predicate.NE);
    }
    if (instruction.opcode() == Opcode.LOAD) {
      Constant pointer = constants.get(instruction.operand(0));
      return pointer != null && ((MemoryAccess) instruction).isSimple()
          ? folder.load(instruction.type(), pointer)
          : null;
    }
    if (instruction.opcode() == Opcode.SELECT
        && constantOf(instruction.operand(0)) instanceof IntConstant condition) {
      return constantOf(instruction.operand(condition.isZero() ? 2 : 1));
    }
    if (!Effects.isPure(instruction.opcode())
        && (Intrinsic.of(instruction) == Intrinsic.NONE || Effects.hasSideEffects(instruction))) {
      return null;
    }
    Constant[] operands = new Constant[instruction.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Constant operand = constantOf(instruction.operand(i));
      if (operand == null) {
        return null;
      }
      operands[i] = operand;
    }
    return folder.fold(instruction, operands);
  }

  /** Whether the instruction would go when an alloca of the caller is taken apart. */
  private boolean dissolves(Instruction instruction) {
    int pointer =
        instruction instanceof MemoryAccess access
                && access.isSimple()
                && access.opcode() != Opcode.ALLOCA
            ? access.pointerIndex()
            : instruction.opcode() == Opcode.BITCAST
                    || (instruction.opcode() == Opcode.GETELEMENTPTR
                        && hasKnownIndices(instruction))
                ? 0
                : -1;
    Intrinsic intrinsic = Intrinsic.of(instruction);
    boolean isHarmless =
        intrinsic.isIn("lifetime.")
            || ((intrinsic == Intrinsic.MEMCPY || intrinsic == Intrinsic.MEMSET)
                && constantOf(instruction.operand(2)) != null);
    for (int i = 0; i < instruction.operandCount() && !isHarmless; i++) {
      if (i != pointer) {
        giveUp(instruction.operand(i));
      }
    }
    int[] saved = pointer < 0 ? null : savings.get(instruction.operand(pointer));
    if (saved == null || saved[0] < 0) {
      return false;
    }
    if (instruction instanceof MemoryAccess) {
      saved[0] += INSTRUCTION;
    } else {
      savings.put(instruction, saved);
    }
    return true;
  }

  private boolean hasKnownIndices(Instruction gep) {
    for (int i = 1; i < gep.operandCount(); i++) {
      if (constantOf(gep.operand(i)) == null) {
        return false;
      }
    }
    return true;
  }

  /** The alloca behind a pointer stays in memory after all, so what was saved is paid. */
  private void giveUp(Value pointer) {
    int[] saved = savings.get(pointer);
    if (saved != null && saved[0] >= 0) {
      cost += saved[0];
      saved[0] = -1;
    }
  }
}
