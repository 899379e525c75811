package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_20;

import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;

/** Walks a function's instructions once: sees to blocks and operands, and hands out the rest. */
final class BodyChecks {
  private final Report report;
  private final ConstantChecks constants;
  private final MetadataWalk metadata;
  private final Flow flow = new Flow();
  private final PhiChecks phis;
  private final MemoryChecks memory;
  private final CallChecks calls;
  private final ExceptionChecks exceptions;
  private final AttachmentChecks attachments;
  private final DebugUseChecks debugUses;

  BodyChecks(
      Report report,
      Marks marks,
      ConstantChecks constants,
      MetadataWalk metadata,
      AttributeChecks attributes) {
    this.report = report;
    this.constants = constants;
    this.metadata = metadata;
    this.phis = new PhiChecks(report, flow);
    this.memory = new MemoryChecks(report, constants);
    this.exceptions = new ExceptionChecks(report, flow);
    this.attachments = new AttachmentChecks(report, marks, metadata);
    this.debugUses = new DebugUseChecks(report, metadata);
    this.calls =
        new CallChecks(
            report,
            constants,
            attributes,
            new IntrinsicChecks(report, flow, attachments, debugUses),
            flow);
  }

  void check(IrFunction function) {
    if (!checkBlocks(function)) {
      return;
    }
    flow.reset(function);
    debugUses.enter(function);
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      for (Instruction instruction = block.first();
          instruction != null;
          instruction = instruction.next()) {
        report.at(instruction);
        checkInstruction(instruction, block, function);
      }
    }
    memory.checkArguments(function);
    exceptions.finish();
    calls.finish(function);
  }

  /** Says whether the blocks form a graph, without which nothing else can be checked. */
  private boolean checkBlocks(IrFunction function) {
    int before = report.count();
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      if (!block.isTerminated()) {
        report.at(block);
        report.fail("a block must end in a terminator");
        continue;
      }
      Instruction terminator = block.terminator();
      report.at(terminator);
      for (int i = terminator.successorCount() - 1; i >= 0; i--) {
        int operand =
            terminator.opcode() == Opcode.SWITCH ? 2 * i + 1 : terminator.operandCount() - 1 - i;
        report.require(
            terminator.operand(operand) instanceof BasicBlock target && isIn(target, function),
            "a successor must be a block of the same function");
      }
    }
    return report.count() == before;
  }

  private static boolean isIn(BasicBlock block, IrFunction function) {
    return Internals.ir().owner(block) == function;
  }

  private void checkInstruction(Instruction instruction, BasicBlock block, IrFunction function) {
    constants.check(instruction.type());
    boolean sound = !(instruction instanceof Phi phi) || phis.check(phi);
    for (int i = 0, count = instruction.operandCount(); i < count; i++) {
      Value operand = instruction.operand(i);
      if (operand instanceof Instruction definition) {
        if (Internals.ir().owner(definition) != function
            || definition.block() != block
            || !definition.comesBefore(instruction)
            || instruction instanceof Phi) {
          checkDistantUse(definition, instruction, sound ? i : -1, function);
        }
      } else if (operand instanceof Constant constant) {
        checkConstant(constant, instruction, i);
      } else {
        checkOtherOperand(operand, instruction, function);
      }
    }
    checkByOpcode(instruction, function);
    if (!instruction.attachments().isEmpty()) {
      attachments.check(instruction);
      debugUses.checkAttachments(instruction);
    }
    if (instruction.debugLocation() != null
        || instruction.firstDebugRecord() != null
        || instruction instanceof Call) {
      debugUses.check(instruction);
    }
  }

  /** A negative index stands for an entry of a phi whose blocks make no sense. */
  private void checkDistantUse(
      Instruction definition, Instruction user, int index, IrFunction function) {
    if (!report.require(
            Internals.ir().owner(definition) == function, "an operand is not in this function")
        || index < 0) {
      return;
    }
    BasicBlock home = definition.block();
    boolean plainly =
        !definition.opcode().isTerminator()
            && (user instanceof Phi phi
                ? home.previous() == null || home == phi.incomingBlock(index)
                : home.previous() == null && home != user.block());
    if (!plainly && !flow.dominators().dominatesUse(definition, user, index)) {
      report.fail(
          definition == user
              ? "only a phi can use its own result"
              : "operand " + index + " does not dominate this use");
    }
  }

  private void checkConstant(Constant constant, Instruction user, int index) {
    constants.checkUsed(constant);
    if (constant instanceof GlobalVariable variable) {
      GlobalChecks.checkUse(report, variable);
    } else if ((constant instanceof IrFunction || constant instanceof InlineAsm)
        && !(user instanceof Call call && call.calleeIndex() == index)) {
      report.require(!(constant instanceof InlineAsm), "inline assembly can only be called");
      report.require(
          !Intrinsic.isReserved(constant)
              || (user instanceof Call call
                  && index >= call.argumentCount()
                  && Shapes.bundle(call, BundleChecks.ATTACHED_CALL) != null),
          "the address of an intrinsic cannot be taken");
    }
  }

  private void checkOtherOperand(Value operand, Instruction user, IrFunction function) {
    if (operand instanceof MetadataValue wrapped) {
      metadata.checkArgument(
          wrapped.metadata(),
          function,
          user instanceof Call call && Intrinsic.of(call).isIn("dbg."));
    } else if (operand instanceof Argument argument) {
      report.require(argument.function() == function, "an operand is not in this function");
      report.require(
          !function.hasAttribute(AttributeKind.NAKED),
          LLVM_20,
          "a naked function cannot use its arguments");
    } else if (operand instanceof BasicBlock block && isIn(block, function)) {
      report.require(
          block.previous() != null || !user.opcode().isTerminator(),
          "the entry block cannot have predecessors");
    } else {
      report.fail("an operand is not in this function");
    }
  }

  private void checkByOpcode(Instruction instruction, IrFunction function) {
    Opcode opcode = instruction.opcode();
    if (opcode.releases() != ReleaseRange.ALL) {
      report.require(opcode.releases(), opcode.keyword());
    }
    report.require(
        instruction.next() == null || !opcode.isTerminator(), "a terminator must end its block");
    if (instruction.flags() != Flags.NONE) {
      constants.checkFlags(instruction);
    }
    switch (opcode) {
      case GETELEMENTPTR, PTRTOADDR, PTRTOINT, INTTOPTR -> constants.checkAddressing(instruction);
      case RET -> checkReturn(instruction, function.functionType().returnType());
      case SWITCH -> checkCases(instruction);
      case ALLOCA, LOAD, STORE, FENCE, CMPXCHG, ATOMICRMW ->
          memory.check((MemoryAccess) instruction);
      case CALL, CALLBR -> calls.check((Call) instruction);
      case INVOKE -> {
        calls.check((Call) instruction);
        exceptions.check(instruction);
      }
      case RESUME, LANDINGPAD, CATCHPAD, CLEANUPPAD, CATCHSWITCH, CATCHRET, CLEANUPRET ->
          exceptions.check(instruction);
      case SHUFFLEVECTOR -> {
        if (instruction.type().isScalable()) {
          report.require(Feature.SCALABLE_SHUFFLE);
        }
      }
      case PHI, SELECT, FREEZE, VA_ARG, BITCAST ->
          report.require(
              instruction.type().kind() != TypeKind.METADATA,
              "metadata can only be an argument of an intrinsic");
      default -> {}
    }
  }

  private void checkReturn(Instruction ret, Type result) {
    if (ret.operandCount() == 0 ? !result.isVoid() : ret.operand(0).type() != result) {
      report.fail("the function must return " + result);
    }
  }

  private void checkCases(Instruction instruction) {
    int[] ids = new int[instruction.caseCount()];
    for (int i = 0; i < ids.length; i++) {
      Value value = instruction.operand(2 * i + 2);
      ids[i] =
          report.require(value instanceof IntConstant, "a case must be an integer constant")
              ? value.id()
              : ~i;
    }
    Arrays.sort(ids);
    for (int i = 1; i < ids.length; i++) {
      report.require(ids[i - 1] != ids[i], "two cases have the same value");
    }
  }
}
