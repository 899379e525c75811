package dev.bitloom.passes.internal.lower;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps in an alloca each phi, and each value that is used outside its block. */
public final class Reg2Mem implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    IrFunction function = context.function();
    // A catchswitch's block has no room for a load or a store.
    if (function.blocks().stream().anyMatch(block -> block.firstInsertionPoint() == null)) {
      return Change.NONE;
    }
    List<Instruction> demoted =
        Streams.stream(function.instructions()).filter(Reg2Mem::isDemoted).toList();
    Change change = Change.instructionsIf(!demoted.isEmpty());
    for (Instruction value : demoted) {
      for (int i = 0; i < value.successorCount(); i++) {
        if (!value.successor(i).firstNonPhi().opcode().isExceptionPad()) {
          Blocks.splitEdge(value, i);
          change = Change.CONTROL_FLOW;
        }
      }
    }
    FoldingBuilder build = new FoldingBuilder(context);
    for (Instruction value : demoted) {
      demoteUses(value, build);
    }
    for (Instruction value : demoted) {
      if (value instanceof Phi phi) {
        demotePhi(phi, build);
      }
    }
    return change;
  }

  private static boolean isDemoted(Instruction value) {
    boolean isInFrame =
        value.opcode() == Opcode.ALLOCA
            && (value.block() == value.function().entryBlock()
                || ((MemoryAccess) value).hasOption(MemoryAccess.SWIFTERROR));
    return value.type().isSized()
        && !isInFrame
        && (value instanceof Phi || !distantUses(value).isEmpty());
  }

  private static List<Use> distantUses(Instruction value) {
    List<Use> uses = new ArrayList<>();
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (use.user().block() != value.block() || use.user() instanceof Phi) {
        uses.add(use);
      }
    }
    return uses;
  }

  private static void demoteUses(Instruction value, FoldingBuilder build) {
    List<Use> uses = distantUses(value);
    if (uses.isEmpty()) {
      return;
    }
    MemoryAccess slot = slotFor(value);
    // A phi's entries for one block must agree.
    Map<Instruction, Value> reloads = new HashMap<>();
    for (Use use : uses) {
      Instruction user = use.user();
      Instruction place =
          user instanceof Phi phi ? phi.incomingBlock(use.index()).terminator() : user;
      user.setOperand(
          use.index(),
          reloads.computeIfAbsent(
              place, unused -> build.before(place).load(value.type(), slot, slot.alignment())));
    }
    for (int i = 0; i < value.successorCount(); i++) {
      if (!value.successor(i).firstNonPhi().opcode().isExceptionPad()) {
        build.before(value.successor(i).firstNonPhi()).store(value, slot, slot.alignment());
      }
    }
    if (value.successorCount() == 0) {
      Instruction after = value instanceof Phi ? value.block().firstInsertionPoint() : value.next();
      build.before(requireNonNull(after)).store(value, slot, slot.alignment());
    }
  }

  private static void demotePhi(Phi phi, FoldingBuilder build) {
    MemoryAccess slot = slotFor(phi);
    for (int i = 0; i < phi.operandCount(); i++) {
      build.before(phi.incomingBlock(i).terminator()).store(phi.operand(i), slot, slot.alignment());
    }
    Instruction load =
        build
            .before(requireNonNull(phi.block().firstInsertionPoint()))
            .load(phi.type(), slot, slot.alignment());
    load.takeName(phi);
    phi.replaceAllUsesWith(load);
    phi.erase();
  }

  private static MemoryAccess slotFor(Instruction value) {
    DataLayout layout = value.function().module().dataLayout();
    Value one = IntConstant.of(value.context().intType(Integer.SIZE), 1);
    return value
        .function()
        .entryBlock()
        .prepend(
            Instructions.alloca(
                value.type(),
                one,
                layout.allocaAddressSpace(),
                layout.preferredAlignment(value.type())));
  }
}
