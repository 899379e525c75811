package dev.bitloom.bitcode.internal.format;

/** The records of a constants block. */
public final class ConstantCode {
  public static final int SET_TYPE = 1;
  public static final int NULL = 2;
  public static final int UNDEF = 3;
  public static final int INTEGER = 4;
  public static final int WIDE_INTEGER = 5;
  public static final int FLOAT = 6;
  public static final int AGGREGATE = 7;
  public static final int STRING = 8;
  public static final int CSTRING = 9;
  public static final int BINARY = 10;
  public static final int CAST = 11;
  public static final int GEP_OLD = 12;
  public static final int SELECT = 13;
  public static final int EXTRACT_ELEMENT = 14;
  public static final int INSERT_ELEMENT = 15;
  public static final int SHUFFLE = 16;
  public static final int COMPARE = 17;
  public static final int INLINE_ASM_OLD = 18;
  public static final int SHUFFLE_RESIZING = 19;
  public static final int INBOUNDS_GEP_OLD = 20;
  public static final int BLOCK_ADDRESS = 21;
  public static final int DATA = 22;
  public static final int INLINE_ASM_OLD2 = 23;
  public static final int GEP_INRANGE_INDEX = 24;
  public static final int UNARY = 25;
  public static final int POISON = 26;
  public static final int DSO_LOCAL_EQUIVALENT = 27;
  public static final int INLINE_ASM_OLD3 = 28;
  public static final int NO_CFI = 29;
  public static final int INLINE_ASM = 30;
  public static final int GEP_INRANGE = 31;
  public static final int GEP = 32;
  public static final int PTRAUTH = 33;
  public static final int PTRAUTH2 = 34;

  private ConstantCode() {}
}
