package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.FunctionCode;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes branches, returns and the instructions of exception handling. */
final class ControlReader {
  /** Starts the switch of LLVM 3.2 and 3.3, whose cases were ranges. A hash is in the low bits. */
  private static final int CASE_RANGES_MAGIC = 0x4B5;

  private static final int BYTES_PER_CASE = 128;
  private static final int FILTER_CLAUSE = 1;

  private final Body body;
  private final RecordCursor record;

  ControlReader(Body body) {
    this.body = body;
    this.record = body.record;
  }

  Instruction ret() {
    return record.hasNext()
        ? Instructions.ret(body.nextTypedValue())
        : Instructions.retVoid(body.context);
  }

  Instruction branch() {
    BasicBlock first = body.nextBlock();
    if (!record.hasNext()) {
      return Instructions.branch(first);
    }
    BasicBlock second = body.nextBlock();
    return Instructions.branch(body.nextValue(body.context.boolType()), first, second);
  }

  Instruction indirectBranch() {
    Value address = body.nextValue(record.nextType());
    return Instructions.indirectBranch(address, body.nextBlocks(record.remaining()));
  }

  Instruction switchOn() {
    boolean hasRanges = record.peek() >>> 16 == CASE_RANGES_MAGIC;
    if (hasRanges) {
      record.skip();
    }
    Value subject = body.nextValue(record.nextType());
    if (subject.type().isPointer()) {
      // A switch on a pointer is taken as one on its address.
      Type address = body.function.module().dataLayout().intPtrType(subject.type());
      subject = body.append(Instructions.cast(Opcode.PTRTOINT, subject, address));
    }
    Instruction instruction = Instructions.switchOn(subject, body.nextBlock());
    if (hasRanges) {
      for (int targets = record.nextCount(); targets > 0; targets--) {
        readCaseRanges(instruction);
      }
      return instruction;
    }
    while (record.hasNext()) {
      if (!(asNumber(body.values.value(record.next()), subject.type())
          instanceof IntConstant value)) {
        throw new InvalidIrException("a case of a switch is not an integer constant");
      }
      instruction.addCase(value, body.nextBlock());
    }
    return instruction;
  }

  /** Reads the ranges that lead to one block, and makes a case of each value in them. */
  private void readCaseRanges(Instruction instruction) {
    int width = instruction.operand(0).type().scalarBits();
    List<IntConstant> values = new ArrayList<>();
    for (int ranges = record.nextCount(); ranges > 0; ranges--) {
      boolean single = record.nextBoolean();
      ApInt low = nextCaseBound(width);
      ApInt high = single ? low : nextCaseBound(width);
      for (ApInt value = low; value.ule(high); value = value.add(ApInt.one(width))) {
        body.tables.budget.spend(BYTES_PER_CASE + width / Byte.SIZE);
        values.add(IntConstant.of(body.context, value));
        if (value.equals(high)) {
          break;
        }
      }
    }
    BasicBlock target = body.nextBlock();
    for (IntConstant value : values) {
      instruction.addCase(value, target);
    }
  }

  private ApInt nextCaseBound(int width) {
    body.tables.budget.spendInteger(width);
    return record.nextWide(width, width > Long.SIZE ? record.nextInt() : 1);
  }

  Instruction landingPad() {
    Type type = record.nextType();
    if (record.code() == FunctionCode.LANDING_PAD_OLD) {
      movePersonalityToFunction(body.nextConstant());
    }
    boolean cleanup = record.nextBoolean();
    Constant[] clauses = new Constant[record.nextCount()];
    for (int i = 0; i < clauses.length; i++) {
      boolean filter = record.next() == FILTER_CLAUSE;
      clauses[i] = body.nextConstant();
      if (filter != (clauses[i].type() instanceof ArrayType)) {
        throw new InvalidIrException("a landingpad's filters, and only they, must be arrays");
      }
    }
    return Instructions.landingPad(type, cleanup, clauses);
  }

  private void movePersonalityToFunction(Constant personality) {
    Constant earlier = body.function.personality();
    if (earlier != null && earlier != personality) {
      throw new InvalidIrException("the landingpads of one function differ in personality");
    }
    body.function.setPersonality(personality);
  }

  Instruction catchSwitch() {
    return Instructions.catchSwitch(nextPad(), body.nextBlocks(record.nextCount()), nextUnwind());
  }

  Instruction pad(Opcode opcode) {
    Value parent = nextPad();
    Value[] arguments = new Value[record.nextCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = body.nextTypedValue();
    }
    return Instructions.pad(opcode, parent, arguments);
  }

  Instruction catchRet() {
    return Instructions.catchRet(nextPad(), body.nextBlock());
  }

  Instruction cleanupRet() {
    return Instructions.cleanupRet(nextPad(), nextUnwind());
  }

  private Value nextPad() {
    return body.nextValue(body.context.tokenType());
  }

  private @Nullable BasicBlock nextUnwind() {
    return record.hasNext() ? body.nextBlock() : null;
  }

  /** A constant pointer that is a plain number, or its address, as that number; else the value. */
  private Value asNumber(Value value, Type type) {
    Value pointer = value.opcode() == Opcode.PTRTOINT ? value.operand(0) : value;
    if (!(value instanceof Constant) || !pointer.type().isPointer() || !type.isInteger()) {
      return value;
    } else if (pointer instanceof NullConstant) {
      return type.zero();
    }
    int pointerBits =
        body.function.module().dataLayout().pointerBits(pointer.type().addressSpace());
    return pointer.opcode() == Opcode.INTTOPTR && pointer.operand(0) instanceof IntConstant number
        ? Constants.integer(
            type,
            ApInt.of(
                type.scalarBits(), ApInt.of(pointerBits, number.value().toUnsigned()).toUnsigned()))
        : value;
  }
}
