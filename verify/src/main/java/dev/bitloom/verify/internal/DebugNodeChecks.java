package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_8;
import static dev.bitloom.ir.internal.debug.Dwarf.CHECKSUM_MD5;
import static dev.bitloom.ir.internal.debug.Dwarf.CHECKSUM_SHA1;
import static dev.bitloom.ir.internal.debug.Dwarf.FLAG_ALL_CALLS_DESCRIBED;
import static dev.bitloom.ir.internal.debug.Dwarf.MACRO_DEFINE;
import static dev.bitloom.ir.internal.debug.Dwarf.MACRO_START_FILE;
import static dev.bitloom.ir.internal.debug.Dwarf.MACRO_UNDEF;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_ENUMERATION_TYPE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_GNU_TEMPLATE_PARAMETER_PACK;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_GNU_TEMPLATE_TEMPLATE_PARAM;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_IMPORTED_DECLARATION;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_IMPORTED_MODULE;
import static dev.bitloom.ir.internal.debug.Dwarf.TAG_TEMPLATE_VALUE_PARAMETER;

import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.debug.NodeSchema;
import dev.bitloom.ir.internal.debug.Owners;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One debug-info node at a time: its fields by the tables, then the rules of its kind. */
final class DebugNodeChecks {
  private static final int KINDS = NodeKind.values().length;
  private static final NodeField SUBPROGRAM_FILE = NodeSchema.of(NodeKind.SUBPROGRAM).field("file");
  private static final NodeField SUBPROGRAM_LINE = NodeSchema.of(NodeKind.SUBPROGRAM).field("line");
  private static final NodeField SUBPROGRAM_FLAGS =
      NodeSchema.of(NodeKind.SUBPROGRAM).field("flags");

  private final Report report;
  private final Marks marks;
  private final Owners owners = new Owners();
  private final DebugTypeChecks types;
  private final DebugFields.Rule[][] rules = new DebugFields.Rule[KINDS][];

  /** By kind, the fields that the release lacks, or has only as plain numbers. */
  private final NodeField[][] limited = new NodeField[KINDS][];

  private final Set<MdNode> listedUnits;

  DebugNodeChecks(Report report, Marks marks) {
    this.report = report;
    this.marks = marks;
    this.types = new DebugTypeChecks(report);
    this.listedUnits =
        new HashSet<>(report.module.namedMetadata().getOrDefault("llvm.dbg.cu", List.of()));
  }

  void check(MdNode node) {
    NodeKind kind = node.kind();
    if (!report.require(kind.releases(), kind.textName())) {
      return;
    }
    checkRelease(node);
    int before = report.count();
    checkFields(node);
    if (report.count() == before) {
      checkByKind(node);
    }
  }

  private void checkRelease(MdNode node) {
    NodeField[] fields = limited[node.kind().ordinal()];
    if (fields == null) {
      fields = limitedFields(node.kind(), report.release());
      limited[node.kind().ordinal()] = fields;
    }
    for (NodeField field : fields) {
      if (field.releases().contains(report.release())) {
        if (field.operandOf(node) instanceof MdNode) {
          report.require(field.nodeReleases(), "a node as the field " + field);
        }
      } else if (field.isOperand()
          ? field.operandOf(node) != null
          : field.numberOf(node) != field.defaultValue()) {
        report.require(field.releases(), "the field " + field + " of " + node.kind().textName());
      }
    }
  }

  private static NodeField[] limitedFields(NodeKind kind, Release release) {
    List<NodeField> fields = new ArrayList<>();
    for (NodeField field : NodeSchema.of(kind).fields()) {
      boolean hasSlot = false;
      for (NodeField other : NodeSchema.of(kind).fields()) {
        hasSlot |=
            other.slot() == field.slot()
                && other.isOperand() == field.isOperand()
                && other.releases().contains(release);
      }
      if (!field.isView() && (!hasSlot || !field.nodeReleases().contains(release))) {
        fields.add(field);
      }
    }
    return fields.toArray(new NodeField[0]);
  }

  private void checkFields(MdNode node) {
    DebugFields.Rule[] table = rules[node.kind().ordinal()];
    if (table == null) {
      table = DebugFields.rulesFor(node.kind());
      rules[node.kind().ordinal()] = table;
    }
    for (DebugFields.Rule rule : table) {
      Metadata operand = node.operand(rule.slot());
      if (!(rule.listRole() == 0 ? rule.allows(operand) : isSoundList(operand, rule))) {
        report.fail("the field " + rule.field() + " must be " + rule.wanted());
      }
    }
  }

  private boolean isSoundList(@Nullable Metadata operand, DebugFields.Rule rule) {
    if (!(operand instanceof MdNode list) || list.kind() != NodeKind.TUPLE) {
      return operand == null;
    }
    for (int i = marks.add(list, rule.listRole()) ? list.operandCount() - 1 : -1; i >= 0; i--) {
      if (!rule.allows(list.operand(i))) {
        return false;
      }
    }
    return true;
  }

  private void checkByKind(MdNode node) {
    switch (node.kind()) {
      case LOCATION -> checkInDefinition(NodeFields.LOCATION_SCOPE.nodeOf(node));
      case LEXICAL_BLOCK -> {
        checkInDefinition(NodeFields.LEXICAL_BLOCK_SCOPE.nodeOf(node));
        report.require(
            number(node, "line") != 0 || number(node, "column") == 0, "a column needs a line");
      }
      case LEXICAL_BLOCK_FILE ->
          checkInDefinition(NodeFields.LEXICAL_BLOCK_FILE_SCOPE.nodeOf(node));
      case EXPRESSION ->
          report.require(
              DebugExpressionChecks.isValid(node, report), "the expression is malformed");
      case GENERIC -> report.require(number(node, "tag") != 0, "the node needs a tag");
      case ASSIGN_ID -> report.require(node.isDistinct(), "a DIAssignID must be distinct");
      case FILE -> checkFile(node);
      case COMPILE_UNIT -> checkUnit(node);
      case SUBPROGRAM -> checkSubprogram(node);
      case MODULE -> report.require(isSet(node, "name"), "a module needs a name");
      case GLOBAL_VARIABLE ->
          report.require(
              isSet(node, "type") || number(node, "isDefinition") == 0,
              "a variable that is defined needs a type");
      case GLOBAL_VARIABLE_EXPRESSION ->
          DebugExpressionChecks.checkFragment(
              report,
              NodeFields.GLOBAL_VARIABLE_EXPRESSION_VAR.nodeOf(node),
              NodeFields.GLOBAL_VARIABLE_EXPRESSION_EXPR.nodeOf(node));
      case TEMPLATE_VALUE_PARAMETER -> {
        long tag = number(node, "tag");
        requireTag(
            tag == TAG_TEMPLATE_VALUE_PARAMETER
                || tag == TAG_GNU_TEMPLATE_TEMPLATE_PARAM
                || tag == TAG_GNU_TEMPLATE_PARAMETER_PACK);
      }
      case IMPORTED_ENTITY ->
          requireTag(
              number(node, "tag") == TAG_IMPORTED_MODULE
                  || number(node, "tag") == TAG_IMPORTED_DECLARATION);
      case MACRO ->
          report.require(
              (number(node, "type") == MACRO_DEFINE || number(node, "type") == MACRO_UNDEF)
                  && isSet(node, "name"),
              "a macro must define or undefine a name");
      case MACRO_FILE ->
          report.require(
              number(node, "type") == MACRO_START_FILE, "a DIMacroFile must start a file");
      default -> types.check(node);
    }
  }

  /** For the less common fields, which {@link NodeFields} does not name. */
  static long number(MdNode node, String field) {
    return NodeSchema.of(node.kind()).field(field).numberOf(node);
  }

  static boolean isSet(MdNode node, String field) {
    return NodeSchema.of(node.kind()).field(field).operandOf(node) != null;
  }

  private void requireTag(boolean suits) {
    report.require(suits, "the tag does not suit this kind of node");
  }

  private static boolean isDefinition(@Nullable MdNode node) {
    return node != null
        && node.kind() == NodeKind.SUBPROGRAM
        && NodeFields.SUBPROGRAM_IS_DEFINITION.numberOf(node) != 0;
  }

  private void checkInDefinition(@Nullable MdNode scope) {
    report.require(
        !Shapes.isKind(scope, NodeKind.SUBPROGRAM) || isDefinition(scope),
        "the scope cannot be a subprogram that is only declared");
  }

  private void checkFile(MdNode file) {
    long kind = NodeFields.FILE_CHECKSUM_KIND.numberOf(file);
    String checksum = NodeFields.FILE_CHECKSUM.stringOf(file);
    if (kind != 0 && checksum != null) {
      boolean sound =
          checksum.length() == (kind == CHECKSUM_MD5 ? 32 : kind == CHECKSUM_SHA1 ? 40 : 64);
      for (int i = 0; i < checksum.length(); i++) {
        sound &= Character.digit(checksum.charAt(i), 16) >= 0;
      }
      report.require(sound, "the checksum must have as many hexadecimal digits as its kind has");
    }
  }

  private void checkUnit(MdNode unit) {
    MdNode file = NodeFields.COMPILE_UNIT_FILE.nodeOf(unit);
    report.require(unit.isDistinct(), "a compile unit must be distinct");
    report.require(
        file != null && NodeFields.FILE_FILENAME.operandOf(file) != null,
        "a compile unit needs a file with a name");
    // llvm-as refuses a stray unit and opt does not, so a module without any list is only warned.
    boolean before = report.inDebugInfo(true);
    report.inDebugInfo(before || !report.module.namedMetadata().containsKey("llvm.dbg.cu"));
    report.require(listedUnits.contains(unit), "a compile unit must be listed in !llvm.dbg.cu");
    report.inDebugInfo(before);
    MdNode enums = NodeFields.COMPILE_UNIT_ENUMS.nodeOf(unit);
    for (int i = 0; enums != null && i < enums.operandCount(); i++) {
      report.require(
          enums.operand(i) instanceof MdNode type
              && type.kind() == NodeKind.COMPOSITE_TYPE
              && NodeFields.COMPOSITE_TYPE_TAG.numberOf(type) == TAG_ENUMERATION_TYPE,
          "the field enums must hold only enumerations");
    }
    MdNode retained = NodeFields.COMPILE_UNIT_RETAINED_TYPES.nodeOf(unit);
    for (int i = 0; retained != null && i < retained.operandCount(); i++) {
      report.require(
          !isDefinition(retained.node(i)), "the field retainedTypes cannot hold a definition");
    }
  }

  private void checkSubprogram(MdNode node) {
    long flags = SUBPROGRAM_FLAGS.numberOf(node);
    MdNode declaration = NodeFields.SUBPROGRAM_DECLARATION.nodeOf(node);
    boolean hasUnit = NodeFields.SUBPROGRAM_UNIT.operandOf(node) != null;
    report.require(
        SUBPROGRAM_FILE.operandOf(node) != null || SUBPROGRAM_LINE.numberOf(node) == 0,
        "a line needs a file");
    report.require(!isDefinition(declaration), "the field declaration cannot be a definition");
    types.checkReferenceFlags(flags);
    if (Feature.OWN_RETAINED_NODES.isIn(report.release())) {
      checkRetained(node);
    }
    if (isDefinition(node)) {
      report.require(
          node.isDistinct() && hasUnit,
          "a subprogram that is defined must be distinct and have a unit");
    } else {
      report.require(!hasUnit, "a subprogram that is only declared cannot have a unit");
      report.require(
          declaration == null,
          LLVM_17,
          "a subprogram that is only declared cannot have a declaration");
      report.require(
          (flags & FLAG_ALL_CALLS_DESCRIBED) == 0,
          LLVM_8,
          "DIFlagAllCallsDescribed is only for definitions");
    }
  }

  private void checkRetained(MdNode subprogram) {
    MdNode retained = NodeFields.SUBPROGRAM_RETAINED_NODES.nodeOf(subprogram);
    boolean own = true;
    for (int i = 0; own && retained != null && i < retained.operandCount(); i++) {
      own = owners.of(retained.node(i)) == subprogram;
    }
    report.require(own, "a retained node must lie in the subprogram that retains it");
  }
}
