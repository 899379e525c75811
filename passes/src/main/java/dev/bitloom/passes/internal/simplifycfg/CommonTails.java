package dev.bitloom.passes.internal.simplifycfg;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.edit.Merging;
import java.util.ArrayList;
import java.util.List;

/** Moves into a join the code with which all its predecessors end. */
final class CommonTails {
  private static final int MOST_PREDECESSORS = 32;

  private CommonTails() {}

  static boolean sink(BasicBlock join) {
    if (join.useCount() < 2 || join.useCount() > MOST_PREDECESSORS || join.isAddressTaken()) {
      return false;
    }
    List<BasicBlock> sources = join.predecessors();
    List<BasicBlock> jumping =
        sources.stream().filter(from -> Blocks.isJump(from.terminator()) && from != join).toList();
    if (jumping.size() < 2) {
      return false;
    }
    BasicBlock target = join;
    boolean changed = false;
    for (List<Instruction> tails = lastOf(jumping);
        canSink(tails, target);
        tails = lastOf(jumping)) {
      if (target.useCount() > jumping.size()) {
        // A block of their own costs a jump, which only the removal of something heavy pays for.
        if (Effects.isSpeculatable(tails.get(0))
            || jumping.stream()
                .anyMatch(from -> from.terminator().attachments().has(MetadataKinds.LOOP))) {
          break;
        }
        target = Blocks.splitPredecessors(join, jumping, "");
      }
      sink(tails, target);
      changed = true;
    }
    return changed;
  }

  private static List<Instruction> lastOf(List<BasicBlock> blocks) {
    List<Instruction> tails = new ArrayList<>();
    for (BasicBlock block : blocks) {
      Instruction last = block.terminator().previous();
      if (last == null) {
        return List.of();
      }
      tails.add(last);
    }
    return tails;
  }

  private static boolean canSink(List<Instruction> tails, BasicBlock join) {
    if (tails.isEmpty() || tails.get(0).opcode().isExceptionPad()) {
      return false;
    }
    Instruction first = tails.get(0);
    Instruction user = first.hasUses() ? requireNonNull(first.firstUse()).user() : null;
    for (Instruction tail : tails) {
      boolean feedsUser =
          user == null
              ? !tail.hasUses()
              : tail.hasOneUse()
                  && user instanceof Phi phi
                  && phi.block() == join
                  && phi.incomingValue(tail.block()) == tail;
      if (!feedsUser || !Hoisting.areAlike(first, tail)) {
        return false;
      }
    }
    int varying = 0;
    for (int i = 0; i < first.operandCount(); i++) {
      if (differAt(tails, i) && (++varying > 1 || !mayVary(tails, i))) {
        return false;
      }
    }
    return true;
  }

  /** An operand from the join itself has another value on the edge than after it. */
  private static boolean differAt(List<Instruction> tails, int index) {
    Value operand = tails.get(0).operand(index);
    return tails.stream().anyMatch(tail -> tail.operand(index) != operand)
        || (operand instanceof Instruction made
            && made.block() == tails.get(0).block().terminator().successor(0));
  }

  /**
   * A phi would hide an alloca from being split, a callee from being inlined, or a divisor from
   * being a constant.
   */
  private static boolean mayVary(List<Instruction> tails, int index) {
    Instruction first = tails.get(0);
    boolean isAddress = first instanceof MemoryAccess access && index == access.pointerIndex();
    if (isAddress
        || first.opcode() == Opcode.GETELEMENTPTR
        || (first instanceof Call call
            && (index >= call.argumentCount()
                || !Costs.isRealCall(call)
                || Intrinsic.of(call) != Intrinsic.NONE))
        || first.operand(index).type().kind() == TypeKind.TOKEN
        || first.opcode() == Opcode.SHUFFLEVECTOR) {
      return false;
    }
    return tails.stream()
        .map(tail -> tail.operand(index))
        .noneMatch(
            operand ->
                Effects.mayTrap(operand)
                    || (operand instanceof Constant && first.opcode().isDivision())
                    || (operand.type().isPointer()
                        && (Pointers.underlyingObject(operand).opcode() == Opcode.ALLOCA
                            || Pointers.isSwiftError(operand))));
  }

  private static void sink(List<Instruction> tails, BasicBlock join) {
    Instruction first = tails.get(0);
    Instruction merged = first.copy();
    for (int i = 0; i < first.operandCount(); i++) {
      if (differAt(tails, i)) {
        Phi phi = join.prepend(Instructions.phi(first.operand(i).type()));
        for (Instruction tail : tails) {
          phi.addIncoming(tail.operand(i), tail.block());
        }
        merged.setOperand(i, phi);
      }
    }
    merged.insertBefore(join.firstNonPhi());
    for (Instruction user : first.users()) {
      user.replaceAllUsesWith(merged);
      user.erase();
    }
    for (Instruction tail : tails) {
      Merging.absorb(merged, tail);
      merged.setDebugLocation(Merging.location(merged, tail));
      tail.erase();
    }
  }
}
