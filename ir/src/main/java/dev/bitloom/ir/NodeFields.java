package dev.bitloom.ir;

/** The fields that code asks for by name. {@link NodeKind#field} finds any other. */
public final class NodeFields {
  public static final NodeField LOCATION_LINE = NodeKind.LOCATION.field("line");
  public static final NodeField LOCATION_COLUMN = NodeKind.LOCATION.field("column");
  public static final NodeField LOCATION_SCOPE = NodeKind.LOCATION.field("scope");
  public static final NodeField LOCATION_INLINED_AT = NodeKind.LOCATION.field("inlinedAt");
  public static final NodeField LOCATION_IS_IMPLICIT_CODE =
      NodeKind.LOCATION.field("isImplicitCode");
  public static final NodeField LOCATION_ATOM_GROUP = NodeKind.LOCATION.field("atomGroup");
  public static final NodeField LOCATION_ATOM_RANK = NodeKind.LOCATION.field("atomRank");

  public static final NodeField SUBRANGE_COUNT = NodeKind.SUBRANGE.field("count");
  public static final NodeField SUBRANGE_LOWER_BOUND = NodeKind.SUBRANGE.field("lowerBound");
  public static final NodeField SUBRANGE_UPPER_BOUND = NodeKind.SUBRANGE.field("upperBound");
  public static final NodeField SUBRANGE_STRIDE = NodeKind.SUBRANGE.field("stride");

  public static final NodeField ENUMERATOR_VALUE = NodeKind.ENUMERATOR.field("value");
  public static final NodeField ENUMERATOR_IS_UNSIGNED = NodeKind.ENUMERATOR.field("isUnsigned");

  public static final NodeField DERIVED_TYPE_TAG = NodeKind.DERIVED_TYPE.field("tag");
  public static final NodeField DERIVED_TYPE_BASE_TYPE = NodeKind.DERIVED_TYPE.field("baseType");

  public static final NodeField COMPOSITE_TYPE_TAG = NodeKind.COMPOSITE_TYPE.field("tag");
  public static final NodeField COMPOSITE_TYPE_BASE_TYPE =
      NodeKind.COMPOSITE_TYPE.field("baseType");
  public static final NodeField COMPOSITE_TYPE_ELEMENTS = NodeKind.COMPOSITE_TYPE.field("elements");
  public static final NodeField COMPOSITE_TYPE_IDENTIFIER =
      NodeKind.COMPOSITE_TYPE.field("identifier");

  public static final NodeField FILE_FILENAME = NodeKind.FILE.field("filename");
  public static final NodeField FILE_DIRECTORY = NodeKind.FILE.field("directory");
  public static final NodeField FILE_CHECKSUM_KIND = NodeKind.FILE.field("checksumkind");
  public static final NodeField FILE_CHECKSUM = NodeKind.FILE.field("checksum");
  public static final NodeField FILE_SOURCE = NodeKind.FILE.field("source");

  public static final NodeField COMPILE_UNIT_LANGUAGE = NodeKind.COMPILE_UNIT.field("language");
  public static final NodeField COMPILE_UNIT_SOURCE_LANGUAGE_NAME =
      NodeKind.COMPILE_UNIT.field("sourceLanguageName");
  public static final NodeField COMPILE_UNIT_FILE = NodeKind.COMPILE_UNIT.field("file");
  public static final NodeField COMPILE_UNIT_EMISSION_KIND =
      NodeKind.COMPILE_UNIT.field("emissionKind");
  public static final NodeField COMPILE_UNIT_ENUMS = NodeKind.COMPILE_UNIT.field("enums");
  public static final NodeField COMPILE_UNIT_RETAINED_TYPES =
      NodeKind.COMPILE_UNIT.field("retainedTypes");
  public static final NodeField COMPILE_UNIT_GLOBALS = NodeKind.COMPILE_UNIT.field("globals");
  public static final NodeField COMPILE_UNIT_IMPORTS = NodeKind.COMPILE_UNIT.field("imports");

  public static final NodeField SUBPROGRAM_NAME = NodeKind.SUBPROGRAM.field("name");
  public static final NodeField SUBPROGRAM_LINKAGE_NAME = NodeKind.SUBPROGRAM.field("linkageName");
  public static final NodeField SUBPROGRAM_SCOPE = NodeKind.SUBPROGRAM.field("scope");
  public static final NodeField SUBPROGRAM_TYPE = NodeKind.SUBPROGRAM.field("type");
  public static final NodeField SUBPROGRAM_SP_FLAGS = NodeKind.SUBPROGRAM.field("spFlags");
  public static final NodeField SUBPROGRAM_IS_DEFINITION =
      NodeKind.SUBPROGRAM.field("isDefinition");
  public static final NodeField SUBPROGRAM_VIRTUALITY = NodeKind.SUBPROGRAM.field("virtuality");
  public static final NodeField SUBPROGRAM_UNIT = NodeKind.SUBPROGRAM.field("unit");
  public static final NodeField SUBPROGRAM_DECLARATION = NodeKind.SUBPROGRAM.field("declaration");
  public static final NodeField SUBPROGRAM_RETAINED_NODES =
      NodeKind.SUBPROGRAM.field("retainedNodes");

  public static final NodeField LEXICAL_BLOCK_SCOPE = NodeKind.LEXICAL_BLOCK.field("scope");

  public static final NodeField LEXICAL_BLOCK_FILE_SCOPE =
      NodeKind.LEXICAL_BLOCK_FILE.field("scope");

  public static final NodeField GLOBAL_VARIABLE_EXPRESSION_VAR =
      NodeKind.GLOBAL_VARIABLE_EXPRESSION.field("var");
  public static final NodeField GLOBAL_VARIABLE_EXPRESSION_EXPR =
      NodeKind.GLOBAL_VARIABLE_EXPRESSION.field("expr");

  public static final NodeField LOCAL_VARIABLE_SCOPE = NodeKind.LOCAL_VARIABLE.field("scope");
  public static final NodeField LOCAL_VARIABLE_ARG = NodeKind.LOCAL_VARIABLE.field("arg");
  public static final NodeField LOCAL_VARIABLE_TYPE = NodeKind.LOCAL_VARIABLE.field("type");

  public static final NodeField LABEL_SCOPE = NodeKind.LABEL.field("scope");

  public static final NodeField FIXED_POINT_TYPE_KIND = NodeKind.FIXED_POINT_TYPE.field("kind");

  private NodeFields() {}
}
