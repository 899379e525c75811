package dev.bitloom.ir;

import static dev.bitloom.ir.NodeField.ABSENT;
import static dev.bitloom.ir.NodeField.align;
import static dev.bitloom.ir.NodeField.bool;
import static dev.bitloom.ir.NodeField.encoding;
import static dev.bitloom.ir.NodeField.extent;
import static dev.bitloom.ir.NodeField.flags;
import static dev.bitloom.ir.NodeField.line;
import static dev.bitloom.ir.NodeField.node;
import static dev.bitloom.ir.NodeField.number;
import static dev.bitloom.ir.NodeField.operand;
import static dev.bitloom.ir.NodeField.signed32;
import static dev.bitloom.ir.NodeField.string;
import static dev.bitloom.ir.NodeField.tag;
import static dev.bitloom.ir.NodeField.unsigned;
import static dev.bitloom.ir.ReleaseRange.ALL;
import static dev.bitloom.ir.ReleaseRange.between;
import static dev.bitloom.ir.ReleaseRange.since;
import static dev.bitloom.ir.ReleaseRange.until;

import dev.bitloom.ir.NodeField.Kind;
import dev.bitloom.ir.NodeField.Shown;
import dev.bitloom.ir.internal.debug.Dwarf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of metadata node, each with its fields in text order.
 *
 * <p>This table drives the parser, the printer, the bitcode layouts and conversion. A node has the
 * same shape in every release; fields that its release lacks stay at their defaults. Operand slots
 * follow the order in which LLVM visits a node's operands, because that order decides how printed
 * nodes are numbered. Numbers take slots in text order.
 */
@SuppressWarnings("ImmutableEnumChecker") // Fields change only while this table is built.
public enum NodeKind {
  /** {@code !{...}}: any number of operands. */
  TUPLE("", ALL),
  /** Any count of numbers, which are the operations and their arguments. */
  EXPRESSION("DIExpression", ALL),
  LOCATION(
      "DILocation",
      ALL,
      line().always(),
      unsigned("column", 16),
      node("scope", 0).nonNull().always(),
      node("inlinedAt", 1),
      bool("isImplicitCode").since(8),
      unsigned("atomGroup", 64).since(21),
      unsigned("atomRank", 8).since(21)),
  /** A header, then any number of operands. */
  GENERIC(
      "GenericDINode",
      ALL,
      tag().required().always(),
      string("header", 0),
      operand("operands", Kind.NODE_LIST, 1)),
  ASSIGN_ID("DIAssignID", since(16)),
  SUBRANGE(
      "DISubrange",
      ALL,
      operand("count", Kind.SIGNED_OR_NODE, 0),
      operand("lowerBound", Kind.SIGNED_OR_NODE, 1).nodeSince(11),
      operand("upperBound", Kind.SIGNED_OR_NODE, 2).since(11),
      operand("stride", Kind.SIGNED_OR_NODE, 3).since(11)),
  GENERIC_SUBRANGE(
      "DIGenericSubrange",
      since(12),
      operand("count", Kind.EXPRESSION_OR_NODE, 0),
      operand("lowerBound", Kind.EXPRESSION_OR_NODE, 1),
      operand("upperBound", Kind.EXPRESSION_OR_NODE, 2),
      operand("stride", Kind.EXPRESSION_OR_NODE, 3)),
  /** The value reads as unsigned if {@code isUnsigned} is set; before release 11 it is an i64. */
  ENUMERATOR(
      "DIEnumerator",
      ALL,
      string("name", 0).required().always(),
      operand("value", Kind.BIG_INTEGER, 1).required().always(),
      bool("isUnsigned")),
  BASIC_TYPE(
      "DIBasicType",
      ALL,
      tag().orElse(Dwarf.TAG_BASE_TYPE),
      string("name", 0),
      extent("size", 1),
      align(),
      unsigned("dataSize", 32).since(22),
      encoding(),
      unsigned("num_extra_inhabitants", 32).since(20),
      flags().since(8)),
  FIXED_POINT_TYPE(
      "DIFixedPointType",
      since(21),
      tag().orElse(Dwarf.TAG_BASE_TYPE),
      string("name", 0),
      extent("size", 1),
      align(),
      encoding(),
      flags(),
      number("kind", Kind.FIXED_POINT_KIND, Dwarf.FIXED_POINT_RATIONAL).always(),
      signed32("factor"),
      operand("numerator", Kind.BIG_INTEGER, 2).show(Shown.IF_RATIONAL),
      operand("denominator", Kind.BIG_INTEGER, 3).show(Shown.IF_RATIONAL)),
  STRING_TYPE(
      "DIStringType",
      since(12),
      tag().orElse(Dwarf.TAG_STRING_TYPE),
      string("name", 0),
      node("stringLength", 2),
      node("stringLengthExpression", 3),
      node("stringLocationExpression", 4).since(14),
      extent("size", 1),
      align(),
      encoding()),
  DERIVED_TYPE(
      "DIDerivedType",
      ALL,
      tag().required().always(),
      string("name", 2),
      node("scope", 1),
      node("file", 0),
      line(),
      node("baseType", 5).required().always(),
      extent("size", 3),
      align(),
      extent("offset", 4),
      flags(),
      node("extraData", 6),
      unsigned("dwarfAddressSpace", 32).orElse(ABSENT),
      node("annotations", 7).since(14),
      unsigned("ptrAuthKey", 4).atBit(0).since(19),
      pointerAuthenticationBit("ptrAuthIsAddressDiscriminated", 4),
      unsigned("ptrAuthExtraDiscriminator", 16).viewOf("ptrAuthKey").atBit(5).since(19),
      pointerAuthenticationBit("ptrAuthIsaPointer", 21),
      pointerAuthenticationBit("ptrAuthAuthenticatesNullValues", 22)),
  SUBRANGE_TYPE(
      "DISubrangeType",
      since(21),
      string("name", 2),
      node("scope", 1),
      node("file", 0),
      line(),
      extent("size", 3),
      align(),
      flags(),
      node("baseType", 4).always(),
      operand("lowerBound", Kind.NODE_OR_SIGNED, 5),
      operand("upperBound", Kind.NODE_OR_SIGNED, 6),
      operand("stride", Kind.NODE_OR_SIGNED, 7),
      operand("bias", Kind.NODE_OR_SIGNED, 8)),
  COMPOSITE_TYPE(
      "DICompositeType",
      ALL,
      tag().required().always(),
      string("name", 2),
      node("scope", 1),
      node("file", 0),
      line(),
      node("baseType", 5),
      extent("size", 3),
      align(),
      extent("offset", 4),
      unsigned("num_extra_inhabitants", 32).since(20),
      flags(),
      node("elements", 6),
      number("runtimeLang", Kind.LANGUAGE, 0xffff),
      node("vtableHolder", 7),
      node("templateParams", 8),
      string("identifier", 9),
      node("discriminator", 10),
      node("dataLocation", 11).since(11),
      node("associated", 12).since(12),
      node("allocated", 13).since(12),
      operand("rank", Kind.SIGNED_OR_NODE, 14).since(12),
      node("annotations", 15).since(14),
      node("specification", 16).since(20),
      number("enumKind", Kind.ENUM_KIND, 1).orElse(ABSENT).since(21),
      node("bitStride", 17).since(21)),
  SUBROUTINE_TYPE(
      "DISubroutineType",
      ALL,
      flags(),
      number("cc", Kind.CALLING_CONVENTION, 0xff),
      node("types", 0).required().always()),
  FILE(
      "DIFile",
      ALL,
      string("filename", 0).required().always(),
      string("directory", 1).required().always(),
      number("checksumkind", Kind.CHECKSUM_KIND, Dwarf.CHECKSUM_SHA256).show(Shown.IF_CHECKSUM),
      string("checksum", 2),
      string("source", 3).emptySince(22)),
  /** Text gives exactly one of {@code language} and {@code sourceLanguageName}. */
  COMPILE_UNIT(
      "DICompileUnit",
      ALL,
      number("language", Kind.LANGUAGE, 0xffff).show(Shown.UNLESS_LANGUAGE_NAME),
      number("sourceLanguageName", Kind.LANGUAGE_NAME, 0xffff).since(22),
      unsigned("sourceLanguageVersion", 32).since(22),
      node("file", 0).nonNull().always(),
      string("producer", 1),
      bool("isOptimized").always(),
      string("flags", 2),
      unsigned("runtimeVersion", 32).always(),
      string("splitDebugFilename", 3),
      number("emissionKind", Kind.EMISSION_KIND, Dwarf.EMISSION_DIRECTIVES_ONLY).always(),
      node("enums", 4),
      node("retainedTypes", 5),
      node("globals", 6),
      node("imports", 7),
      node("macros", 8),
      unsigned("dwoId", 64),
      bool("splitDebugInlining").orElse(1),
      bool("debugInfoForProfiling"),
      bool("gnuPubnames").viewOf("nameTableKind").atBit(0).printedIn(until(7)),
      number("nameTableKind", Kind.NAME_TABLE_KIND, Dwarf.NAME_TABLE_APPLE).since(8),
      bool("rangesBaseAddress").since(8),
      string("sysroot", 9).since(11),
      string("sdk", 10).since(11)),
  /** Text without {@code spFlags} or {@code isDefinition} is a definition. */
  SUBPROGRAM(
      "DISubprogram",
      ALL,
      string("name", 2),
      string("linkageName", 3),
      node("scope", 1).always(),
      node("file", 0),
      line(),
      node("type", 4),
      subprogramBits(bool("isLocal").always(), 2),
      subprogramBits(bool("isDefinition").always().orElse(1), 3),
      unsigned("scopeLine", 32),
      node("containingType", 8),
      subprogramBits(number("virtuality", Kind.VIRTUALITY, 2), 0),
      unsigned("virtualIndex", 32).show(Shown.IF_SET_OR_VIRTUAL),
      signed32("thisAdjustment"),
      flags(),
      number("spFlags", Kind.SUBPROGRAM_FLAGS, 0xffff_ffffL)
          .orElse(Dwarf.SP_FLAG_DEFINITION)
          .always()
          .since(8),
      subprogramBits(bool("isOptimized").always(), 4),
      node("unit", 5),
      node("templateParams", 9),
      node("declaration", 6),
      node("retainedNodes", 7),
      node("thrownTypes", 10),
      node("annotations", 11).since(14),
      string("targetFuncName", 12).since(15),
      bool("keyInstructions").since(21)),
  LEXICAL_BLOCK(
      "DILexicalBlock",
      ALL,
      node("scope", 1).nonNull().always(),
      node("file", 0),
      line(),
      unsigned("column", 16)),
  LEXICAL_BLOCK_FILE(
      "DILexicalBlockFile",
      ALL,
      node("scope", 1).nonNull().always(),
      node("file", 0),
      unsigned("discriminator", 32).required().always()),
  NAMESPACE(
      "DINamespace",
      ALL,
      string("name", 1),
      node("scope", 0).required().always(),
      bool("exportSymbols")),
  COMMON_BLOCK(
      "DICommonBlock",
      since(9),
      node("scope", 0).required().always(),
      node("declaration", 1).always(),
      string("name", 2),
      node("file", 3),
      line()),
  MODULE(
      "DIModule",
      ALL,
      node("scope", 1).required().always(),
      string("name", 2).required(),
      string("configMacros", 3),
      string("includePath", 4),
      string("isysroot", 5).viewOf("apinotes").in(until(9)),
      string("sysroot", 5).viewOf("apinotes").in(between(10, 10)),
      string("apinotes", 5).since(11),
      node("file", 0).since(11),
      line().since(11),
      bool("isDecl").since(12)),
  TEMPLATE_TYPE_PARAMETER(
      "DITemplateTypeParameter",
      ALL,
      string("name", 0),
      node("type", 1).required().always(),
      bool("defaulted").since(11)),
  TEMPLATE_VALUE_PARAMETER(
      "DITemplateValueParameter",
      ALL,
      tag().orElse(Dwarf.TAG_TEMPLATE_VALUE_PARAMETER),
      string("name", 0),
      node("type", 1),
      bool("defaulted").since(11),
      node("value", 2).required().always()),
  GLOBAL_VARIABLE(
      "DIGlobalVariable",
      ALL,
      string("name", 1),
      string("linkageName", 4),
      node("scope", 0).always(),
      node("file", 2),
      line(),
      node("type", 3),
      bool("isLocal").always(),
      bool("isDefinition").orElse(1).always(),
      node("declaration", 5),
      node("templateParams", 6).since(8),
      align(),
      node("annotations", 7).since(14)),
  GLOBAL_VARIABLE_EXPRESSION(
      "DIGlobalVariableExpression", ALL, node("var", 0).required(), node("expr", 1).required()),
  LOCAL_VARIABLE(
      "DILocalVariable",
      ALL,
      string("name", 1),
      unsigned("arg", 16),
      node("scope", 0).nonNull().always(),
      node("file", 2),
      line(),
      node("type", 3),
      flags(),
      align(),
      node("annotations", 4).since(14)),
  LABEL(
      "DILabel",
      ALL,
      node("scope", 0).nonNull().always(),
      string("name", 1).required(),
      node("file", 2).required(),
      line().required(),
      unsigned("column", 16).since(21),
      bool("isArtificial").since(21),
      unsigned("coroSuspendIdx", 32).orElse(ABSENT).since(21)),
  OBJC_PROPERTY(
      "DIObjCProperty",
      ALL,
      string("name", 0),
      node("file", 1),
      line(),
      string("setter", 3),
      string("getter", 2),
      unsigned("attributes", 32),
      node("type", 4)),
  IMPORTED_ENTITY(
      "DIImportedEntity",
      ALL,
      tag().required().always(),
      string("name", 2),
      node("scope", 0).required().always(),
      node("entity", 1),
      node("file", 3),
      line(),
      node("elements", 4).since(14)),
  MACRO(
      "DIMacro",
      ALL,
      number("type", Kind.MACRO_TYPE, 0xff).required().always(),
      line(),
      string("name", 0).required(),
      string("value", 1)),
  MACRO_FILE(
      "DIMacroFile",
      ALL,
      number("type", Kind.MACRO_TYPE, 0xff).orElse(Dwarf.MACRO_START_FILE).show(Shown.NEVER),
      line(),
      node("file", 0).required().always(),
      node("nodes", 1));

  private static final NodeKind[] KINDS = values();

  private final String textName;
  private final ReleaseRange releases;
  private final List<NodeField> fields;
  private final int operandCount;
  private final long[] defaultNumbers;

  NodeKind(String textName, ReleaseRange releases, NodeField... fields) {
    this.textName = textName;
    this.releases = releases;
    this.fields = List.of(fields);
    int operands = 0;
    int numbers = 0;
    for (NodeField field : fields) {
      if (field.isView() || field.kind() == Kind.NODE_LIST) {
        continue;
      }
      if (field.isOperand()) {
        operands++;
      } else {
        field.place(numbers++);
      }
    }
    operandCount = operands;
    defaultNumbers = new long[numbers];
    for (NodeField field : fields) {
      String host = field.host();
      if (host != null) {
        field.place(field(host).slot());
      } else if (!field.isOperand()) {
        defaultNumbers[field.slot()] = field.defaultValue();
      }
    }
  }

  /** The kind that text spells {@code !name(...)}, or null. */
  public static @Nullable NodeKind named(String name) {
    for (NodeKind kind : KINDS) {
      if (kind != TUPLE && kind.textName.equals(name)) {
        return kind;
      }
    }
    return null;
  }

  /** The name after the {@code !} in text; empty for a tuple. */
  public String textName() {
    return textName;
  }

  public ReleaseRange releases() {
    return releases;
  }

  /** How many operands a node has. A tuple or a generic node may have more. */
  public int operandCount() {
    return operandCount;
  }

  /** How many numbers a node has. An expression may have more. */
  public int numberCount() {
    return defaultNumbers.length;
  }

  /** A new array of the numbers that a node has when no field is given. */
  public long[] defaultNumbers() {
    return defaultNumbers.clone();
  }

  /** The fields of every release, in text order. */
  public List<NodeField> fields() {
    return fields;
  }

  /** Whether a release lacks a field, and has no older field in its slot either. */
  public boolean isTooNewFor(NodeField field, Release release) {
    if (!field.releases().isTooNewFor(release)) {
      return false;
    }
    for (NodeField other : fields) {
      boolean sameSlot = other.isOperand() == field.isOperand() && other.slot() == field.slot();
      if (sameSlot && other.releases().contains(release)) {
        return false;
      }
    }
    return true;
  }

  /** The field with this label, or null. */
  public @Nullable NodeField findField(String name) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(name)) {
        return fields.get(i);
      }
    }
    return null;
  }

  /** The field with this label, which must exist. */
  public NodeField field(String name) {
    NodeField field = findField(name);
    if (field == null) {
      throw new IllegalArgumentException(textName + " has no field " + name);
    }
    return field;
  }

  private static NodeField pointerAuthenticationBit(String name, int bit) {
    return bool(name)
        .viewOf("ptrAuthKey")
        .atBit(bit)
        .show(Shown.IF_POINTER_AUTHENTICATION)
        .since(19);
  }

  /** A field that release 8 folded into {@code spFlags}; later text may still give it. */
  private static NodeField subprogramBits(NodeField field, int bit) {
    return field.viewOf("spFlags").atBit(bit).printedIn(until(7));
  }
}
