package dev.bitloom.ir;

import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Limits;
import org.jspecify.annotations.Nullable;

/** A type. Types are interned in an {@link IrContext}, so they are compared with {@code ==}. */
public sealed class Type
    permits IntType,
        FloatType,
        PointerType,
        VectorType,
        ArrayType,
        StructType,
        FunctionType,
        TargetType {
  static final Type[] NO_TYPES = {};

  private final IrContext context;
  private final TypeKind kind;
  private final int id;

  // Passes ask for these two more than for anything else, so they are not worked out each time.
  private final TypeKind scalarKind;
  private final int scalarBits;
  Type[] parts;
  int depth;

  /** The typed pointer to this in address space 0, which each getelementptr asks for. */
  volatile @Nullable PointerType pointer;

  Type(IrContext context, TypeKind kind, Type[] parts) {
    this(context, kind, parts, 0);
  }

  Type(IrContext context, TypeKind kind, Type[] parts, int scalarBits) {
    boolean isVector = kind == TypeKind.FIXED_VECTOR || kind == TypeKind.SCALABLE_VECTOR;
    this.scalarKind = isVector ? parts[0].kind : kind;
    this.scalarBits = scalarBits;
    for (Type part : parts) {
      Ownership.require(context, part);
    }
    this.context = context;
    this.kind = kind;
    this.parts = parts;
    // A chain of structs that point to each other is a graph, which no code walks by recursion.
    boolean pointsToName =
        kind == TypeKind.POINTER
            && parts.length == 1
            && parts[0] instanceof StructType struct
            && !struct.isLiteral();
    this.depth = pointsToName ? 0 : depthAbove(parts);
    this.id = context.types.nextId();
  }

  static int depthAbove(Type[] parts) {
    int depth = 0;
    for (Type part : parts) {
      depth = Math.max(depth, part.depth + 1);
    }
    if (depth > Limits.TYPE_DEPTH) {
      throw new UnsupportedIrException("types nest more than " + Limits.TYPE_DEPTH + " deep");
    }
    return depth;
  }

  /** The context that owns this type. */
  public final IrContext context() {
    return context;
  }

  /** The kind, for a switch over types. */
  public final TypeKind kind() {
    return kind;
  }

  /** An index for side tables, dense within the module. Its order means nothing. */
  public final int id() {
    return id;
  }

  /** How many types this one names directly: elements, fields, result and parameters, pointee. */
  public final int partCount() {
    return parts.length;
  }

  /** One of the types that this one names directly. */
  public final Type part(int index) {
    return parts[index];
  }

  /** The releases that have this type, its parts aside. */
  public ReleaseRange releases() {
    return kind.releases();
  }

  /** Whether this is {@code void}. */
  public final boolean isVoid() {
    return kind == TypeKind.VOID;
  }

  /** Whether this is a scalar integer. */
  public final boolean isInteger() {
    return kind == TypeKind.INTEGER;
  }

  /** Whether this is the scalar integer of this width. */
  public final boolean isInteger(int width) {
    return this instanceof IntType integer && integer.width() == width;
  }

  /** Whether this is a scalar float of any format. */
  public final boolean isFloat() {
    return kind == TypeKind.FLOAT;
  }

  /** Whether this is a scalar pointer. */
  public final boolean isPointer() {
    return kind == TypeKind.POINTER;
  }

  /** Whether this is a vector, fixed or scalable. */
  public final boolean isVector() {
    return this instanceof VectorType;
  }

  /** Whether this is an array or a struct. */
  public final boolean isAggregate() {
    return kind == TypeKind.ARRAY || kind == TypeKind.STRUCT;
  }

  /** Whether this, or its lane, is an integer. */
  public final boolean isIntOrIntVector() {
    return scalarKind == TypeKind.INTEGER;
  }

  /** Whether this, or its lane, is {@code i1}. */
  public final boolean isBoolOrBoolVector() {
    return scalarBits == 1;
  }

  /** Whether this, or its lane, is a float. */
  public final boolean isFloatOrFloatVector() {
    return scalarKind == TypeKind.FLOAT;
  }

  /** Whether this, or its lane, is a pointer. */
  public final boolean isPointerOrPointerVector() {
    return scalarKind == TypeKind.POINTER;
  }

  /** Whether a value can have this type. */
  public final boolean isFirstClass() {
    return kind != TypeKind.VOID && kind != TypeKind.FUNCTION;
  }

  /** Whether values of this type take a known, perhaps scalable, amount of memory. */
  public boolean isSized() {
    return switch (kind) {
      case VOID, LABEL, METADATA, TOKEN, FUNCTION -> false;
      default -> true;
    };
  }

  /** Whether the size is a multiple of {@code vscale}. */
  public boolean isScalable() {
    return kind == TypeKind.SCALABLE_VECTOR;
  }

  /** A vector's element type, else this type. */
  public final Type scalarType() {
    return this instanceof VectorType ? parts[0] : this;
  }

  /** The type with this one's vector shape, if any, and another scalar. */
  public final Type withScalarType(Type scalar) {
    return this instanceof VectorType vector
        ? VectorType.of(scalar, vector.lanes(), vector.isScalable())
        : scalar;
  }

  /** Whether both are scalars, or both are vectors with the same lanes. */
  public final boolean hasShapeOf(Type other) {
    return this instanceof VectorType a && other instanceof VectorType b
        ? a.lanes() == b.lanes() && a.kind() == b.kind()
        : !isVector() && !other.isVector();
  }

  /** The width of the integer or float that is this type or its lane; 0 for anything else. */
  public final int scalarBits() {
    return scalarBits;
  }

  /** The format of the float that is this type or its lane, which it must be. */
  public final FloatFormat floatFormat() {
    return ((FloatType) scalarType()).format();
  }

  /** The size in bits where no data layout is needed to know it, else 0. A minimum if scalable. */
  public final long primitiveBits() {
    return switch (kind) {
      case X86_MMX -> 64;
      case X86_AMX -> 8192;
      case FIXED_VECTOR, SCALABLE_VECTOR -> elementCount() * scalarBits();
      default -> scalarBits();
    };
  }

  /** The number of lanes (a minimum if scalable), elements or fields; 0 for other types. */
  public long elementCount() {
    return 0;
  }

  /** The type of a lane, element or field. */
  public final Type elementType(long index) {
    return kind == TypeKind.STRUCT ? parts[(int) index] : parts[0];
  }

  /** The type that one of a getelementptr's later indices selects in this aggregate or vector. */
  public final Type indexed(Value index) {
    return ResultTypes.indexed(this, index);
  }

  /** The address space of a pointer or a vector of pointers. */
  public int addressSpace() {
    throw new IllegalStateException(this + " is not a pointer");
  }

  /** The constant whose bits are all zero. */
  public final Constant zero() {
    if (this instanceof IntType integer) {
      return IntConstant.of(integer, 0);
    }
    if (this instanceof FloatType real) {
      return FloatConstant.of(real, ApInt.of(real.format().bits(), 0));
    }
    return context.constants.singleton(this, ConstantTable.Singleton.NULL);
  }

  /** The {@code undef} of this type. */
  public final Constant undef() {
    return UndefConstant.of(this, false);
  }

  /** Poison; or undef, which refines it, where the release has no poison. */
  public final Constant poison() {
    return UndefConstant.of(this, Feature.POISON.isIn(context.release()));
  }

  @Override
  public final int hashCode() {
    return id;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** The type as IR spells it, for messages; a very long one is cut short. */
  @Override
  public final String toString() {
    return TypeSpelling.of(this);
  }
}
