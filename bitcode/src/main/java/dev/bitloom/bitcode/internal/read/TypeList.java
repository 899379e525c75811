package dev.bitloom.bitcode.internal.read;

import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Type;
import java.util.Arrays;

/** The module's types by their ids in the file. */
final class TypeList {
  private Type[] types = new Type[64];
  private int size;

  int size() {
    return size;
  }

  boolean hasPointers() {
    for (int i = 0; i < size; i++) {
      if (types[i].isPointer()) {
        return true;
      }
    }
    return false;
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

  /** What a typed pointer, or each in a vector of them, points to. Older records rely on it. */
  static Type pointee(Type type) {
    Type pointee = type.scalarType() instanceof PointerType pointer ? pointer.pointee() : null;
    if (pointee == null) {
      throw new InvalidIrException("the record needs a typed pointer, not " + type);
    }
    return pointee;
  }

  static FunctionType function(Type type) {
    if (type instanceof FunctionType function) {
      return function;
    }
    throw new InvalidIrException(type + " is not a function type");
  }

  private InvalidIrException undefined(long id) {
    return new InvalidIrException(
        "type #" + Long.toUnsignedString(id) + " is undefined; the module has " + size + " types");
  }
}
