package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is known to lie at each offset from some pointers, from which a type is made for them. */
final class Shape {
  private static final long LARGEST = 1 << 20;

  private final DataLayout layout;
  private final NavigableMap<Long, Type> members = new TreeMap<>();

  /** Empty unless the source's type is known. */
  final String name;

  Shape(DataLayout layout, String name) {
    this.layout = layout;
    this.name = name;
  }

  /** Notes a member, unless it overlaps an earlier one. */
  void add(long offset, Type type) {
    if (offset < 0
        || offset > LARGEST
        || !type.isSized()
        || type.isScalable()
        || layout.allocSize(type) == 0) {
      return;
    }
    Map.Entry<Long, Type> before = members.floorEntry(offset + layout.allocSize(type) - 1);
    if (before == null || before.getKey() + layout.allocSize(before.getValue()) <= offset) {
      members.put(offset, type);
    }
  }

  void addAll(Shape other) {
    other.members.forEach(this::add);
  }

  /** The type of all members, if they lie as in an array of it; else null. */
  @Nullable Type element() {
    Type first = members.isEmpty() ? null : members.firstEntry().getValue();
    for (Map.Entry<Long, Type> member : members.entrySet()) {
      if (member.getValue() != first
          || member.getKey() % layout.allocSize(member.getValue()) != 0) {
        return null;
      }
    }
    return first;
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  /** A literal struct with each member in its place, and bytes where nothing is known. */
  StructType struct(IrContext context) {
    boolean isPacked =
        members.entrySet().stream()
            .anyMatch(
                member -> member.getKey() % layout.abiAlignment(member.getValue()).bytes() != 0);
    List<Type> fields = new ArrayList<>();
    long end = 0;
    for (Map.Entry<Long, Type> member : members.entrySet()) {
      Type type = member.getValue();
      if ((isPacked ? end : layout.abiAlignment(type).roundUp(end)) != member.getKey()) {
        fields.add(ArrayType.of(context.intType(Byte.SIZE), member.getKey() - end));
      }
      fields.add(type);
      end = member.getKey() + layout.allocSize(type);
    }
    return StructType.literal(context, isPacked, fields.toArray(new Type[0]));
  }
}
