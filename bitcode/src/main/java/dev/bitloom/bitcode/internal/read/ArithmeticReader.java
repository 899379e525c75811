package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.FunctionCode;
import dev.bitloom.bitcode.internal.format.Wire;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;

/** Decodes the instructions that only compute a value from others. */
final class ArithmeticReader {
  private final Body body;
  private final RecordCursor record;

  ArithmeticReader(Body body) {
    this.body = body;
    this.record = body.record;
  }

  Instruction unary() {
    Value operand = body.nextTypedValue();
    Wire.UNARY.decode(record.next());
    return withFlags(Instructions.fneg(operand));
  }

  Instruction binary() {
    Value left = body.nextTypedValue();
    Value right = body.nextValue(left.type());
    Opcode opcode = Wire.binary(left.type()).decode(record.next());
    return withFlags(Instructions.binary(opcode, left, right));
  }

  Instruction cast() {
    Value operand = body.nextTypedValue();
    Type type = record.nextType();
    Opcode opcode = Wire.CAST.decode(record.next());
    Type integer = OldCasts.detour(opcode, operand.type(), type);
    if (integer != null) {
      Value bits = body.append(Instructions.cast(Opcode.PTRTOINT, operand, integer));
      return Instructions.cast(Opcode.INTTOPTR, bits, type);
    }
    return withFlags(Instructions.cast(opcode, operand, type));
  }

  Instruction compare() {
    Value left = body.nextTypedValue();
    Value right = body.nextValue(left.type());
    return withFlags(Instructions.compare(Wire.PREDICATE.decode(record.next()), left, right));
  }

  Instruction select() {
    Value ifTrue = body.nextTypedValue();
    Value ifFalse = body.nextValue(ifTrue.type());
    Value condition =
        record.code() == FunctionCode.SELECT
            ? body.nextTypedValue()
            : body.nextValue(body.context.boolType());
    return withFlags(Instructions.select(condition, ifTrue, ifFalse));
  }

  Instruction phi() {
    Phi phi = Instructions.phi(record.nextType());
    while (record.remaining() >= 2) {
      phi.addIncoming(body.nextSignedValue(phi.type()), body.nextBlock());
    }
    return withFlags(phi);
  }

  Instruction extractElement() {
    return Instructions.extractElement(body.nextTypedValue(), body.nextTypedValue());
  }

  Instruction insertElement() {
    Value vector = body.nextTypedValue();
    Value element = body.nextValue(vector.type().scalarType());
    return Instructions.insertElement(vector, element, body.nextTypedValue());
  }

  Instruction shuffle() {
    Value first = body.nextTypedValue();
    return Instructions.shuffle(first, body.nextValue(first.type()), body.nextConstant());
  }

  Instruction extractValue() {
    return Instructions.extractValue(body.nextTypedValue(), restAsIndices());
  }

  Instruction insertValue() {
    return Instructions.insertValue(body.nextTypedValue(), body.nextTypedValue(), restAsIndices());
  }

  private int[] restAsIndices() {
    int[] indices = new int[record.remaining()];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = record.nextUnsignedInt();
    }
    return indices;
  }

  private Instruction withFlags(Instruction instruction) {
    if (record.hasNext()) {
      instruction.setFlags(Wire.decodeFlags(instruction.opcode(), record.next()));
    }
    return instruction;
  }
}
