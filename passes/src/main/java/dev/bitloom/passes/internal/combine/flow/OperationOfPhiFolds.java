package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.LegalIntegers;
import dev.bitloom.passes.internal.combine.Match;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Moves an operation on a phi into the predecessors, when it vanishes in all of them but one. */
public final class OperationOfPhiFolds {
  private OperationOfPhiFolds() {}

  public static @Nullable Value hoist(Combiner combiner, Instruction operation) {
    for (int i = 0; i < operation.operandCount(); i++) {
      if (operation.operand(i) instanceof Phi phi) {
        return isCandidate(combiner, operation, phi) ? hoist(combiner, operation, phi) : null;
      }
    }
    return null;
  }

  private static boolean isCandidate(Combiner combiner, Instruction operation, Phi phi) {
    if (phi.operandCount() > PhiFolds.REACH
        || !Match.hasOneUser(phi)
        || !Match.isPure(operation)
        || operation.opcode() == Opcode.GETELEMENTPTR) {
      return false;
    }
    if (operation.opcode().isCast()
        && phi.type().isInteger()
        && operation.type().isInteger()
        && !LegalIntegers.isNoWorse(combiner.layout(), phi.type(), operation.type())) {
      return false;
    }
    for (int i = 0; i < operation.operandCount(); i++) {
      Value operand = operation.operand(i);
      if (!(operand instanceof Phi other && other.block() == phi.block())
          && !PhiFolds.isAvailableOnEntry(combiner, operand, phi.block())) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Value hoist(Combiner combiner, Instruction operation, Phi phi) {
    @Nullable Value[] results = new Value[phi.operandCount()];
    BasicBlock remaining = null;
    boolean movesBack = false;
    for (int entry = 0; entry < results.length; entry++) {
      BasicBlock from = phi.incomingBlock(entry);
      Value[] operands = onEdge(operation, phi.block(), from);
      boolean definedByEdge = Arrays.asList(operands).contains(from.terminator());
      int first = phi.indexOf(from);
      Value result =
          first < entry
              ? results[first]
              : definedByEdge ? null : combiner.simplified(operation, operands, from.terminator());
      if (result == null
          || result == phi
          || result == operation
          || Effects.mayTrap(result)
          || !(result instanceof LocalValue
              || Immediates.isImmediate(result)
              || result.type().isPointer())) {
        if (from.terminator().opcode() == Opcode.BR
            && phi.operand(entry).hasOneUse()
            && absorbsCopy(phi.operand(entry), operation)) {
          movesBack = true;
        } else if (remaining != null || !mayCopyInto(combiner, from, operation, phi)) {
          return null;
        } else {
          remaining = from;
          movesBack = true;
        }
      } else {
        results[entry] = result;
      }
    }
    if (movesBack && !combiner.mayMoveBack()) {
      return null;
    }
    Phi merged = combiner.phi(phi.block(), operation.type());
    merged.setDebugLocation(phi.debugLocation());
    for (int entry = 0; entry < results.length; entry++) {
      BasicBlock from = phi.incomingBlock(entry);
      Value result = results[entry];
      merged.addIncoming(
          result != null ? result : copyInto(combiner, operation, phi.block(), from), from);
    }
    return merged;
  }

  /** Whether an entry and a copy of the operation will fold into one instruction. */
  static boolean absorbsCopy(Value entry, Instruction operation) {
    return operation.opcode() == Opcode.ICMP
        && Immediates.splatInt(operation.operand(1)) != null
        && entry instanceof Instruction made
        && (made.opcode() == Opcode.ZEXT
            || made.opcode() == Opcode.SEXT
            || isOffsetUndoneBy(made, operation.predicate())
            || Intrinsic.of(made) == Intrinsic.SCMP
            || Intrinsic.of(made) == Intrinsic.UCMP);
  }

  /** The operation's operands as they are when control comes from one predecessor. */
  private static Value[] onEdge(Instruction operation, BasicBlock block, BasicBlock from) {
    Value[] operands = operation.operands();
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] instanceof Phi phi && phi.block() == block) {
        operands[i] = phi.incomingValue(from);
      }
    }
    return operands;
  }

  /** The copy must run no more often than the phi, and only ever move towards the entry. */
  private static boolean mayCopyInto(
      Combiner combiner, BasicBlock from, Instruction operation, Phi phi) {
    Instruction jump = from.terminator();
    return jump.opcode() == Opcode.BR
        && !jump.isConditionalBranch()
        && (operation.opcode().isDivision()
            ? operation == phi.block().firstNonPhi()
            : Effects.isSpeculatable(operation))
        && combiner.isForwardEdge(from, phi.block());
  }

  private static Value copyInto(
      Combiner combiner, Instruction operation, BasicBlock block, BasicBlock from) {
    Instruction copy = Speculation.copy(operation, onEdge(operation, block, from));
    return combiner.build().before(from.terminator()).insert(copy);
  }

  private static boolean isOffsetUndoneBy(Instruction sum, Predicate predicate) {
    return sum.opcode() == Opcode.ADD
        && sum.operand(1) instanceof IntConstant
        && (predicate.isEquality() || sum.hasFlags(predicate.isSigned() ? Flags.NSW : Flags.NUW));
  }
}
