package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.Limits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Spells the types of an opaque module with typed pointers. */
final class TypedTypes {
  private final PointeeInference inference;
  private final Type octet;

  /** The types whose spelling needs no pointee: structs, and those with pointers to bytes. */
  private final Map<Type, Type> plain = new HashMap<>();

  /** The identified structs whose new twins have no body yet; that keeps the recursion shallow. */
  private final Deque<StructType> bodiless = new ArrayDeque<>();

  TypedTypes(IrContext context, PointeeInference inference) {
    this.inference = inference;
    this.octet = context.intType(Byte.SIZE);
  }

  /** A type whose pointers point to bytes, except within identified structs. */
  Type spell(Type type) {
    return spell(type, null);
  }

  /** A type whose pointers have this pointee. */
  Type spell(Type type, @Nullable Pointee pointee) {
    return complete(spell(type, pointee, Pointee.DEPTH));
  }

  /** The type that a pointee stands for. */
  Type spell(@Nullable Pointee pointee) {
    return complete(spell(pointee, Pointee.DEPTH));
  }

  /** Whether a type with typed pointers is some spelling of one with opaque pointers. */
  boolean spells(Type typed, Type opaque) {
    if (typed.kind() != opaque.kind()) {
      return false;
    }
    return switch (opaque.kind()) {
      case POINTER -> typed.addressSpace() == opaque.addressSpace();
      case ARRAY, FIXED_VECTOR, SCALABLE_VECTOR ->
          typed.elementCount() == opaque.elementCount() && spells(typed.part(0), opaque.part(0));
      case FUNCTION -> {
        boolean same =
            typed.partCount() == opaque.partCount()
                && ((FunctionType) typed).isVarArg() == ((FunctionType) opaque).isVarArg();
        for (int i = 0; same && i < opaque.partCount(); i++) {
          same = spells(typed.part(i), opaque.part(i));
        }
        yield same;
      }
      default -> typed == spell(opaque);
    };
  }

  private Type complete(Type spelled) {
    for (StructType struct; (struct = bodiless.poll()) != null; ) {
      Type[] fields = new Type[struct.fieldCount()];
      for (int i = 0; i < fields.length; i++) {
        fields[i] = spell(struct.field(i), inference.ofField(struct, i), Pointee.DEPTH);
      }
      ((StructType) Objects.requireNonNull(plain.get(struct))).setBody(struct.isPacked(), fields);
    }
    return spelled;
  }

  private Type spell(@Nullable Pointee pointee, int depth) {
    if (pointee == null) {
      return octet;
    }
    Pointee root = pointee.root();
    Type type = root.type();
    if (root.spelled != null) {
      // Spellings build on earlier ones, so a chain of pointers would grow without end.
      return depth < Pointee.DEPTH && Internals.ir().depth(root.spelled) > Limits.TYPE_DEPTH / 4
          ? octet
          : root.spelled;
    }
    if (type == null || root.isOpen || depth == 0) {
      return octet;
    }
    root.isOpen = true;
    Type spelled =
        type instanceof FunctionType function
            ? spellFunction(function, i -> spell(function.part(i), root.inner(i), depth - 1))
            : spell(type, root.inner(0), depth - 1);
    root.isOpen = false;
    root.spelled = spelled;
    return spelled;
  }

  static FunctionType spellFunction(FunctionType type, IntFunction<Type> parts) {
    Type[] parameters = new Type[type.parameterCount()];
    Arrays.setAll(parameters, i -> parts.apply(i + 1));
    return FunctionType.of(parts.apply(0), parameters, type.isVarArg());
  }

  private Type spell(Type type, @Nullable Pointee pointee, int depth) {
    return switch (type.kind()) {
      case POINTER -> PointerType.typed(spell(pointee, depth), type.addressSpace());
      case ARRAY -> ArrayType.of(spell(type.part(0), pointee, depth), type.elementCount());
      case FIXED_VECTOR, SCALABLE_VECTOR ->
          type.withScalarType(spell(type.part(0), pointee, depth));
      case STRUCT, FUNCTION, TARGET -> {
        Type known = plain.get(type);
        if (known == null) {
          known = spellCompound(type);
          plain.put(type, known);
        }
        yield known;
      }
      default -> type;
    };
  }

  private Type spellCompound(Type type) {
    if (type instanceof StructType struct && !struct.isLiteral()) {
      if (struct.isOpaque()) {
        return struct;
      }
      bodiless.add(struct);
      return StructType.identified(type.context(), struct.name());
    }
    Type[] parts = new Type[type.partCount()];
    Arrays.setAll(parts, i -> spell(type.part(i), null, 0));
    if (type instanceof TargetType target) {
      int[] integers = new int[target.integerCount()];
      Arrays.setAll(integers, target::integer);
      return TargetType.of(type.context(), target.name(), parts, integers);
    }
    return type instanceof FunctionType function
        ? spellFunction(function, i -> parts[i])
        : StructType.literal(type.context(), ((StructType) type).isPacked(), parts);
  }
}
