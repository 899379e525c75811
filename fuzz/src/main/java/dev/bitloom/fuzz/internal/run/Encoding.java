package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Turns values into the bytes that hold them, and back. */
final class Encoding {
  private final Choices choices;
  private final Shapes shapes;
  private final Memory memory;

  Encoding(Choices choices, Shapes shapes, Memory memory) {
    this.choices = choices;
    this.shapes = shapes;
    this.memory = memory;
  }

  Lane[] encode(Type type, Lane[] value) {
    Lane[] bytes = new Lane[Memory.length(shapes.storeSize(type))];
    if (!type.isAggregate() && !(type.isVector() && type.isPointerOrPointerVector())) {
      return encodeScalars(value, bytes.length);
    }
    Arrays.fill(bytes, Memory.UNINITIALIZED);
    for (int i = 0, lane = 0; i < shapes.elementCount(type); i++) {
      Type element = type.elementType(i);
      int end = lane + shapes.leaves(element).size();
      Lane[] part = encode(element, Arrays.copyOfRange(value, lane, end));
      System.arraycopy(part, 0, bytes, offset(type, i), part.length);
      lane = end;
    }
    return bytes;
  }

  private int offset(Type type, int index) {
    return (int)
        (type.isVector()
            ? index * shapes.storeSize(type.scalarType())
            : shapes.elementOffset(type, index));
  }

  private Lane[] encodeScalars(Lane[] lanes, int size) {
    Lane[] bytes = Packing.repack(lanes, Byte.SIZE, size, shapes.layout().isBigEndian());
    Allocation object = lanes[0].object();
    for (int i = 0; object != null && i < size; i++) {
      bytes[i] = Lane.pointer(bytes[i].bits(), object);
    }
    ApInt spare = spareBits(lanes.length * lanes[0].width());
    if (!spare.isZero()) {
      Lane top = bytes[topByte(size)];
      bytes[topByte(size)] =
          Lane.partly(top.bits(), top.unknown().or(spare), top.state().or(Lane.State.UNDEF));
    }
    return bytes;
  }

  /** The bits of its highest byte that a value of so many bits leaves unspecified. */
  private static ApInt spareBits(int bits) {
    return ApInt.highBits(Byte.SIZE, -bits & 7);
  }

  private int topByte(int size) {
    return shapes.layout().isBigEndian() ? 0 : size - 1;
  }

  Lane[] decode(Type type, Lane[] bytes) {
    if (!type.isAggregate() && !(type.isVector() && type.isPointerOrPointerVector())) {
      return type.isPointer()
          ? new Lane[] {decodePointer(type, bytes)}
          : decodeNumbers(type, bytes);
    }
    List<Lane> lanes = new ArrayList<>(shapes.leaves(type).size());
    for (int i = 0; i < shapes.elementCount(type); i++) {
      Type element = type.elementType(i);
      int start = offset(type, i);
      Collections.addAll(
          lanes,
          decode(
              element, Arrays.copyOfRange(bytes, start, start + (int) shapes.storeSize(element))));
    }
    return lanes.toArray(new Lane[0]);
  }

  private Lane decodePointer(Type type, Lane[] bytes) {
    Allocation object = bytes[0].object();
    for (Lane part : bytes) {
      if (object == null || part.object() != object) {
        return memory.pointerAt(decodeNumbers(type, bytes)[0]);
      }
    }
    return Lane.pointer(
        Packing.repack(bytes, shapes.width(type), 1, shapes.layout().isBigEndian())[0].bits(),
        object);
  }

  private Lane[] decodeNumbers(Type type, Lane[] bytes) {
    int width = shapes.width(type);
    int count = shapes.leaves(type).size();
    if (!spareBits(width * count).isSubsetOf(bytes[topByte(bytes.length)].unknown())) {
      choices.doubt("a value of an odd size is loaded from bytes that were not stored as such");
    }
    Lane[] plain = new Lane[bytes.length];
    Arrays.setAll(
        plain, i -> bytes[i].hasOpenAddress() ? Lane.any(Byte.SIZE, Lane.State.FIXED) : bytes[i]);
    return Packing.repack(plain, width, count, shapes.layout().isBigEndian());
  }
}
