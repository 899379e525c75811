package dev.bitloom.bitcode.internal.format;

/** The number before each attribute in a group, which says what follows its kind or key. */
public final class AttributeForm {
  public static final int FLAG = 0;
  public static final int NUMBER = 1;
  public static final int KEY = 3;
  public static final int KEY_AND_VALUE = 4;
  public static final int ABSENT_TYPE = 5;
  public static final int TYPE = 6;
  public static final int RANGE = 7;
  public static final int RANGE_LIST = 8;

  private AttributeForm() {}
}
