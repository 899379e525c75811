package dev.bitloom.parser.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Terminators other than calls, and exception pads, after their opcode. */
final class ControlFlowParser {
  static final BasicBlock[] NO_BLOCKS = {};

  private final Tokens in;
  private final IrContext context;
  private final TypeParser types;
  private final ConstantParser constants;
  private final ValueParser values;
  private final MetadataParser metadata;

  ControlFlowParser(Parsers parsers) {
    this.in = parsers.in;
    this.context = parsers.module.context();
    this.types = parsers.types;
    this.constants = parsers.constants;
    this.values = parsers.values;
    this.metadata = parsers.metadata;
  }

  Instruction instruction(Opcode opcode) {
    return switch (opcode) {
      case RET -> {
        Type type = types.typeOrVoid();
        yield type.isVoid() ? Instructions.retVoid(context) : Instructions.ret(values.value(type));
      }
      case BR -> branch();
      case SWITCH -> switchOn();
      case INDIRECTBR -> {
        Value address = values.typedValue();
        in.expect(Token.COMMA);
        yield Instructions.indirectBranch(address, values.blockList().toArray(NO_BLOCKS));
      }
      case RESUME -> Instructions.resume(values.typedValue());
      case UNREACHABLE -> Instructions.unreachable(context);
      case LANDINGPAD -> landingPad();
      case CATCHPAD, CLEANUPPAD -> pad(opcode);
      case CATCHSWITCH ->
          Instructions.catchSwitch(
              padAfter(Word.WITHIN), values.blockList().toArray(NO_BLOCKS), unwindDestination());
      case CATCHRET -> {
        Value pad = padAfter(Word.FROM);
        in.expect(Word.TO);
        yield Instructions.catchRet(pad, values.typedBlock());
      }
      case CLEANUPRET -> Instructions.cleanupRet(padAfter(Word.FROM), unwindDestination());
      default -> throw new IllegalStateException("no parser for " + opcode.keyword());
    };
  }

  private Instruction branch() {
    if (in.keyword == Word.LABEL) {
      return Instructions.branch(values.typedBlock());
    }
    Value condition = values.typedValue();
    in.expect(Token.COMMA);
    BasicBlock ifTrue = values.typedBlock();
    in.expect(Token.COMMA);
    return Instructions.branch(condition, ifTrue, values.typedBlock());
  }

  private Instruction switchOn() {
    Value condition = values.typedValue();
    in.expect(Token.COMMA);
    Instruction instruction = Instructions.switchOn(condition, values.typedBlock());
    in.expect(Token.OPEN_SQUARE);
    while (!in.accept(Token.CLOSE_SQUARE)) {
      int at = in.start;
      if (!(constants.typedConstant() instanceof IntConstant value)
          || value.type() != condition.type()) {
        throw in.source.invalid(at, "expected an integer of type " + condition.type());
      }
      in.expect(Token.COMMA);
      instruction.addCase(value, values.typedBlock());
    }
    return instruction;
  }

  private Instruction landingPad() {
    Type type = types.type();
    boolean cleanup = in.accept(Word.CLEANUP);
    List<Constant> clauses = new ArrayList<>();
    while (in.keyword == Word.CATCH || in.keyword == Word.FILTER) {
      boolean filter = in.keyword == Word.FILTER;
      in.next();
      int at = in.start;
      Constant clause = constants.typedConstant();
      if (filter != (clause.type().kind() == TypeKind.ARRAY)) {
        throw in.source.invalid(at, "a filter takes an array, and a catch anything else");
      }
      clauses.add(clause);
    }
    return Instructions.landingPad(type, cleanup, clauses.toArray(ConstantParser.NO_CONSTANTS));
  }

  private Instruction pad(Opcode opcode) {
    Value parent = padAfter(Word.WITHIN);
    List<Value> arguments = new ArrayList<>();
    in.expect(Token.OPEN_SQUARE);
    if (!in.accept(Token.CLOSE_SQUARE)) {
      do {
        arguments.add(metadata.valueOrMetadata(types.type()));
      } while (in.listContinues(Token.CLOSE_SQUARE));
    }
    return Instructions.pad(opcode, parent, arguments.toArray(new Value[0]));
  }

  private Value padAfter(Word word) {
    in.expect(word);
    return values.value(context.tokenType());
  }

  private @Nullable BasicBlock unwindDestination() {
    in.expect(Word.UNWIND);
    if (!in.accept(Word.TO)) {
      return values.typedBlock();
    }
    in.expect(Word.CALLER);
    return null;
  }
}
