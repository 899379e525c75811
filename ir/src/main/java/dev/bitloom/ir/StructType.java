package dev.bitloom.ir;

import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Limits;
import org.jspecify.annotations.Nullable;

/**
 * A struct. A literal one is interned by its fields. An identified one is equal only to itself, is
 * opaque until it gets its body, and may reach itself through a typed pointer.
 */
public final class StructType extends Type {
  private enum Size {
    UNKNOWN,
    FIXED,
    SCALABLE,
    NONE
  }

  private final boolean literal;
  private String name = "";
  private boolean packed;
  private boolean opaque;
  private Size size = Size.UNKNOWN;

  /** Where the data layout that last asked put the fields. */
  @Nullable StructLayout lastLayout;

  StructType(IrContext context, Type[] fields, boolean packed, boolean literal) {
    super(context, TypeKind.STRUCT, fields);
    this.packed = packed;
    this.literal = literal;
    this.opaque = !literal;
  }

  /** The struct of these fields that has no name. A packed one has no padding. */
  public static StructType literal(IrContext context, boolean packed, Type... fields) {
    return (StructType) context.types.intern(TypeKind.STRUCT, checked(fields), packed ? 1 : 0);
  }

  /** A new opaque struct; with an empty name it is numbered in text. */
  public static StructType identified(IrContext context, String name) {
    StructType type = context.types.identifiedStruct();
    type.setName(name);
    return type;
  }

  private static Type[] checked(Type[] fields) {
    for (Type field : fields) {
      switch (field.kind()) {
        case VOID, LABEL, METADATA, FUNCTION, TOKEN ->
            throw new InvalidIrException("a struct cannot hold " + field);
        default -> {}
      }
    }
    Type[] copy = new Type[fields.length];
    System.arraycopy(fields, 0, copy, 0, fields.length);
    return copy;
  }

  /** Gives an opaque struct its fields, once. */
  public void setBody(boolean isPacked, Type... fields) {
    if (!opaque) {
      throw new InvalidIrException("the struct " + this + " has a body already");
    }
    for (Type field : fields) {
      Ownership.require(context(), field);
    }
    depth = depthAbove(fields);
    parts = checked(fields);
    packed = isPacked;
    opaque = false;
  }

  /** The name; empty for a literal or a numbered struct. */
  public String name() {
    return name;
  }

  /** Renames an identified struct. */
  public void setName(String newName) {
    if (literal) {
      throw new IllegalStateException("a literal struct has no name");
    }
    name = ByteStrings.checked(newName);
  }

  /** Whether this is known by its fields, rather than by its identity. */
  public boolean isLiteral() {
    return literal;
  }

  /** Whether this has not been given a body. */
  public boolean isOpaque() {
    return opaque;
  }

  /** Whether the fields follow each other without padding. */
  public boolean isPacked() {
    return packed;
  }

  /** The number of fields; 0 if this is opaque. */
  public int fieldCount() {
    return parts.length;
  }

  /** A field's type, counted from 0. */
  public Type field(int index) {
    return parts[index];
  }

  @Override
  public long elementCount() {
    return parts.length;
  }

  /** False for a struct that is opaque, holds something unsized, or holds itself. */
  @Override
  public boolean isSized() {
    return size(0) != Size.NONE;
  }

  @Override
  public boolean isScalable() {
    return context().types.mayHaveScalable && size(0) == Size.SCALABLE;
  }

  /**
   * Bodies can arrive in any order, so nesting through them is bounded here. Only a size that no
   * later body can change is remembered, and threads that race remember the same one.
   */
  private Size size(int nesting) {
    if (size != Size.UNKNOWN) {
      return size;
    }
    if (opaque || nesting > Limits.TYPE_DEPTH) {
      return Size.NONE;
    }
    Size found = Size.FIXED;
    for (Type field : parts) {
      Size part = sizeOf(field, nesting + 1);
      if (part == Size.NONE) {
        return part;
      }
      found = part == Size.SCALABLE ? part : found;
    }
    size = found;
    return found;
  }

  private static Size sizeOf(Type field, int nesting) {
    Type type = field;
    while (type instanceof ArrayType array) {
      type = array.elementType();
    }
    if (type instanceof StructType struct) {
      return struct.size(nesting);
    }
    return !type.isSized() ? Size.NONE : type.isScalable() ? Size.SCALABLE : Size.FIXED;
  }

  @Override
  public ReleaseRange releases() {
    return isScalable() ? Feature.STRUCT_OF_SCALABLE_VECTORS.releases() : ReleaseRange.ALL;
  }
}
