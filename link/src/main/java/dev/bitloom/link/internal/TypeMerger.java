package dev.bitloom.link.internal;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.Internals;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Gives the types of other modules their counterparts in one. Structs of one shape become one
 * struct.
 */
public final class TypeMerger {
  /**
   * A name such as {@code struct.anon} is no clue, and comparing all that have it would be
   * quadratic.
   */
  private static final int MOST_NAMESAKES = 8;

  private final IrContext target;

  /** A table for each module, since the types of different modules have the same hashes. */
  private final Map<IrContext, Map<Type, Type>> mapped = new ConcurrentHashMap<>();

  private final Map<List<Object>, StructType> byShape = new HashMap<>();
  private final Map<String, List<StructType>> byStem = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  /** The structs whose counterparts still need their bodies. */
  private final ArrayDeque<StructType> bodiless = new ArrayDeque<>();

  public TypeMerger(IrContext target) {
    this.target = target;
    for (StructType struct : Internals.ir().identifiedStructs(target)) {
      if (isUsable(struct)) {
        names.add(struct.name());
        register(struct);
      }
    }
  }

  /** One that gives each struct of a module a twin of its own, under its own name. */
  public static TypeMerger keepingApart(IrContext source, IrContext target) {
    TypeMerger merger = new TypeMerger(target);
    List<StructType> structs =
        Internals.ir().identifiedStructs(source).stream().filter(merger::isUsable).toList();
    structs.forEach(
        struct ->
            merger.mappedFor(struct).put(struct, StructType.identified(target, struct.name())));
    structs.forEach(struct -> merger.define((StructType) merger.map(struct), struct));
    return merger;
  }

  /**
   * Settles a module's structs. Modules must come one at a time, in order; afterwards {@link #map}
   * suits any thread.
   */
  public void add(IrContext source) {
    for (StructType struct : Internals.ir().identifiedStructs(source)) {
      if (isUsable(struct)) {
        map(struct);
        for (StructType original; (original = bodiless.poll()) != null; ) {
          define((StructType) map(original), original);
        }
      }
    }
  }

  /** A converted module still lists the structs that it had with the other kind of pointer. */
  private boolean isUsable(StructType struct) {
    ArrayDeque<Type> pending = new ArrayDeque<>(List.of(struct));
    Set<Type> seen = new HashSet<>();
    for (Type type = pending.poll(); type != null; type = pending.poll()) {
      if (type instanceof PointerType pointer) {
        return pointer.isOpaque() != target.hasTypedPointers();
      }
      for (int i = 0; i < type.partCount(); i++) {
        if (seen.add(type.part(i))) {
          pending.add(type.part(i));
        }
      }
    }
    return true;
  }

  public Type map(Type type) {
    Type known = mappedFor(type).get(type);
    if (known == null) {
      known =
          type instanceof StructType struct && !struct.isLiteral()
              ? identified(struct)
              : structural(type);
      mappedFor(type).put(type, known);
    }
    return known;
  }

  private Map<Type, Type> mappedFor(Type type) {
    Map<Type, Type> table = mapped.get(type.context());
    return table != null
        ? table
        : mapped.computeIfAbsent(type.context(), unused -> new ConcurrentHashMap<>());
  }

  private Type[] partsOf(Type type) {
    Type[] parts = new Type[type.partCount()];
    Arrays.setAll(parts, i -> map(type.part(i)));
    return parts;
  }

  private Type structural(Type type) {
    if (type instanceof PointerType pointer
        && pointer.pointee() instanceof StructType struct
        && !struct.isLiteral()
        && !mappedFor(struct).containsKey(struct)
        && !matchByName(struct)) {
      // Its body waits, so that a chain of structs that point to each other needs no recursion.
      mappedFor(struct).put(struct, create(struct.name()));
      bodiless.add(struct);
    }
    Type[] parts = partsOf(type);
    if (type instanceof FunctionType function) {
      return FunctionType.of(
          parts[0], Arrays.copyOfRange(parts, 1, parts.length), function.isVarArg());
    } else if (type instanceof TargetType special) {
      return TargetType.of(
          target,
          special.name(),
          parts,
          IntStream.range(0, special.integerCount()).map(special::integer).toArray());
    } else if (type instanceof StructType struct) {
      return StructType.literal(target, struct.isPacked(), parts);
    } else if (type instanceof PointerType) {
      return parts.length == 0
          ? PointerType.opaque(target, type.addressSpace())
          : PointerType.typed(parts[0], type.addressSpace());
    } else if (type instanceof VectorType vector) {
      return VectorType.of(parts[0], vector.lanes(), vector.isScalable());
    }
    return type instanceof ArrayType
        ? ArrayType.of(parts[0], type.elementCount())
        : type.isInteger()
            ? target.intType(type.scalarBits())
            : type.isFloat()
                ? target.floatType(type.floatFormat())
                : target.simpleType(type.kind());
  }

  private Type identified(StructType struct) {
    if (matchByName(struct)) {
      return requireNonNull(mappedFor(struct).get(struct));
    }
    if (struct.isOpaque()) {
      return create(struct.name());
    }
    Type[] fields = partsOf(struct);
    Type reachedItself = mappedFor(struct).get(struct);
    StructType same = byShape.get(shape(struct.isPacked(), fields));
    if (reachedItself != null || same != null) {
      return reachedItself != null ? reachedItself : requireNonNull(same);
    }
    StructType made = create(struct.name());
    define(made, struct);
    return made;
  }

  /**
   * Maps a struct, and all that it leads to, to those of a struct with its name, if they have the
   * same shapes.
   */
  private boolean matchByName(StructType struct) {
    for (StructType candidate : byStem.getOrDefault(stem(struct.name()), List.of())) {
      Map<StructType, StructType> pairs = new LinkedHashMap<>();
      if (!struct.name().isEmpty() && areIsomorphic(struct, candidate, pairs)) {
        pairs.forEach((from, to) -> mappedFor(from).put(from, to));
        pairs.forEach(
            (original, twin) -> {
              if (twin.isOpaque() && !original.isOpaque()) {
                bodiless.add(original);
              }
            });
        return true;
      }
    }
    return false;
  }

  private boolean areIsomorphic(
      StructType first, StructType second, Map<StructType, StructType> pairs) {
    ArrayDeque<Type> pending = new ArrayDeque<>(List.of(first, second));
    while (!pending.isEmpty()) {
      Type a = pending.pop();
      Type b = pending.pop();
      Type known = mappedFor(a).getOrDefault(a, pairs.get(a));
      if (known != null || a.partCount() == 0 && !(a instanceof StructType)) {
        if ((known != null ? known : map(a)) != b) {
          return false;
        }
        continue;
      }
      if (a instanceof StructType original
          && b instanceof StructType twin
          && !original.isLiteral()
          && !twin.isLiteral()) {
        // One that waits for its body, or is promised to another, is not free to take any.
        if (twin.isOpaque()
            && !original.isOpaque()
            && (pairs.containsValue(twin)
                || bodiless.stream()
                    .anyMatch(waiting -> mappedFor(waiting).get(waiting) == twin))) {
          return false;
        }
        pairs.put(original, twin);
        if (original.isOpaque() || twin.isOpaque()) {
          continue;
        }
      }
      if (!haveSameOutline(a, b)) {
        return false;
      }
      for (int i = 0; i < a.partCount(); i++) {
        Collections.addAll(pending, a.part(i), b.part(i));
      }
    }
    return true;
  }

  private static boolean haveSameOutline(Type a, Type b) {
    if (a.kind() != b.kind() || a.partCount() != b.partCount() || a instanceof TargetType) {
      return false;
    }
    return a instanceof StructType struct
        ? struct.isPacked() == ((StructType) b).isPacked()
            && struct.isLiteral() == ((StructType) b).isLiteral()
        : a instanceof FunctionType function
            ? function.isVarArg() == ((FunctionType) b).isVarArg()
            : a.isPointer()
                ? a.addressSpace() == b.addressSpace()
                : a instanceof VectorType vector
                    ? vector.lanes() == ((VectorType) b).lanes()
                    : a.elementCount() == b.elementCount();
  }

  private StructType create(String wanted) {
    String name = wanted;
    for (int suffix = names.size(); !name.isEmpty() && !names.add(name); suffix++) {
      name = stem(wanted) + "." + suffix;
    }
    StructType struct = StructType.identified(target, name);
    register(struct);
    return struct;
  }

  private void define(StructType twin, StructType original) {
    if (twin.isOpaque() && !original.isOpaque()) {
      Type[] fields = partsOf(original);
      twin.setBody(original.isPacked(), fields);
      byShape.putIfAbsent(shape(original.isPacked(), fields), twin);
    }
  }

  private void register(StructType struct) {
    List<StructType> namesakes =
        byStem.computeIfAbsent(stem(struct.name()), unused -> new ArrayList<>());
    if (namesakes.size() < MOST_NAMESAKES) {
      namesakes.add(struct);
    }
    if (!struct.isOpaque()) {
      byShape.putIfAbsent(
          shape(
              struct.isPacked(),
              IntStream.range(0, struct.fieldCount()).mapToObj(struct::field).toArray(Type[]::new)),
          struct);
    }
  }

  private static List<Object> shape(boolean isPacked, Type[] fields) {
    return List.of(isPacked, List.of(fields));
  }

  /** A name without the number that tells it from its namesakes. */
  private static String stem(String name) {
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return end > 1 && end < name.length() && name.charAt(end - 1) == '.'
        ? name.substring(0, end - 1)
        : name;
  }
}
