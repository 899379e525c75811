package dev.bitloom.parser.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** {@code uselistorder} directives. They are checked and counted, but change nothing. */
final class UseListOrders {
  private final Tokens in;
  private final ConstantParser constants;
  private final ValueParser values;
  private final BlockLabels labels;
  private int count;

  UseListOrders(Tokens in, ConstantParser constants, ValueParser values, BlockLabels labels) {
    this.in = in;
    this.constants = constants;
    this.values = values;
    this.labels = labels;
  }

  int count() {
    return count;
  }

  void directive() {
    count++;
    Value value;
    if (in.accept(Word.USELISTORDER_BB)) {
      IrFunction function = constants.function();
      in.expect(Token.COMMA);
      if (function.isDeclaration()) {
        throw in.error("the function must be defined before the order of its block's uses");
      }
      if (in.token == Token.LOCAL_ID) {
        throw in.expected("a block's name");
      }
      value = labels.block(function);
    } else {
      in.next();
      value = values.typedValue();
    }
    in.expect(Token.COMMA);
    int at = in.start;
    int length = permutation();
    // Constants keep no uses, and a block's address is a use that is not counted here.
    if (value instanceof LocalValue local && !(local instanceof BasicBlock)) {
      int uses = local.useCount();
      if (uses != length) {
        throw in.source.invalid(at, "the value has " + uses + " uses, not " + length);
      }
    }
  }

  /** Returns its length. */
  private int permutation() {
    int at = in.start;
    in.expect(Token.OPEN_BRACE);
    List<Long> indices = new ArrayList<>();
    do {
      indices.add(in.expectUnsigned(Tokens.MAX_UNSIGNED_32));
    } while (in.listContinues(Token.CLOSE_BRACE));
    List<Long> sorted = new ArrayList<>(indices);
    Collections.sort(sorted);
    for (int i = 0; i < sorted.size(); i++) {
      if (sorted.get(i) != i) {
        throw in.source.invalid(at, "expected each index below " + sorted.size() + " once");
      }
    }
    if (sorted.equals(indices)) {
      throw in.source.invalid(at, "these indices change no order");
    }
    return indices.size();
  }
}
