package dev.bitloom.parser.internal;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Picks an instruction's parser by its opcode, and reads those that only compute a value. */
final class InstructionParser {
  private final Tokens in;
  private final TypeParser types;
  private final ValueParser values;
  private final MemoryAccessParser memory;
  private final ControlFlowParser control;
  private final CallParser calls;

  InstructionParser(Parsers parsers) {
    this.in = parsers.in;
    this.types = parsers.types;
    this.values = parsers.values;
    this.memory = new MemoryAccessParser(parsers);
    this.control = new ControlFlowParser(parsers);
    this.calls = new CallParser(parsers);
  }

  /** An instruction from its opcode to its last operand. */
  Instruction instruction() {
    Opcode opcode = in.token == Token.WORD ? in.symbol.opcode : Opcode.NONE;
    if (opcode == Opcode.NONE) {
      return tailCall();
    }
    in.requireToken(opcode.releases());
    in.next();
    return flagged(opcode);
  }

  private Instruction tailCall() {
    Call.TailKind tail = in.acceptOneOf(CallParser.TAIL_KINDS);
    if (tail == null) {
      throw in.expected(
          "an instruction", Arrays.stream(Opcode.values()).map(Opcode::keyword).toList());
    }
    if (!in.word().equals(Opcode.CALL.keyword())) {
      throw in.expected("'call'");
    }
    in.next();
    calls.nextIs(tail);
    return flagged(Opcode.CALL);
  }

  private Instruction flagged(Opcode opcode) {
    int at = in.start;
    int flags = in.acceptFlags(~Flags.NONE);
    Instruction instruction = operands(opcode);
    if (flags != Flags.NONE) {
      instruction.setFlags(flags);
      Feature feature = Feature.ofFlags(opcode, instruction.type(), instruction.flags());
      if (feature != null) {
        in.require(feature, at);
      }
    }
    return instruction;
  }

  private Instruction operands(Opcode opcode) {
    return switch (opcode) {
      case ALLOCA -> memory.alloca();
      case LOAD -> memory.load();
      case STORE -> memory.store();
      case FENCE -> memory.fence();
      case CMPXCHG -> memory.compareExchange();
      case ATOMICRMW -> memory.readModifyWrite();
      case CALL, INVOKE, CALLBR -> calls.call(opcode);
      case GETELEMENTPTR -> getElementPtr();
      case PHI -> phi();
      case ICMP, FCMP -> compare(opcode);
      case FNEG -> Instructions.fneg(values.typedValue());
      case FREEZE -> Instructions.freeze(values.typedValue());
      case SELECT ->
          Instructions.select(
              values.typedValue(), values.nextTypedValue(), values.nextTypedValue());
      case EXTRACTELEMENT ->
          Instructions.extractElement(values.typedValue(), values.nextTypedValue());
      case INSERTELEMENT ->
          Instructions.insertElement(
              values.typedValue(), values.nextTypedValue(), values.nextTypedValue());
      case SHUFFLEVECTOR -> shuffle();
      case EXTRACTVALUE -> Instructions.extractValue(values.typedValue(), indices(in));
      case INSERTVALUE ->
          Instructions.insertValue(values.typedValue(), values.nextTypedValue(), indices(in));
      case VA_ARG -> vaArg();
      default ->
          opcode.isBinary()
              ? binary(opcode)
              : opcode.isCast() ? cast(opcode) : control.instruction(opcode);
    };
  }

  private Instruction binary(Opcode opcode) {
    Value left = values.typedValue();
    in.expect(Token.COMMA);
    return Instructions.binary(opcode, left, values.value(left.type()));
  }

  private Instruction compare(Opcode opcode) {
    Predicate predicate = ExpressionParser.predicate(in, opcode);
    Value left = values.typedValue();
    in.expect(Token.COMMA);
    return Instructions.compare(predicate, left, values.value(left.type()));
  }

  private Instruction cast(Opcode opcode) {
    Value operand = values.typedValue();
    in.expect(Word.TO);
    return Instructions.cast(opcode, operand, types.type());
  }

  private Instruction vaArg() {
    Value list = values.typedValue();
    in.expect(Token.COMMA);
    return Instructions.vaArg(list, types.type());
  }

  private Instruction shuffle() {
    Value first = values.typedValue();
    Value second = values.nextTypedValue();
    if (!(values.nextTypedValue() instanceof Constant mask)) {
      throw new InvalidIrException("the mask of a shufflevector must be a constant");
    }
    return Instructions.shuffle(first, second, mask);
  }

  private Instruction getElementPtr() {
    Type source = types.type();
    List<Value> operands = new ArrayList<>(4);
    operands.add(values.nextTypedValue());
    while (in.acceptOperandComma()) {
      operands.add(values.typedValue());
    }
    return Instructions.gep(source, operands.toArray(new Value[operands.size()]));
  }

  private Instruction phi() {
    Phi phi = Instructions.phi(types.type());
    if (in.token != Token.OPEN_SQUARE) {
      return phi;
    }
    do {
      in.expect(Token.OPEN_SQUARE);
      Value value = values.value(phi.type());
      in.expect(Token.COMMA);
      phi.addIncoming(value, values.block());
      in.expect(Token.CLOSE_SQUARE);
    } while (in.acceptOperandComma());
    return phi;
  }

  /** The {@code , 0, 1} of an extractvalue or insertvalue. */
  static int[] indices(Tokens in) {
    int[] indices = new int[1];
    int count = 0;
    in.expect(Token.COMMA);
    do {
      indices = count < indices.length ? indices : Arrays.copyOf(indices, 2 * count);
      indices[count++] = in.expectUnsigned32();
    } while (in.acceptOperandComma());
    return count == indices.length ? indices : Arrays.copyOf(indices, count);
  }
}
