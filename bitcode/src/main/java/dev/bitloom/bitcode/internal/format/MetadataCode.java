package dev.bitloom.bitcode.internal.format;

/** The records of the blocks of metadata, of its kinds and of its attachments. */
public final class MetadataCode {
  public static final int STRING_OLD = 1;
  public static final int VALUE = 2;
  public static final int NODE = 3;
  public static final int NAME = 4;
  public static final int DISTINCT_NODE = 5;
  public static final int KIND = 6;
  public static final int LOCATION = 7;
  public static final int OLD_NODE = 8;
  public static final int OLD_FN_NODE = 9;
  public static final int NAMED_NODE = 10;
  public static final int ATTACHMENT = 11;
  public static final int GENERIC_DEBUG = 12;
  public static final int SUBRANGE = 13;
  public static final int ENUMERATOR = 14;
  public static final int BASIC_TYPE = 15;
  public static final int FILE = 16;
  public static final int DERIVED_TYPE = 17;
  public static final int COMPOSITE_TYPE = 18;
  public static final int SUBROUTINE_TYPE = 19;
  public static final int COMPILE_UNIT = 20;
  public static final int SUBPROGRAM = 21;
  public static final int LEXICAL_BLOCK = 22;
  public static final int LEXICAL_BLOCK_FILE = 23;
  public static final int NAMESPACE = 24;
  public static final int TEMPLATE_TYPE = 25;
  public static final int TEMPLATE_VALUE = 26;
  public static final int GLOBAL_VAR = 27;
  public static final int LOCAL_VAR = 28;
  public static final int EXPRESSION = 29;
  public static final int OBJC_PROPERTY = 30;
  public static final int IMPORTED_ENTITY = 31;
  public static final int MODULE = 32;
  public static final int MACRO = 33;
  public static final int MACRO_FILE = 34;
  public static final int STRINGS = 35;
  public static final int GLOBAL_DECL_ATTACHMENT = 36;
  public static final int GLOBAL_VAR_EXPR = 37;
  public static final int INDEX_OFFSET = 38;
  public static final int INDEX = 39;
  public static final int LABEL = 40;
  public static final int STRING_TYPE = 41;
  public static final int COMMON_BLOCK = 44;
  public static final int GENERIC_SUBRANGE = 45;
  public static final int ARG_LIST = 46;
  public static final int ASSIGN_ID = 47;
  public static final int SUBRANGE_TYPE = 48;
  public static final int FIXED_POINT_TYPE = 49;

  private MetadataCode() {}
}
