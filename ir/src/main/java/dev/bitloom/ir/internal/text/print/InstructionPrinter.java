package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;

/** Prints one instruction, without its indentation or its final newline. */
final class InstructionPrinter {
  private static final String CONTINUATION = "\n          ";

  private final TextSink out;
  private final TypePrinter types;
  private final ValuePrinter values;
  private final CallPrinter calls;

  InstructionPrinter(TextSink out, TypePrinter types, ValuePrinter values, CallPrinter calls) {
    this.out = out;
    this.types = types;
    this.values = values;
    this.calls = calls;
  }

  void print(Instruction instruction) {
    if (!instruction.type().isVoid()) {
      values.bare(instruction).put(" = ");
    }
    if (instruction instanceof Call call) {
      out.word(call.tailKind());
      values.operation(call);
      calls.print(call);
      metadata(call);
      calls.comment(call);
      return;
    }
    values.operation(instruction);
    if (instruction instanceof MemoryAccess access) {
      memoryAccess(access);
    } else if (instruction.opcode() != Opcode.UNREACHABLE) {
      operands(instruction);
    }
    metadata(instruction);
  }

  private void metadata(Instruction instruction) {
    if (instruction.debugLocation() != null) {
      out.put(", !dbg ");
      values.metadata.reference(instruction.debugLocation());
    }
    values.metadata.attachments(", ", instruction.attachments());
  }

  private void operands(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode.isExceptionPad() || opcode == Opcode.CATCHRET || opcode == Opcode.CLEANUPRET) {
      exceptionHandling(instruction);
      return;
    }
    out.put(' ');
    int count = instruction.operandCount();
    switch (opcode) {
      case RET -> values.typedOperands(instruction, 0, count).putIf(count == 0, "void");
      case PHI -> phi((Phi) instruction);
      case SWITCH -> switchCases(instruction);
      case SHUFFLEVECTOR -> values.shuffleOperands(instruction);
      case INDIRECTBR -> {
        values.typed(instruction.operand(0)).put(", [");
        values.typedOperands(instruction, 1, count).put(']');
      }
      case GETELEMENTPTR -> {
        types.type(instruction.sourceElementType()).put(", ");
        values.typedOperands(instruction, 0, count);
      }
      case EXTRACTVALUE, INSERTVALUE -> {
        values.typedOperands(instruction, 0, count);
        for (int index : instruction.indices()) {
          out.put(", ").unsigned(index);
        }
      }
      default -> plainOperands(instruction);
    }
  }

  private void plainOperands(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode.isBinary() || opcode.isCompare()) {
      values.typed(instruction.operand(0)).put(", ");
      values.bare(instruction.operand(1));
    } else if (opcode.isCast() || opcode == Opcode.VA_ARG) {
      values.typed(instruction.operand(0)).put(opcode.isCast() ? " to " : ", ");
      types.type(instruction.type());
    } else {
      values.typedOperands(instruction, 0, instruction.operandCount());
    }
  }

  private void phi(Phi phi) {
    types.type(phi.type()).put(' ');
    for (int i = 0; i < phi.operandCount(); i++) {
      out.comma(i).put("[ ");
      values.bare(phi.operand(i)).put(", ");
      values.bare(phi.incomingBlock(i)).put(" ]");
    }
  }

  private void switchCases(Instruction instruction) {
    values.typedOperands(instruction, 0, 2).put(" [");
    for (int i = 2; i < instruction.operandCount(); i += 2) {
      out.put("\n    ");
      values.typedOperands(instruction, i, i + 2);
    }
    out.put("\n  ]");
  }

  private void exceptionHandling(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode == Opcode.LANDINGPAD) {
      landingPad(instruction);
      return;
    }
    out.put(opcode.isExceptionPad() ? " within " : " from ");
    values.bare(instruction.operand(0));
    BasicBlock unwind = instruction.unwindDestination();
    if (opcode.isExceptionPad()) {
      out.put(" [");
      values.typedOperands(instruction, 1, instruction.operandCount() - (unwind == null ? 0 : 1));
      out.put(']');
    }
    if (opcode == Opcode.CATCHRET) {
      out.put(" to ");
      values.typed(instruction.operand(1));
    } else if (unwind != null) {
      out.put(" unwind ");
      values.typed(unwind);
    } else {
      out.putIf(opcode.isTerminator(), " unwind to caller");
    }
  }

  private void landingPad(Instruction pad) {
    out.put(' ');
    types.type(pad.type()).putIf(pad.isCleanup(), CONTINUATION + "cleanup");
    for (int i = 0; i < pad.operandCount(); i++) {
      out.put(CONTINUATION).put(pad.operand(i).type() instanceof ArrayType ? "filter " : "catch ");
      values.typed(pad.operand(i));
    }
  }

  private void memoryAccess(MemoryAccess access) {
    Opcode opcode = access.opcode();
    out.putIf(access.isAtomic() && (opcode == Opcode.LOAD || opcode == Opcode.STORE), " atomic")
        .putIf(access.hasOption(MemoryAccess.WEAK), " weak")
        .putIf(access.isVolatile(), " volatile")
        .putIf(access.hasOption(MemoryAccess.INALLOCA), " inalloca")
        .putIf(access.hasOption(MemoryAccess.SWIFTERROR), " swifterror")
        .putIf(opcode != Opcode.FENCE, " ");
    if (opcode == Opcode.ATOMICRMW) {
      out.word(access.operation());
    }
    boolean showsOperands = opcode != Opcode.ALLOCA || !isImpliedCount(access.operand(0));
    if (opcode == Opcode.ALLOCA || opcode == Opcode.LOAD) {
      types.type(access.accessType()).putIf(showsOperands, ", ");
    }
    values.typedOperands(access, 0, showsOperands ? access.operandCount() : 0);
    if (access.isAtomic()) {
      ordering(access);
    }
    Align alignment = access.statedAlignment();
    if (alignment != null) {
      out.put(", align ").unsigned(alignment.bytes());
    }
    if (opcode == Opcode.ALLOCA && access.type().addressSpace() != 0) {
      out.put(',');
      types.addressSpace(access.type().addressSpace(), 0);
    }
  }

  private static boolean isImpliedCount(Value count) {
    return count instanceof IntConstant integer
        && integer.type().isInteger(32)
        && integer.value().isOne();
  }

  private void ordering(MemoryAccess access) {
    if (!access.syncScope().isEmpty()) {
      out.put(" syncscope(").quoted(access.syncScope()).put(')');
    }
    out.put(' ').put(access.ordering().keyword());
    if (access.opcode() == Opcode.CMPXCHG) {
      out.put(' ').put(access.failureOrdering().keyword());
    }
  }
}
