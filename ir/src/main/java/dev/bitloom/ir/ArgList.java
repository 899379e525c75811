package dev.bitloom.ir;

import java.util.Arrays;
import java.util.function.UnaryOperator;

/** {@code !DIArgList}: the values that a variable's location is computed from. Not interned. */
public final class ArgList extends Metadata {
  private final Value[] values;

  private ArgList(Value[] values) {
    super(-1);
    this.values = values;
    for (Value value : values) {
      if (value instanceof Constant constant) {
        value.context().metadata.noteHeld(constant);
      }
    }
  }

  /** A new list of these values. */
  public static ArgList of(Value... values) {
    return new ArgList(Arrays.copyOf(values, values.length, Value[].class));
  }

  @Override
  public int valueCount() {
    return values.length;
  }

  @Override
  public Value value(int index) {
    return values[index];
  }

  @Override
  public Metadata mapValues(UnaryOperator<Value> mapping) {
    Value[] mapped = new Value[values.length];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = mapping.apply(values[i]);
    }
    return Arrays.equals(mapped, values) ? this : new ArgList(mapped);
  }
}
