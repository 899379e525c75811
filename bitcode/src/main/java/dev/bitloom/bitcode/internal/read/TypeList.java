package dev.bitloom.bitcode.internal.read;

import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.Type;
import java.util.Arrays;

/** The module's types by their ids in the file. */
final class TypeList {
  private Type[] types = new Type[64];
  private int size;

  int size() {
    return size;
  }

  void add(Type type) {
    if (size == types.length) {
      types = Arrays.copyOf(types, size * 2);
    }
    types[size++] = type;
  }

  Type get(long id) {
    if (id < 0 || id >= size) {
      throw undefined(id);
    }
    return types[(int) id];
  }

  private InvalidIrException undefined(long id) {
    return new InvalidIrException(
        "type #" + Long.toUnsignedString(id) + " is undefined; the module has " + size + " types");
  }
}
