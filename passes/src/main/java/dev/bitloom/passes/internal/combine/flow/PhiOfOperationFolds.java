package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.LegalIntegers;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.edit.Merging;
import org.jspecify.annotations.Nullable;

/** When every entry of a phi is the same operation, does it once, after a phi of its operands. */
public final class PhiOfOperationFolds {
  private PhiOfOperationFolds() {}

  public static @Nullable Value sink(Combiner combiner, Phi phi) {
    if (phi.operandCount() < 2
        || !(phi.operand(0) instanceof Instruction first)
        || !canSink(first)
        || phi.block().firstInsertionPoint() == null) {
      return null;
    }
    int varying = -1;
    int shared = 0;
    for (int entry = 0; entry < phi.operandCount(); entry++) {
      if (!(phi.operand(entry) instanceof Instruction other)
          || !isSameButForAlignment(first, other)
          || !Merging.canMerge(first, other)
          || OperationOfPhiFolds.absorbsCopy(other.operand(0), other)
          || (other.opcode() == Opcode.LOAD
              && !reachesEdgeUnchanged(other, phi.incomingBlock(entry)))) {
        return null;
      }
      shared += Match.hasOneUser(other) ? 0 : 1;
      for (int i = 0; i < first.operandCount(); i++) {
        // An operand made in this very block has another value on the edge than it has after it.
        if (other.operand(i) != first.operand(i)
            || (first.operand(i) instanceof Instruction made && made.block() == phi.block())) {
          if ((varying >= 0 && varying != i) || !isWorthVarying(other, i, combiner.layout())) {
            return null;
          }
          varying = i;
        }
      }
    }
    // Entries that others use stay, so the phi itself must go.
    return shared == 0
            || (varying < 0 && shared < phi.operandCount() && first.opcode() != Opcode.LOAD)
        ? rebuild(combiner, phi, first, varying)
        : null;
  }

  private static boolean canSink(Instruction operation) {
    return switch (operation.opcode()) {
      case GETELEMENTPTR, EXTRACTVALUE, INSERTVALUE, FNEG -> true;
      case LOAD -> ((MemoryAccess) operation).isSimple();
      default ->
          operation.opcode().isBinary()
              || operation.opcode().isCast()
              || operation.opcode().isCompare();
    };
  }

  private static boolean reachesEdgeUnchanged(Instruction load, BasicBlock from) {
    Instruction later = load.block() == from ? load.next() : load;
    for (int steps = 0;
        later != null && later != load && steps < PhiFolds.REACH && !Effects.mayWrite(later);
        steps++) {
      later = later.next();
    }
    return later == null;
  }

  /**
   * A constant index or divisor is cheaper than a variable one, a phi of allocas would stop them
   * from becoming registers, and a phi should not take on a worse width.
   */
  private static boolean isWorthVarying(Instruction operation, int index, DataLayout layout) {
    Value operand = operation.operand(index);
    Opcode opcode = operation.opcode();
    if (operand.type().isPointer() && !opcode.isCompare()) {
      return Pointers.underlyingObject(operand).opcode() != Opcode.ALLOCA
          && !(operand instanceof Argument argument
              && argument.attributes().has(AttributeKind.SWIFT_ERROR));
    }
    if (opcode.isCast() && operand.type().isInteger() && operation.type().isInteger()) {
      return LegalIntegers.isNoWorse(layout, operation.type(), operand.type());
    }
    return !(operand instanceof Constant && (opcode == Opcode.GETELEMENTPTR || opcode.isDivision()))
        && Match.mayVary(operation, index);
  }

  private static Value rebuild(Combiner combiner, Phi phi, Instruction first, int varying) {
    Instruction merged = first.copy();
    merged.setName("");
    Phi operands = varying < 0 ? null : combiner.phi(phi.block(), first.operand(varying).type());
    for (int entry = 0; entry < phi.operandCount(); entry++) {
      Instruction other = (Instruction) phi.operand(entry);
      Merging.absorb(merged, other);
      if (merged instanceof MemoryAccess load
          && !((MemoryAccess) other).alignment().isAtLeast(load.alignment())) {
        load.setAlignment(((MemoryAccess) other).alignment());
      }
      merged.setDebugLocation(Merging.location(merged, other));
      if (operands != null) {
        operands.addIncoming(other.operand(varying), phi.incomingBlock(entry));
      }
    }
    if (operands != null) {
      merged.setOperand(varying, operands);
    }
    return combiner.build().insert(merged);
  }

  private static boolean isSameButForAlignment(Instruction first, Instruction other) {
    return first.opcode() == Opcode.LOAD
        ? other.opcode() == Opcode.LOAD
            && ((MemoryAccess) other).isSimple()
            && other.operand(0).type() == first.operand(0).type()
        : other.isSameOperationAs(first);
  }
}
