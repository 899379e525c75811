package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.debug.Dwarf;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads from debug info what a variable of a pointer type points to. */
final class DebugShapes {
  private static final int DEEPEST = 8;

  /** Nested structs may have exponentially many members. */
  private static final int MOST_MEMBERS = 512;

  private final IrContext context;
  private final DataLayout layout;
  private final Map<MdNode, Shape> shapes = new HashMap<>();
  private int membersLeft;

  DebugShapes(IrModule module) {
    this.context = module.context();
    this.layout = module.dataLayout();
  }

  /** Null if the type is no pointer, or points to nothing in particular. */
  @Nullable Shape behind(@Nullable MdNode type) {
    MdNode pointer = unqualified(type);
    MdNode pointee =
        pointer != null && isPointer(pointer) ? unqualified(pointer.node("baseType")) : null;
    return pointee == null ? null : shapes.computeIfAbsent(pointee, this::shape);
  }

  private Shape shape(MdNode type) {
    String name = isRecord(type) ? Objects.requireNonNullElse(type.string("name"), "anon") : "";
    Shape shape = new Shape(layout, name);
    membersLeft = MOST_MEMBERS;
    addMembers(shape, type, 0, DEEPEST);
    return shape;
  }

  private void addMembers(Shape shape, @Nullable MdNode type, long offset, int depth) {
    if (type == null || depth == 0 || --membersLeft < 0) {
      return;
    }
    Type plain = plain(type);
    MdNode members = isRecord(type) ? type.node("elements") : null;
    if (plain != null) {
      shape.add(offset, plain);
    }
    for (int i = 0; members != null && i < members.operandCount(); i++) {
      MdNode member = members.node(i);
      if (member != null
          && member.kind() == NodeKind.DERIVED_TYPE
          && (member.number("tag") == Dwarf.TAG_MEMBER
              || member.number("tag") == Dwarf.TAG_INHERITANCE)
          && (member.number("flags") & (Dwarf.FLAG_BIT_FIELD | Dwarf.FLAG_STATIC_MEMBER)) == 0) {
        addMembers(
            shape,
            unqualified(member.node("baseType")),
            offset + bytes(member, "offset"),
            depth - 1);
      }
    }
  }

  /** A scalar, or an array of them; else null. */
  private @Nullable Type plain(MdNode type) {
    if (type.kind() != NodeKind.COMPOSITE_TYPE || type.number("tag") != Dwarf.TAG_ARRAY_TYPE) {
      return scalar(type);
    }
    MdNode base = unqualified(type.node("baseType"));
    Type element = base == null ? null : scalar(base);
    long count = element == null ? 0 : bytes(type, "size") / layout.allocSize(element);
    return element == null || count == 0 ? null : ArrayType.of(element, count);
  }

  private @Nullable Type scalar(MdNode type) {
    if (isPointer(type)) {
      return PointerType.opaque(context, 0);
    }
    boolean isBasic = type.kind() == NodeKind.BASIC_TYPE;
    if (!isBasic
        && !(type.kind() == NodeKind.COMPOSITE_TYPE
            && type.number("tag") == Dwarf.TAG_ENUMERATION_TYPE)) {
      return null;
    }
    long size = bytes(type, "size");
    if (isBasic && type.number("encoding") == Dwarf.ENCODING_FLOAT) {
      return size == Float.BYTES || size == Double.BYTES
          ? context.floatType(size == Float.BYTES ? FloatFormat.FLOAT : FloatFormat.DOUBLE)
          : null;
    }
    return size > 0 && size <= Long.BYTES ? context.intType((int) size * Byte.SIZE) : null;
  }

  private static long bytes(MdNode type, String field) {
    ApInt bits = new NodeEdit(type).integer(field);
    return bits == null ? 0 : bits.longValue() / Byte.SIZE;
  }

  private static boolean isRecord(MdNode type) {
    return type.kind() == NodeKind.COMPOSITE_TYPE
        && (type.number("tag") == Dwarf.TAG_STRUCTURE_TYPE
            || type.number("tag") == Dwarf.TAG_CLASS_TYPE);
  }

  private static boolean isPointer(MdNode type) {
    return type.kind() == NodeKind.DERIVED_TYPE
        && (type.number("tag") == Dwarf.TAG_POINTER_TYPE
            || type.number("tag") == Dwarf.TAG_REFERENCE_TYPE);
  }

  /** Behind typedefs and qualifiers. */
  private static @Nullable MdNode unqualified(@Nullable MdNode type) {
    MdNode at = type;
    for (int i = 0;
        i < DEEPEST
            && at != null
            && at.kind() == NodeKind.DERIVED_TYPE
            && !isPointer(at)
            && at.number("tag") != Dwarf.TAG_PTR_TO_MEMBER_TYPE;
        i++) {
      at = at.node("baseType");
    }
    return at;
  }
}
