package dev.bitloom.bitcode.internal.format;

/** The records of the module block. */
public final class ModuleCode {
  public static final int VERSION = 1;
  public static final int TRIPLE = 2;
  public static final int DATA_LAYOUT = 3;
  public static final int ASM = 4;
  public static final int SECTION_NAME = 5;
  public static final int DEPENDENT_LIBRARY = 6;
  public static final int GLOBAL_VARIABLE = 7;
  public static final int FUNCTION = 8;
  public static final int ALIAS_OLD = 9;
  public static final int GC_NAME = 11;
  public static final int COMDAT = 12;
  public static final int VALUE_NAMES_OFFSET = 13;
  public static final int ALIAS = 14;
  public static final int METADATA_COUNT_OLD = 15;
  public static final int SOURCE_FILENAME = 16;
  public static final int HASH = 17;
  public static final int IFUNC = 18;

  private ModuleCode() {}
}
