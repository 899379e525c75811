package dev.bitloom.ir;

import java.util.List;

/** Tagged extra operands of a call. */
public record OperandBundle(String tag, List<Value> inputs) {
  public OperandBundle {
    inputs = List.copyOf(inputs);
  }
}
