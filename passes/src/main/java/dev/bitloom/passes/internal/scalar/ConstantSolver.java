package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Poison;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.fold.ConstantFold;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Wegman and Zadeck's propagation. A value starts unseen, and can only rise: to poison, to undef,
 * to one constant, and to varying. A phi takes in one entry at a time, so each use is visited a few
 * times at most.
 */
final class ConstantSolver {
  private final ConstantFold folder;

  /** By instruction: null while unseen, then a constant, or the instruction itself if it varies. */
  private final @Nullable Value[] values;

  private final boolean[] runs;

  /** By block: the only successor so far of a choice, and whether every successor is possible. */
  private final @Nullable BasicBlock[] onlyTargets;

  private final boolean[] goesAnywhere;
  private final ArrayDeque<BasicBlock> newBlocks = new ArrayDeque<>();
  private final ArrayDeque<Instruction> risen = new ArrayDeque<>();

  ConstantSolver(IrFunction function) {
    this.folder = new ConstantFold(function);
    this.values = new Value[function.valueIdLimit()];
    this.runs = new boolean[function.blockIdLimit()];
    this.onlyTargets = new BasicBlock[runs.length];
    this.goesAnywhere = new boolean[runs.length];
    newBlocks.add(function.entryBlock());
    while (!newBlocks.isEmpty() || !risen.isEmpty()) {
      if (risen.isEmpty()) {
        enter(newBlocks.remove());
      } else {
        revisitUsers(risen.pop());
      }
    }
  }

  boolean canRun(BasicBlock block) {
    return runs[block.id()];
  }

  @Nullable Constant constant(Instruction instruction) {
    return values[instruction.id()] instanceof Constant constant ? constant : null;
  }

  /** The successor that a block's conditional branch or switch always takes, else null. */
  @Nullable BasicBlock onlyTarget(BasicBlock block) {
    return goesAnywhere[block.id()] ? null : onlyTargets[block.id()];
  }

  private void enter(BasicBlock block) {
    if (!runs[block.id()]) {
      runs[block.id()] = true;
      for (Instruction at = block.firstNonPhi(); at != null; at = at.next()) {
        visit(at);
      }
    }
  }

  private void revisitUsers(Instruction changed) {
    for (Use use = changed.firstUse(); use != null; use = use.next()) {
      if (use.user() instanceof Phi phi) {
        int from = phi.incomingBlock(use.index()).id();
        if (goesAnywhere[from] || onlyTargets[from] == phi.block()) {
          raise(phi, valueOf(changed));
        }
      } else if (canRun(use.user().block())) {
        visit(use.user());
      }
    }
  }

  private void visit(Instruction instruction) {
    if (instruction.opcode().isTerminator()) {
      values[instruction.id()] = instruction;
      leave(instruction);
    } else if (values[instruction.id()] != instruction) {
      raise(instruction, evaluate(instruction));
    }
  }

  private void leave(Instruction terminator) {
    BasicBlock block = terminator.block();
    if (goesAnywhere[block.id()]) {
      return;
    }
    if (Blocks.isChoice(terminator)
        && valueOf(terminator.operand(0)) instanceof IntConstant condition) {
      if (onlyTargets[block.id()] == null) {
        BasicBlock target = Blocks.targetFor(terminator, condition);
        onlyTargets[block.id()] = target;
        follow(block, target);
      }
      return;
    }
    goesAnywhere[block.id()] = true;
    for (int i = 0; i < terminator.successorCount(); i++) {
      follow(block, terminator.successor(i));
    }
  }

  private void follow(BasicBlock from, BasicBlock to) {
    newBlocks.add(to);
    for (Instruction at = to.first(); at instanceof Phi phi; at = phi.next()) {
      if (values[phi.id()] != phi) {
        raise(phi, valueOf(phi.incomingValue(from)));
      }
    }
  }

  /** A constant, or something else if it varies. Definitions are visited before their uses. */
  private Value valueOf(Value value) {
    Value known = value instanceof Instruction ? values[value.id()] : null;
    return known != null ? known : value;
  }

  private void raise(Instruction instruction, @Nullable Value seen) {
    Value old = values[instruction.id()];
    Value joined = instruction;
    if (seen instanceof Constant constant && !Effects.mayTrap(constant) && old != instruction) {
      joined = old == null ? constant : join((Constant) old, constant);
    }
    joined = joined == null ? instruction : joined;
    if (joined != old) {
      values[instruction.id()] = joined;
      risen.push(instruction);
    }
  }

  /** A constant that refines both, else null. An expression may be poison, which undef is not. */
  private static @Nullable Constant join(Constant a, Constant b) {
    if (a == b || b.isPoison()) {
      return a;
    }
    if (a.isPoison() || (a instanceof UndefConstant && Poison.isDefinedConstant(b, false))) {
      return b;
    }
    return b instanceof UndefConstant && Poison.isDefinedConstant(a, false) ? a : null;
  }

  private @Nullable Value evaluate(Instruction instruction) {
    if (instruction.type().isVoid()
        || instruction.type().kind() == TypeKind.TOKEN
        || Calls.isTiedToReturn(instruction)) {
      return null;
    }
    return switch (instruction.opcode()) {
      case SELECT -> select(instruction);
      case LOAD ->
          ((MemoryAccess) instruction).isUnordered()
                  && valueOf(instruction.operand(0)) instanceof Constant pointer
              ? folder.load(instruction.type(), pointer)
              : null;
      default -> operation(instruction);
    };
  }

  private @Nullable Value select(Instruction select) {
    if (valueOf(select.operand(0)) instanceof IntConstant condition) {
      return valueOf(select.operand(condition.isZero() ? 2 : 1));
    }
    return valueOf(select.operand(1)) instanceof Constant ifTrue
            && valueOf(select.operand(2)) instanceof Constant ifFalse
        ? join(ifTrue, ifFalse)
        : null;
  }

  private @Nullable Value operation(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (!(valueOf(instruction.operand(i)) instanceof Constant)) {
        return absorbing(instruction);
      }
    }
    Constant[] operands = new Constant[instruction.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = (Constant) valueOf(instruction.operand(i));
    }
    return folder.fold(instruction, operands);
  }

  /** The operand that is the result whatever the other one is, as zero is in a product. */
  private @Nullable Value absorbing(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    for (int i = 0; i < 2 && opcode.isIntegerBinary(); i++) {
      Value operand = valueOf(instruction.operand(i));
      if (opcode == Opcode.OR
          ? Immediates.isAllOnes(operand) && Poison.isDefinedConstant((Constant) operand, true)
          : (opcode == Opcode.AND || opcode == Opcode.MUL) && Constants.isZero(operand)) {
        return operand;
      }
    }
    return null;
  }
}
