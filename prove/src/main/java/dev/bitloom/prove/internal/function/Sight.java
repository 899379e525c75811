package dev.bitloom.prove.internal.function;

import dev.bitloom.prove.internal.smt.Smt;
import java.util.function.UnaryOperator;

/**
 * Some of one function's memory at one moment.
 *
 * @param covers whether an object is among what is seen
 */
record Sight(Memory memory, int writes, UnaryOperator<String> covers) {
  boolean isBlind() {
    return covers.apply("any").equals(Smt.FALSE);
  }

  boolean isUntouched() {
    return writes == 0;
  }

  Octet read(String object, String address) {
    return memory.read(object, address, writes);
  }
}
