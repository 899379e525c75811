package dev.bitloom.verify.internal;

import static dev.bitloom.ir.NodeKind.ASSIGN_ID;
import static dev.bitloom.ir.NodeKind.BASIC_TYPE;
import static dev.bitloom.ir.NodeKind.COMMON_BLOCK;
import static dev.bitloom.ir.NodeKind.COMPILE_UNIT;
import static dev.bitloom.ir.NodeKind.COMPOSITE_TYPE;
import static dev.bitloom.ir.NodeKind.DERIVED_TYPE;
import static dev.bitloom.ir.NodeKind.EXPRESSION;
import static dev.bitloom.ir.NodeKind.FILE;
import static dev.bitloom.ir.NodeKind.FIXED_POINT_TYPE;
import static dev.bitloom.ir.NodeKind.GENERIC_SUBRANGE;
import static dev.bitloom.ir.NodeKind.GLOBAL_VARIABLE;
import static dev.bitloom.ir.NodeKind.GLOBAL_VARIABLE_EXPRESSION;
import static dev.bitloom.ir.NodeKind.IMPORTED_ENTITY;
import static dev.bitloom.ir.NodeKind.LABEL;
import static dev.bitloom.ir.NodeKind.LEXICAL_BLOCK;
import static dev.bitloom.ir.NodeKind.LEXICAL_BLOCK_FILE;
import static dev.bitloom.ir.NodeKind.LOCAL_VARIABLE;
import static dev.bitloom.ir.NodeKind.LOCATION;
import static dev.bitloom.ir.NodeKind.MACRO;
import static dev.bitloom.ir.NodeKind.MACRO_FILE;
import static dev.bitloom.ir.NodeKind.MODULE;
import static dev.bitloom.ir.NodeKind.NAMESPACE;
import static dev.bitloom.ir.NodeKind.OBJC_PROPERTY;
import static dev.bitloom.ir.NodeKind.STRING_TYPE;
import static dev.bitloom.ir.NodeKind.SUBPROGRAM;
import static dev.bitloom.ir.NodeKind.SUBRANGE;
import static dev.bitloom.ir.NodeKind.SUBRANGE_TYPE;
import static dev.bitloom.ir.NodeKind.SUBROUTINE_TYPE;
import static dev.bitloom.ir.NodeKind.TEMPLATE_TYPE_PARAMETER;
import static dev.bitloom.ir.NodeKind.TEMPLATE_VALUE_PARAMETER;
import static dev.bitloom.ir.NodeKind.TUPLE;

import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.internal.debug.NodeSchema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of what each field of a debug-info node may refer to. */
final class DebugFields {
  /** A set of things that an operand may be: a bit for each kind of node, and these. */
  private static final long NULL = 1L << 61;

  private static final long CONSTANT = 1L << 62;
  private static final long STRING = 1L << 63;

  private static final long TYPES =
      of(
          BASIC_TYPE,
          FIXED_POINT_TYPE,
          STRING_TYPE,
          DERIVED_TYPE,
          SUBRANGE_TYPE,
          COMPOSITE_TYPE,
          SUBROUTINE_TYPE);
  private static final long LOCAL_SCOPES = of(SUBPROGRAM, LEXICAL_BLOCK, LEXICAL_BLOCK_FILE);
  private static final long SCOPES =
      TYPES | LOCAL_SCOPES | of(FILE, COMPILE_UNIT, NAMESPACE, COMMON_BLOCK, MODULE);
  private static final long COMPUTED = of(LOCAL_VARIABLE, GLOBAL_VARIABLE, EXPRESSION);
  private static final long ENTITIES =
      ~(CONSTANT
          | STRING
          | of(
              TUPLE,
              EXPRESSION,
              LOCATION,
              ASSIGN_ID,
              GLOBAL_VARIABLE_EXPRESSION,
              MACRO,
              MACRO_FILE));

  /**
   * One rule for the field at {@code slot}. If {@code listRole} is not 0, the field is null or a
   * tuple, and the rule is for the tuple's elements.
   */
  record Rule(String field, int slot, long allowed, int listRole, String wanted) {
    boolean allows(@Nullable Metadata operand) {
      long sort =
          operand instanceof MdNode node
              ? 1L << node.kind().ordinal()
              : operand == null ? NULL : operand instanceof MdString ? STRING : CONSTANT;
      return (allowed & sort) != 0;
    }
  }

  private final NodeKind kind;
  private final List<Rule> rules = new ArrayList<>();

  private DebugFields(NodeKind kind) {
    this.kind = kind;
  }

  static Rule[] rulesFor(NodeKind kind) {
    DebugFields table = new DebugFields(kind);
    // LLVM does not look at the file of a module.
    if (NodeSchema.of(kind).findField("file") != null && kind != MODULE) {
      table.add("file", of(FILE) | NULL, "a DIFile");
    }
    table.addScope();
    table.addTypes();
    table.addOthers();
    table.addLists();
    return table.rules.toArray(new Rule[0]);
  }

  static boolean isTypeOrNull(@Nullable Metadata metadata) {
    return metadata == null || (metadata instanceof MdNode node && (TYPES & of(node.kind())) != 0);
  }

  private static long of(NodeKind... kinds) {
    long set = 0;
    for (NodeKind kind : kinds) {
      set |= 1L << kind.ordinal();
    }
    return set;
  }

  private void add(String field, long allowed, String wanted) {
    rules.add(new Rule(field, NodeSchema.of(kind).field(field).slot(), allowed, 0, wanted));
  }

  private void addEach(long allowed, String wanted, String... fields) {
    for (String field : fields) {
      add(field, allowed | NULL, wanted);
    }
  }

  /** Lists with one {@code sort} have the same rule, so a shared one is checked once. */
  private void addList(String field, int sort, long allowed, String wanted) {
    rules.add(
        new Rule(
            field,
            NodeSchema.of(kind).field(field).slot(),
            allowed,
            Marks.FIRST_LIST << sort,
            "a tuple of " + wanted));
  }

  private void addScope() {
    switch (kind) {
      case LOCATION, LEXICAL_BLOCK, LEXICAL_BLOCK_FILE, LOCAL_VARIABLE, LABEL ->
          add("scope", LOCAL_SCOPES, "a subprogram or a lexical block");
      case DERIVED_TYPE,
          COMPOSITE_TYPE,
          SUBPROGRAM,
          NAMESPACE,
          COMMON_BLOCK,
          GLOBAL_VARIABLE,
          IMPORTED_ENTITY ->
          addEach(SCOPES, "a scope", "scope");
      default -> {}
    }
  }

  private void addTypes() {
    switch (kind) {
      case DERIVED_TYPE, SUBRANGE_TYPE -> addEach(TYPES, "a type", "baseType");
      case COMPOSITE_TYPE -> addEach(TYPES, "a type", "baseType", "vtableHolder");
      case SUBPROGRAM -> addEach(TYPES, "a type", "containingType");
      case TEMPLATE_TYPE_PARAMETER, TEMPLATE_VALUE_PARAMETER, GLOBAL_VARIABLE, OBJC_PROPERTY ->
          addEach(TYPES, "a type", "type");
      case LOCAL_VARIABLE ->
          addEach(TYPES & ~of(SUBROUTINE_TYPE), "a type other than a function's", "type");
      default -> {}
    }
  }

  private void addOthers() {
    String computed = "a constant, a variable or an expression";
    switch (kind) {
      case LOCATION -> addEach(of(LOCATION), "a DILocation", "inlinedAt");
      case SUBRANGE ->
          addEach(CONSTANT | COMPUTED, computed, "count", "lowerBound", "upperBound", "stride");
      case GENERIC_SUBRANGE -> {
        addEach(COMPUTED, computed, "count", "upperBound");
        add("lowerBound", COMPUTED, computed);
        add("stride", COMPUTED, computed);
      }
      case SUBRANGE_TYPE -> {
        addEach(CONSTANT | COMPUTED | of(DERIVED_TYPE), computed, "lowerBound", "upperBound");
        addEach(CONSTANT | COMPUTED, computed, "stride", "bias", "size");
      }
      case BASIC_TYPE, FIXED_POINT_TYPE -> addEach(CONSTANT, "a constant", "size");
      case DERIVED_TYPE -> addEach(CONSTANT | COMPUTED, computed, "size");
      case COMPOSITE_TYPE -> {
        addEach(CONSTANT | COMPUTED, computed, "size");
        addEach(of(DERIVED_TYPE), "a member", "discriminator");
      }
      case SUBPROGRAM -> {
        addEach(of(SUBROUTINE_TYPE), "a DISubroutineType", "type");
        addEach(of(SUBPROGRAM), "a DISubprogram", "declaration");
        addEach(of(COMPILE_UNIT), "a DICompileUnit", "unit");
      }
      case COMMON_BLOCK -> addEach(of(GLOBAL_VARIABLE), "a DIGlobalVariable", "declaration");
      case GLOBAL_VARIABLE -> addEach(of(DERIVED_TYPE), "a member", "declaration");
      case GLOBAL_VARIABLE_EXPRESSION -> {
        add("var", of(GLOBAL_VARIABLE), "a DIGlobalVariable");
        addEach(of(EXPRESSION), "a DIExpression", "expr");
      }
      case IMPORTED_ENTITY -> addEach(ENTITIES, "a debug-info entity", "entity");
      default -> {}
    }
  }

  private void addLists() {
    long parameters = of(TEMPLATE_TYPE_PARAMETER, TEMPLATE_VALUE_PARAMETER);
    switch (kind) {
      case COMPOSITE_TYPE -> {
        addList("elements", 0, -1, "members");
        addList("templateParams", 1, parameters, "template parameters");
      }
      case SUBROUTINE_TYPE -> addList("types", 2, TYPES | NULL, "types");
      case SUBPROGRAM -> {
        addList("templateParams", 1, parameters, "template parameters");
        addList(
            "retainedNodes",
            3,
            of(LOCAL_VARIABLE, LABEL, IMPORTED_ENTITY),
            "variables, labels and imports");
        addList("thrownTypes", 4, TYPES, "types");
      }
      case COMPILE_UNIT -> {
        addList("enums", 5, of(COMPOSITE_TYPE), "enumerations");
        addList("retainedTypes", 6, TYPES | of(SUBPROGRAM), "types and declarations");
        addList("globals", 7, of(GLOBAL_VARIABLE_EXPRESSION), "DIGlobalVariableExpressions");
        addList("imports", 8, of(IMPORTED_ENTITY), "DIImportedEntities");
        addList("macros", 9, of(MACRO, MACRO_FILE), "macros");
      }
      case MACRO_FILE -> addList("nodes", 9, of(MACRO, MACRO_FILE), "macros");
      default -> {}
    }
  }
}
