package dev.bitloom.bitcode.internal.format;

/** The records of a module's summary. */
public final class SummaryCode {
  public static final int FUNCTION = 2;
  public static final int VARIABLE = 3;
  public static final int ALIAS = 7;
  public static final int VERSION = 10;
  public static final int TYPE_TESTS = 11;
  public static final int ASSUMED_CALLS = 12;
  public static final int CHECKED_CALLS = 13;
  public static final int ASSUMED_CONSTANT_CALL = 14;
  public static final int CHECKED_CONSTANT_CALL = 15;
  public static final int GUID = 16;
  public static final int FLAGS = 20;
  public static final int ADDRESS_POINTS = 22;
  public static final int VIRTUAL_TABLE = 23;
  public static final int BLOCK_COUNT = 24;

  private SummaryCode() {}
}
