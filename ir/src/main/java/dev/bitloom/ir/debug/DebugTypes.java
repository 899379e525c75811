package dev.bitloom.ir.debug;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.NodeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the types of one compile unit; {@link DebugInfoBuilder#types} gives it. Where a type may be
 * null, that stands for {@code void}. Each call for a struct, a union or an enumeration makes a new
 * type, so keep what it returns.
 */
public final class DebugTypes {
  /** The count of an array whose length is not known, as in C's {@code int a[]}. */
  public static final long UNKNOWN_COUNT = -1;

  private final IrModule module;
  private final IrContext context;
  private final MdNode unit;

  DebugTypes(IrModule module, MdNode unit) {
    this.module = module;
    this.context = module.context();
    this.unit = unit;
  }

  /** A number, a character or a truth value. Its size is that in memory, so 8 for an {@code i1}. */
  public DebugType basic(String name, long bits, TypeEncoding encoding) {
    checkArgument(
        bits > 0 && bits % Byte.SIZE == 0, "a basic type has whole bytes, not %s bits", bits);
    MdNode node =
        new NodeBuilder(context, NodeKind.BASIC_TYPE)
            .setString("name", name)
            .set("size", bits)
            .setConstant("encoding", encoding.dwarfName)
            .uniqued();
    return new DebugType(node, bits);
  }

  /** A pointer, as wide as the module's data layout has one in address space 0. */
  public DebugType pointer(@Nullable DebugType pointee) {
    return address("DW_TAG_pointer_type", pointee);
  }

  /** A pointer that the source uses as if it were the value, as C++'s {@code T&}. */
  public DebugType reference(DebugType referent) {
    return address("DW_TAG_reference_type", referent);
  }

  private DebugType address(String tag, @Nullable DebugType target) {
    int bits = module.dataLayout().pointerBits(0);
    return new DebugType(derived(context, tag, target).set("size", bits).uniqued(), bits);
  }

  /** Another name for a type. */
  public DebugType typedef(String name, SourceLine at, @Nullable DebugType type) {
    MdNode node =
        at.declare(context, NodeKind.DERIVED_TYPE, name)
            .setConstant("tag", "DW_TAG_typedef")
            .set("baseType", nodeOf(type))
            .uniqued();
    return new DebugType(node, sizeOf(type));
  }

  /** A type with a qualifier. */
  public DebugType qualified(TypeQualifier qualifier, @Nullable DebugType type) {
    return new DebugType(derived(context, qualifier.dwarfName, type).uniqued(), sizeOf(type));
  }

  /** A struct that is still to be given its members. Its name may be empty. */
  public DebugStruct struct(String name, SourceLine at, long bits) {
    return new DebugStruct(composite("DW_TAG_structure_type", name, at, bits).distinct(), bits);
  }

  /** A union that is still to be given its members. Its name may be empty. */
  public DebugStruct union(String name, SourceLine at, long bits) {
    return new DebugStruct(composite("DW_TAG_union_type", name, at, bits).distinct(), bits);
  }

  /** A struct that is declared here and defined elsewhere, if at all. */
  public DebugType opaqueStruct(String name, SourceLine at) {
    NodeBuilder fields = composite("DW_TAG_structure_type", name, at, 0);
    return new DebugType(fields.setFlags("flags", List.of("DIFlagFwdDecl")).uniqued(), 0);
  }

  /**
   * An array whose indices start at 0, with a count for each dimension, the outermost first. That
   * one may be {@link #UNKNOWN_COUNT}.
   */
  public DebugType array(DebugType element, long... counts) {
    checkArgument(counts.length > 0, "an array needs a count");
    long bits = element.sizeInBits();
    Metadata[] ranges = new Metadata[counts.length];
    for (int i = 0; i < counts.length; i++) {
      long count = counts[i];
      checkArgument(
          count >= 0 || (i == 0 && count == UNKNOWN_COUNT),
          "an array cannot have %s elements",
          count);
      bits = LongMath.saturatedMultiply(bits, Math.max(count, 0));
      // Left out, the lower bound is 0 up to release 10, and the language's own after it.
      ranges[i] =
          new NodeBuilder(context, NodeKind.SUBRANGE)
              .set("count", count)
              .set("lowerBound", 0)
              .uniqued();
    }
    checkArgument(bits < Long.MAX_VALUE, "the array's size does not fit in 63 bits");
    MdNode node =
        new NodeBuilder(context, NodeKind.COMPOSITE_TYPE)
            .setConstant("tag", "DW_TAG_array_type")
            .set("baseType", element.node())
            .set("size", bits)
            .set("elements", MdNode.tuple(context, ranges))
            .uniqued();
    return new DebugType(node, bits);
  }

  /** Named values of an integer type. A debugger knows them even if no variable has the type. */
  public DebugType enumeration(
      String name, SourceLine at, DebugType integer, List<Enumerator> enumerators) {
    boolean unsigned = isUnsigned(integer.node());
    Metadata[] elements =
        enumerators.stream().map(each -> enumerator(each, unsigned)).toArray(Metadata[]::new);
    MdNode node =
        composite("DW_TAG_enumeration_type", name, at, integer.sizeInBits())
            .set("baseType", integer.node())
            .set("elements", MdNode.tuple(context, elements))
            .distinct();
    NodeLists.append(unit, "enums", node);
    return new DebugType(node, integer.sizeInBits());
  }

  private MdNode enumerator(Enumerator enumerator, boolean unsigned) {
    return new NodeBuilder(context, NodeKind.ENUMERATOR)
        .setString("name", enumerator.name())
        .set("value", enumerator.value())
        .set("isUnsigned", unsigned)
        .uniqued();
  }

  private static boolean isUnsigned(MdNode integer) {
    MdNode type = integer;
    while (type != null && type.kind() == NodeKind.DERIVED_TYPE && !type.isDistinct()) {
      type = type.node("baseType");
    }
    if (type == null || type.kind() != NodeKind.BASIC_TYPE) {
      throw new IllegalArgumentException("an enumeration needs a basic type, or a name for one");
    }
    String encoding = type.constantName("encoding");
    return !TypeEncoding.SIGNED.dwarfName.equals(encoding)
        && !TypeEncoding.SIGNED_CHAR.dwarfName.equals(encoding);
  }

  /** The type of a function. */
  public DebugType subroutine(@Nullable DebugType result, List<? extends DebugType> parameters) {
    return subroutine(result, parameters, false);
  }

  /** The type of a function that takes more arguments after these. */
  public DebugType variadic(@Nullable DebugType result, List<? extends DebugType> parameters) {
    return subroutine(result, parameters, true);
  }

  private DebugType subroutine(
      @Nullable DebugType result, List<? extends DebugType> parameters, boolean variadic) {
    // A null at the end stands for the dots.
    @Nullable Metadata[] parts = new Metadata[1 + parameters.size() + (variadic ? 1 : 0)];
    parts[0] = nodeOf(result);
    for (int i = 0; i < parameters.size(); i++) {
      parts[i + 1] = parameters.get(i).node();
    }
    NodeBuilder fields = new NodeBuilder(context, NodeKind.SUBROUTINE_TYPE);
    return new DebugType(fields.set("types", MdNode.tuple(context, parts)).uniqued(), 0);
  }

  /** Has the debugger know a type even if no variable or function mentions it. */
  public void retain(DebugType type) {
    NodeLists.append(unit, "retainedTypes", type.node());
  }

  private NodeBuilder composite(String tag, String name, SourceLine at, long bits) {
    return at.declare(context, NodeKind.COMPOSITE_TYPE, name)
        .setConstant("tag", tag)
        .set("size", bits);
  }

  static NodeBuilder derived(IrContext context, String tag, @Nullable DebugType base) {
    return new NodeBuilder(context, NodeKind.DERIVED_TYPE)
        .setConstant("tag", tag)
        .set("baseType", nodeOf(base));
  }

  private static @Nullable MdNode nodeOf(@Nullable DebugType type) {
    return type == null ? null : type.node();
  }

  private static long sizeOf(@Nullable DebugType type) {
    return type == null ? 0 : type.sizeInBits();
  }
}
