package dev.bitloom.ir;

import dev.bitloom.ir.internal.Interner;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Interns one context's types. */
final class TypeTable {
  /** A structural type with the one number that, beside its kind and parts, tells it apart. */
  private static final class Entry {
    final Type type;
    final long number;

    Entry(Type type, long number) {
      this.type = type;
      this.number = number;
    }
  }

  private final IrContext context;
  private final AtomicInteger ids = new AtomicInteger();
  private final Interner<Entry> entries = new Interner<>();
  private final Map<List<Object>, TargetType> targets = new HashMap<>();

  TypeTable(IrContext context) {
    this.context = context;
  }

  int nextId() {
    return ids.getAndIncrement();
  }

  int idLimit() {
    return ids.get();
  }

  /** Takes ownership of {@code parts}. */
  synchronized Type intern(TypeKind kind, Type[] parts, long number) {
    int hash = Interner.mix(Arrays.hashCode(parts) * 31 + kind.ordinal(), number);
    Entry entry;
    for (int slot = entries.first(hash);
        (entry = entries.at(slot)) != null;
        slot = entries.next(slot)) {
      if (entry.number == number
          && entry.type.kind() == kind
          && Arrays.equals(entry.type.parts, parts)) {
        return entry.type;
      }
    }
    return entries.add(hash, new Entry(create(kind, parts, number), number)).type;
  }

  private Type create(TypeKind kind, Type[] parts, long number) {
    return switch (kind) {
      case INTEGER -> new IntType(context, (int) number);
      case FLOAT -> new FloatType(context, FloatFormat.values()[(int) number]);
      case POINTER -> new PointerType(context, parts, (int) number);
      case FIXED_VECTOR, SCALABLE_VECTOR -> new VectorType(context, kind, parts, (int) number);
      case ARRAY -> new ArrayType(context, parts, number);
      case STRUCT -> new StructType(context, parts, number != 0, true);
      case FUNCTION -> new FunctionType(context, parts, number != 0);
      default -> new Type(context, kind, parts);
    };
  }

  StructType identifiedStruct() {
    return new StructType(context, Type.NO_TYPES, false, false);
  }

  synchronized TargetType target(String name, Type[] parameters, int[] integers) {
    List<Object> key = List.of(name, List.of(parameters), Arrays.toString(integers));
    TargetType type = targets.get(key);
    if (type == null) {
      type = new TargetType(context, name, parameters, integers);
      targets.put(key, type);
    }
    return type;
  }
}
