package dev.bitloom.parser.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Internals;
import java.util.ArrayList;
import java.util.List;

/** A function's blocks, with their instructions, attachments and debug records. */
final class BodyParser {
  private static final String RECORD_PREFIX = "dbg_";

  private final Tokens in;
  private final LocalScope locals;
  private final BlockLabels labels;
  private final MetadataParser metadata;
  private final UseListOrders useLists;
  private final InstructionParser instructions;
  private final List<DebugRecord> records = new ArrayList<>();
  private int firstRecord = -1;

  BodyParser(Parsers parsers) {
    this.in = parsers.in;
    this.locals = parsers.locals;
    this.labels = parsers.labels;
    this.metadata = parsers.metadata;
    this.useLists = parsers.useLists;
    this.instructions = new InstructionParser(parsers);
  }

  /** Where the first debug record stands, or -1 if there is none. */
  int firstRecord() {
    return firstRecord;
  }

  void body(IrFunction function, Outline.Entry header) {
    in.expect(Token.OPEN_BRACE);
    locals.open(function);
    labels.enter(function);
    for (int i = 0; i < function.argumentCount(); i++) {
      locals.defineParameter(
          header.parameters.get(i), function.argument(i), header.parameterOffsets.get(i));
    }
    do {
      block(function);
    } while (in.token != Token.CLOSE_BRACE && in.keyword != Word.USELISTORDER);
    locals.resolve();
    if (in.keyword == Word.USELISTORDER) {
      while (in.keyword == Word.USELISTORDER) {
        useLists.directive();
      }
      locals.resolve();
      Internals.ir().releaseUses(function);
    }
    locals.close();
    labels.leave();
    in.expect(Token.CLOSE_BRACE);
  }

  private void block(IrFunction function) {
    boolean labelled = in.token == Token.LABEL || in.token == Token.LABEL_ID;
    if (in.token == Token.END || in.keyword == Word.DEFINE || in.keyword == Word.DECLARE) {
      throw in.expected("a block or '}'");
    }
    BasicBlock block = locals.defineBlock(labelled ? in.symbol : null, in.start);
    function.appendBlock(block);
    if (labelled) {
      in.next();
    }
    Instruction instruction;
    do {
      while (in.token == Token.RECORD_NAME) {
        records.add(record());
      }
      instruction = statement();
      block.append(instruction);
      for (int i = 0; i < records.size(); i++) {
        instruction.addDebugRecord(records.get(i));
      }
      records.clear();
    } while (!instruction.opcode().isTerminator());
  }

  private Instruction statement() {
    int at = in.start;
    Symbol name = null;
    if (in.token == Token.LOCAL_NAME || in.token == Token.LOCAL_ID) {
      name = in.symbol;
      in.next();
      in.expect(Token.EQUAL);
    } else if (in.token == Token.LABEL
        || in.token == Token.LABEL_ID
        || in.token == Token.CLOSE_BRACE) {
      throw in.expected("an instruction, since a block must end in a terminator");
    }
    int opcodeAt = in.start;
    Instruction instruction;
    try {
      instruction = instructions.instruction();
    } catch (IrException e) {
      throw in.source.locate(opcodeAt, e);
    }
    while (in.accept(Token.COMMA)) {
      int kind = metadata.attachmentKind();
      if (kind == MetadataKinds.DBG) {
        instruction.setDebugLocation(metadata.node());
      } else {
        instruction.attach(kind, metadata.node());
      }
    }
    if (!instruction.type().isVoid()) {
      locals.define(name, instruction, at);
    } else if (name != null) {
      throw in.source.invalid(at, "an instruction without a result cannot have a name");
    }
    return instruction;
  }

  /** {@code #dbg_value(operands..., location)} */
  private DebugRecord record() {
    DebugRecord.Kind kind = recordKind();
    in.require(Feature.DEBUG_RECORDS, in.start);
    if (kind == DebugRecord.Kind.DECLARE_VALUE) {
      in.require(Feature.DECLARE_VALUE_RECORD, in.start);
    }
    firstRecord = firstRecord < 0 ? in.start : firstRecord;
    in.next();
    in.expect(Token.OPEN_PAREN);
    Metadata[] operands = new Metadata[kind.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      boolean holdsValue =
          kind != DebugRecord.Kind.LABEL && (i == DebugRecord.LOCATION || i == DebugRecord.ADDRESS);
      operands[i] = holdsValue ? metadata.argument() : metadata.node();
      in.expect(Token.COMMA);
    }
    MdNode location = metadata.node();
    in.expect(Token.CLOSE_PAREN);
    return new DebugRecord(kind, location, operands);
  }

  private DebugRecord.Kind recordKind() {
    String name = in.symbol.text;
    for (DebugRecord.Kind kind : DebugRecord.Kind.values()) {
      if (name.length() == RECORD_PREFIX.length() + kind.keyword().length()
          && name.startsWith(RECORD_PREFIX)
          && name.endsWith(kind.keyword())) {
        return kind;
      }
    }
    throw in.expected(Token.RECORD_NAME.description);
  }
}
