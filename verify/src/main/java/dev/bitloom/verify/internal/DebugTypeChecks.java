package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_10;
import static dev.bitloom.ir.Release.LLVM_12;
import static dev.bitloom.ir.Release.LLVM_14;
import static dev.bitloom.ir.Release.LLVM_18;
import static dev.bitloom.ir.Release.LLVM_19;
import static dev.bitloom.ir.Release.LLVM_20;
import static dev.bitloom.ir.Release.LLVM_8;
import static dev.bitloom.ir.internal.debug.Dwarf.ENCODING_SIGNED;
import static dev.bitloom.ir.internal.debug.Dwarf.ENCODING_SIGNED_FIXED;
import static dev.bitloom.ir.internal.debug.Dwarf.ENCODING_UNSIGNED_FIXED;
import static dev.bitloom.ir.internal.debug.Dwarf.FIXED_POINT_RATIONAL;
import static dev.bitloom.ir.internal.debug.Dwarf.FLAG_BIG_ENDIAN;
import static dev.bitloom.ir.internal.debug.Dwarf.FLAG_BLOCK_BYREF_STRUCT;
import static dev.bitloom.ir.internal.debug.Dwarf.FLAG_LITTLE_ENDIAN;
import static dev.bitloom.ir.internal.debug.Dwarf.FLAG_LVALUE_REFERENCE;
import static dev.bitloom.ir.internal.debug.Dwarf.FLAG_RVALUE_REFERENCE;
import static dev.bitloom.ir.internal.debug.Dwarf.FLAG_STATIC_MEMBER;
import static dev.bitloom.ir.internal.debug.Dwarf.FLAG_VECTOR;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_ARRAY_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_ATOMIC_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_BASE_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_CLASS_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_CONST_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_ENUMERATION_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_FRIEND;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_IMMUTABLE_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_INHERITANCE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_LLVM_PTRAUTH_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_MEMBER;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_NAMELIST;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_POINTER_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_PTR_TO_MEMBER_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_REFERENCE_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_RESTRICT_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_RVALUE_REFERENCE_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_SET_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_STRING_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_STRUCTURE_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_TEMPLATE_ALIAS;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_TYPEDEF;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_UNION_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_UNSPECIFIED_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_VARIABLE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_VARIANT;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_VARIANT_PART;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_VOLATILE_TYPE;
import static dev.bitloom.verify.internal.DebugNodeChecks.isSet;
import static dev.bitloom.verify.internal.DebugNodeChecks.number;

import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.NodeOperands;
import dev.bitloom.ir.internal.debug.DebugNodes;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.debug.NodeSchema;
import org.jspecify.annotations.Nullable;

/** The debug-info nodes that describe types and their bounds. */
final class DebugTypeChecks {
  private static final NodeField ADDRESS_SPACE =
      NodeSchema.of(NodeKind.DERIVED_TYPE).field("dwarfAddressSpace");
  private static final NodeField DERIVED_FLAGS =
      NodeSchema.of(NodeKind.DERIVED_TYPE).field("flags");
  private static final NodeField EXTRA_DATA =
      NodeSchema.of(NodeKind.DERIVED_TYPE).field("extraData");
  private static final NodeField COMPOSITE_FLAGS =
      NodeSchema.of(NodeKind.COMPOSITE_TYPE).field("flags");
  private static final NodeField DISCRIMINATOR =
      NodeSchema.of(NodeKind.COMPOSITE_TYPE).field("discriminator");
  private static final NodeField[] ARRAY_FIELDS = {
    NodeSchema.of(NodeKind.COMPOSITE_TYPE).field("dataLocation"),
        NodeSchema.of(NodeKind.COMPOSITE_TYPE).field("associated"),
    NodeSchema.of(NodeKind.COMPOSITE_TYPE).field("allocated"),
        NodeSchema.of(NodeKind.COMPOSITE_TYPE).field("rank")
  };
  private static final int BOTH_ENDIANS = FLAG_BIG_ENDIAN | FLAG_LITTLE_ENDIAN;
  private static final int BOTH_REFERENCES = FLAG_LVALUE_REFERENCE | FLAG_RVALUE_REFERENCE;
  private static final int BOTH_PASSINGS = Dwarf.FLAG_PASS_BY_VALUE | Dwarf.FLAG_PASS_BY_REFERENCE;

  /** The encodings of booleans, integers and characters, as bits. */
  private static final int SET_ENCODINGS = 1 << 2 | 0xf << ENCODING_SIGNED;

  private final Report report;

  DebugTypeChecks(Report report) {
    this.report = report;
  }

  void check(MdNode node) {
    switch (node.kind()) {
      case DERIVED_TYPE -> checkDerived(node);
      case COMPOSITE_TYPE -> checkComposite(node);
      case SUBROUTINE_TYPE -> checkReferenceFlags(number(node, "flags"));
      case SUBRANGE -> checkSubrange(node);
      case GENERIC_SUBRANGE -> {
        report.require(
            !isSet(node, "count") || !isSet(node, "upperBound"),
            "a subrange cannot have both a count and an upperBound");
        report.require(
            isSet(node, "count") || isSet(node, "upperBound") || report.from(LLVM_19),
            "a subrange needs a count or an upperBound");
      }
      case BASIC_TYPE -> {
        long tag = number(node, "tag");
        requireTag(
            tag == TAG_BASE_TYPE
                || tag == TAG_UNSPECIFIED_TYPE
                || (tag == TAG_STRING_TYPE && report.from(LLVM_12)));
        report.require(
            (number(node, "flags") & BOTH_ENDIANS) != BOTH_ENDIANS || report.from(LLVM_14),
            "a type cannot be both big- and little-endian");
      }
      case STRING_TYPE -> requireTag(number(node, "tag") == TAG_STRING_TYPE);
      case FIXED_POINT_TYPE -> checkFixedPoint(node);
      default -> {}
    }
  }

  private void requireTag(boolean suits) {
    report.require(suits, "the tag does not suit this kind of node");
  }

  void checkReferenceFlags(long flags) {
    report.require(
        (flags & BOTH_REFERENCES) != BOTH_REFERENCES,
        "a reference cannot be both to an lvalue and to an rvalue");
    report.require(
        (flags & BOTH_PASSINGS) != BOTH_PASSINGS,
        LLVM_8,
        "a type cannot be passed both by value and by reference");
  }

  private void checkSubrange(MdNode node) {
    Metadata count = NodeFields.SUBRANGE_COUNT.operandOf(node);
    report.require(
        count == null || NodeFields.SUBRANGE_UPPER_BOUND.operandOf(node) == null,
        "a subrange cannot have both a count and an upperBound");
    report.require(
        !Shapes.isKind(count, NodeKind.EXPRESSION) || Feature.COMPUTED_COUNT.isIn(report.release()),
        "the count of a subrange must be a number or a variable");
    IntConstant length = NodeOperands.integer(node, NodeFields.SUBRANGE_COUNT.slot());
    report.require(
        length == null || !length.value().isNegative() || length.value().isAllOnes(),
        "the count of a subrange must be -1 or more");
  }

  private void checkFixedPoint(MdNode node) {
    long encoding = number(node, "encoding");
    requireTag(number(node, "tag") == TAG_BASE_TYPE);
    report.require(
        encoding == ENCODING_SIGNED_FIXED || encoding == ENCODING_UNSIGNED_FIXED,
        "a fixed-point type needs a fixed-point encoding");
    report.require(
        NodeFields.FIXED_POINT_TYPE_KIND.numberOf(node) == FIXED_POINT_RATIONAL
            ? number(node, "factor") == 0
            : isZero(node, "numerator") && isZero(node, "denominator"),
        "a rational fixed-point type has no factor, and another has no numerator or denominator");
  }

  private static boolean isZero(MdNode node, String field) {
    IntConstant value = NodeOperands.integer(node, NodeSchema.of(node.kind()).field(field).slot());
    return value == null || value.isZero();
  }

  private void checkDerived(MdNode node) {
    int tag = (int) NodeFields.DERIVED_TYPE_TAG.numberOf(node);
    switch (tag) {
      case TAG_POINTER_TYPE, TAG_REFERENCE_TYPE, TAG_RVALUE_REFERENCE_TYPE -> {
        return;
      }
      case TAG_MEMBER,
          TAG_TYPEDEF,
          TAG_CONST_TYPE,
          TAG_VOLATILE_TYPE,
          TAG_RESTRICT_TYPE,
          TAG_ATOMIC_TYPE,
          TAG_IMMUTABLE_TYPE,
          TAG_INHERITANCE,
          TAG_FRIEND,
          TAG_LLVM_PTRAUTH_TYPE,
          TAG_TEMPLATE_ALIAS -> {}
      case TAG_VARIABLE -> requireTag((DERIVED_FLAGS.numberOf(node) & FLAG_STATIC_MEMBER) != 0);
      case TAG_PTR_TO_MEMBER_TYPE ->
          report.require(
              DebugFields.isTypeOrNull(EXTRA_DATA.operandOf(node)),
              "a pointer to a member needs its class as extraData");
      case TAG_SET_TYPE ->
          report.require(
              isSetElement(NodeFields.DERIVED_TYPE_BASE_TYPE.nodeOf(node)),
              "a set must be of an enumeration, a subrange or an integer type");
      default -> requireTag(false);
    }
    report.require(
        ADDRESS_SPACE.numberOf(node) == NodeField.ABSENT,
        "only a pointer or a reference can have an address space");
  }

  private static boolean isSetElement(@Nullable MdNode type) {
    return type == null
        || switch (type.kind()) {
          case COMPOSITE_TYPE ->
              NodeFields.COMPOSITE_TYPE_TAG.numberOf(type) == TAG_ENUMERATION_TYPE;
          case BASIC_TYPE ->
              number(type, "encoding") < Integer.SIZE
                  && (SET_ENCODINGS >>> number(type, "encoding") & 1) != 0;
          default -> type.kind() == NodeKind.SUBRANGE_TYPE;
        };
  }

  private void checkComposite(MdNode node) {
    int tag = (int) NodeFields.COMPOSITE_TYPE_TAG.numberOf(node);
    long flags = COMPOSITE_FLAGS.numberOf(node);
    MdNode elements = NodeFields.COMPOSITE_TYPE_ELEMENTS.nodeOf(node);
    switch (tag) {
      case TAG_ARRAY_TYPE ->
          report.require(
              NodeFields.COMPOSITE_TYPE_BASE_TYPE.operandOf(node) != null,
              LLVM_18,
              "an array needs a baseType");
      case TAG_UNION_TYPE, TAG_CLASS_TYPE ->
          report.require(
              Feature.UNION_WITHOUT_FILE.isIn(report.release()) || DebugNodes.hasNamedFile(node),
              "a class or union needs a file with a name");
      case TAG_STRUCTURE_TYPE,
          TAG_ENUMERATION_TYPE,
          TAG_VARIANT_PART,
          TAG_VARIANT,
          TAG_NAMELIST -> {}
      default -> requireTag(false);
    }
    checkReferenceFlags(flags);
    for (int i = 0; elements != null && i < elements.operandCount(); i++) {
      report.require(elements.operand(i) != null, LLVM_20, "the elements of a type cannot be null");
    }
    report.require(
        (flags & FLAG_BLOCK_BYREF_STRUCT) == 0, LLVM_10, "DIFlagBlockByrefStruct is gone");
    report.require(
        tag == TAG_VARIANT_PART || DISCRIMINATOR.operandOf(node) == null,
        "only a variant part can have a discriminator");
    for (NodeField field : ARRAY_FIELDS) {
      if (tag != TAG_ARRAY_TYPE && field.operandOf(node) != null) {
        report.fail("only an array can have the field " + field);
      }
    }
    report.require(
        (flags & FLAG_VECTOR) == 0
            || (elements != null
                && elements.operandCount() == 1
                && (Shapes.isKind(elements.operand(0), NodeKind.SUBRANGE)
                    || Shapes.isKind(elements.operand(0), NodeKind.SUBRANGE_TYPE))),
        "the elements of a vector must be one subrange");
  }
}
