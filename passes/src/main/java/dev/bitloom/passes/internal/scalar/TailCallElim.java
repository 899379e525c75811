package dev.bitloom.passes.internal.scalar;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Marks the calls that leave their caller's frame alone, and turns a function's last call of itself
 * into a loop.
 */
public final class TailCallElim implements FunctionPass {
  /**
   * A call whose result is returned, perhaps after one operation that can be done beforehand
   * instead.
   */
  private record Site(Call call, @Nullable Instruction accumulation) {}

  @Override
  public Change run(FunctionContext context) {
    IrFunction function = context.function();
    Attribute disabled = function.attributes().function().find("disable-tail-calls");
    if ((disabled != null && disabled.value().equals("true")) || Permissions.maySuspend(function)) {
      return Change.NONE;
    }
    List<Call> calls = new ArrayList<>();
    List<LocalValue> frame = new ArrayList<>();
    for (Argument argument : function.arguments()) {
      AttributeSet attributes = argument.attributes();
      if (attributes.has(AttributeKind.IN_ALLOCA)
          || attributes.has(AttributeKind.PREALLOCATED)
          || attributes.has(AttributeKind.SWIFT_ERROR)) {
        return Change.NONE;
      } else if (attributes.has(AttributeKind.BY_VAL)) {
        frame.add(argument);
      }
    }
    for (Instruction instruction : function.instructions()) {
      if (instruction.opcode() == Opcode.ALLOCA) {
        frame.add(instruction);
      } else if (instruction instanceof Call call) {
        if (call.hasFunctionAttribute(AttributeKind.RETURNS_TWICE)
            || Intrinsic.of(call) == Intrinsic.VA_START) {
          return Change.NONE;
        }
        calls.add(call);
      }
    }
    boolean marked = mark(calls, frame, context);
    boolean mayLoop =
        !function.functionType().isVarArg()
            && frame.stream().allMatch(Pointers::isInFixedFrame)
            && !function.isInterposable()
            // These must stay in the entry block, and run once.
            && calls.stream()
                .map(Intrinsic::of)
                .noneMatch(
                    intrinsic ->
                        intrinsic == Intrinsic.EXPERIMENTAL_CONVERGENCE_ENTRY
                            || intrinsic == Intrinsic.LOCALESCAPE);
    return mayLoop && loop(calls, context) ? Change.CONTROL_FLOW : Change.instructionsIf(marked);
  }

  private static boolean mark(List<Call> calls, List<LocalValue> frame, FunctionContext context) {
    Set<Instruction> users = new HashSet<>();
    List<LocalValue> escaping = new ArrayList<>();
    for (LocalValue object : frame) {
      if (!Captures.forEachUse(
          object,
          (use, kind) -> {
            users.add(use.user());
            return true;
          })) {
        return false;
      }
      if (context.aliases().captures().escapes(object)) {
        escaping.add(object);
      }
    }
    boolean changed = false;
    for (Call call : escaping.size() > Byte.SIZE ? List.<Call>of() : calls) {
      if (call.opcode() == Opcode.CALL
          && call.tailKind() == Call.TailKind.NONE
          && !call.hasBundles()
          && !users.contains(call)
          && (Costs.isRealCall(call)
              || Fills.is(call, Intrinsic.MEMCPY)
              || Fills.is(call, Intrinsic.MEMSET))
          && escaping.stream()
              .noneMatch(object -> context.aliases().captures().hasEscapedBy(object, call))) {
        call.setTailKind(Call.TailKind.TAIL);
        changed = true;
      }
    }
    return changed;
  }

  private static boolean loop(List<Call> calls, FunctionContext context) {
    IrFunction function = context.function();
    List<Site> sites = new ArrayList<>();
    Opcode operation = null;
    for (Call call : calls) {
      Site site =
          call.calledFunction() == function
                  && !call.hasBundles()
                  && call.tailKind() == Call.TailKind.TAIL
                  && call.callingConvention() == function.callingConvention()
              ? siteOf(call)
              : null;
      if (site != null
          && (site.accumulation == null
              || operation == null
              || site.accumulation.opcode() == operation)) {
        sites.add(site);
        operation = site.accumulation != null ? site.accumulation.opcode() : operation;
      }
    }
    if (sites.isEmpty() || (operation != null && calls.stream().anyMatch(Calls::isTiedToReturn))) {
      return false;
    }
    BasicBlock entry = function.entryBlock();
    BasicBlock header = Blocks.splitAt(requireNonNull(entry.first()), "");
    Instruction enter = entry.append(Instructions.branch(header));
    for (Instruction instruction : header) {
      if (instruction.opcode() == Opcode.ALLOCA) {
        instruction.remove();
        instruction.insertBefore(enter);
      }
    }
    List<Phi> parameters = new ArrayList<>();
    for (Argument argument : function.arguments()) {
      Phi phi = header.prepend(Instructions.phi(argument.type()));
      argument.replaceAllUsesWith(phi);
      phi.addIncoming(argument, entry);
      parameters.add(phi);
    }
    Type type = function.functionType().returnType();
    Phi total = operation == null ? null : header.prepend(Instructions.phi(type));
    if (total != null) {
      total.addIncoming(
          Constants.integer(type, operation == Opcode.MUL ? 1 : operation == Opcode.AND ? -1 : 0),
          entry);
    }
    for (Site site : sites) {
      context.remark(site.call, true, "turned a recursive call into a loop");
      jumpBack(site, header, parameters, total);
    }
    for (BasicBlock block : total == null ? List.<BasicBlock>of() : function.blocks()) {
      Instruction exit = block.terminator();
      if (exit.opcode() == Opcode.RET) {
        exit.setOperand(
            0,
            new FoldingBuilder(context)
                .before(exit)
                .binary(requireNonNull(operation), requireNonNull(total), exit.operand(0)));
      }
    }
    context.invalidate(Change.CONTROL_FLOW);
    DeadBlocks.deleteUnreachable(context);
    return true;
  }

  private static @Nullable Site siteOf(Call call) {
    Value result = call;
    Instruction accumulation = null;
    Instruction at = requireNonNull(call.next());
    for (; !at.opcode().isTerminator(); at = requireNonNull(at.next())) {
      boolean usesResult = Arrays.asList(at.operands()).contains(result);
      if (usesResult
          && accumulation == null
          && at.opcode().isIntegerBinary()
          && at.opcode().isCommutative()
          && call.hasOneUse()
          && at.hasOneUse()) {
        result = accumulation = at;
      } else if (usesResult
          || !(Effects.isSpeculatable(at) || Intrinsic.of(at) == Intrinsic.LIFETIME_END)) {
        return null;
      }
    }
    Instruction exit = Blocks.isJump(at) ? at.successor(0).firstNonPhi() : at;
    Value returned =
        exit.opcode() != Opcode.RET || exit.operandCount() == 0
            ? null
            : exit != at && exit.operand(0) instanceof Phi phi && phi.block() == exit.block()
                ? phi.incomingValue(call.block())
                : exit.operand(0);
    return exit.opcode() == Opcode.RET && (exit.operandCount() == 0 || returned == result)
        ? new Site(call, accumulation)
        : null;
  }

  private static void jumpBack(
      Site site, BasicBlock header, List<Phi> parameters, @Nullable Phi total) {
    BasicBlock block = site.call.block();
    for (int i = 0; i < parameters.size(); i++) {
      parameters.get(i).addIncoming(site.call.argument(i), block);
    }
    if (total != null) {
      total.addIncoming(site.accumulation == null ? total : site.accumulation, block);
    }
    if (total != null && site.accumulation != null) {
      site.accumulation.setOperand(site.accumulation.operand(0) == site.call ? 0 : 1, total);
      Merging.dropPoisonSources(site.accumulation);
    }
    block.successors().forEach(successor -> successor.removePredecessor(block));
    Blocks.replaceTerminator(block.terminator(), Instructions.branch(header));
    DeadCode.discard(site.call);
  }
}
