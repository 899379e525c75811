package dev.bitloom.ir;

import dev.bitloom.ir.internal.Interner;
import dev.bitloom.ir.internal.Interner.Link;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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

    boolean matches(TypeKind kind, Type[] parts, long otherNumber) {
      return number == otherNumber && type.kind() == kind && Interner.areSame(type.parts, parts);
    }
  }

  /** Until there is a type that may be scalable, no struct need be searched for one. */
  volatile boolean mayHaveScalable;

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
  Type intern(TypeKind kind, Type[] parts, long number) {
    int hash = kind.ordinal();
    for (Type part : parts) {
      hash = hash * 31 + part.id();
    }
    hash = Interner.mix(hash, number);
    while (true) {
      Link<Entry> chain = entries.chain(hash);
      for (Link<Entry> link = chain; link != null; link = link.next) {
        if (link.hash == hash && link.entry.matches(kind, parts, number)) {
          return link.entry.type;
        }
      }
      Entry made = new Entry(create(kind, parts, number), number);
      if (entries.add(hash, chain, made)) {
        return made.type;
      }
    }
  }

  private Type create(TypeKind kind, Type[] parts, long number) {
    if (kind == TypeKind.SCALABLE_VECTOR) {
      mayHaveScalable = true;
    }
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

  final Queue<StructType> identified = new ConcurrentLinkedQueue<>();

  StructType identifiedStruct() {
    StructType struct = new StructType(context, Type.NO_TYPES, false, false);
    identified.add(struct);
    return struct;
  }

  synchronized TargetType target(String name, Type[] parameters, int[] integers) {
    List<Object> key = List.of(name, List.of(parameters), Arrays.toString(integers));
    TargetType type = targets.get(key);
    if (type == null) {
      mayHaveScalable = true;
      type = new TargetType(context, name, parameters, integers);
      targets.put(key, type);
    }
    return type;
  }
}
