package dev.bitloom.parser.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Operands: local values, blocks and constants. */
final class ValueParser {

  private final Tokens in;
  private final TypeParser types;
  private final ConstantParser constants;
  private final LocalScope locals;
  private final Type label;

  ValueParser(
      Tokens in, IrContext context, TypeParser types, ConstantParser constants, LocalScope locals) {
    this.in = in;
    this.types = types;
    this.constants = constants;
    this.locals = locals;
    this.label = context.labelType();
  }

  Value typedValue() {
    return value(types.type());
  }

  /** A comma and then a typed value. */
  Value nextTypedValue() {
    in.expect(Token.COMMA);
    return typedValue();
  }

  Value value(Type type) {
    return startsLocal() ? locals.use(type) : constants.constant(type);
  }

  /** {@code label %name} */
  BasicBlock typedBlock() {
    in.expect(Word.LABEL);
    return block();
  }

  BasicBlock block() {
    if (!startsLocal()) {
      throw in.expected("a block's label");
    }
    int at = in.start;
    if (!(locals.use(label) instanceof BasicBlock block)) {
      throw in.source.invalid(at, "expected a block's label");
    }
    return block;
  }

  /** {@code [label %a, label %b]} */
  List<BasicBlock> blockList() {
    List<BasicBlock> blocks = new ArrayList<>();
    in.expect(Token.OPEN_SQUARE);
    if (!in.accept(Token.CLOSE_SQUARE)) {
      do {
        blocks.add(typedBlock());
      } while (in.listContinues(Token.CLOSE_SQUARE));
    }
    return blocks;
  }

  private boolean startsLocal() {
    return in.token == Token.LOCAL_NAME || in.token == Token.LOCAL_ID;
  }
}
