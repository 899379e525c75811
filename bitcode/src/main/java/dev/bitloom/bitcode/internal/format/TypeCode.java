package dev.bitloom.bitcode.internal.format;

/** The records of the type block. */
public final class TypeCode {
  public static final int COUNT = 1;
  public static final int VOID = 2;
  public static final int FLOAT = 3;
  public static final int DOUBLE = 4;
  public static final int LABEL = 5;
  public static final int OPAQUE_STRUCT = 6;
  public static final int INTEGER = 7;
  public static final int TYPED_POINTER = 8;
  public static final int FUNCTION_OLD = 9;
  public static final int HALF = 10;
  public static final int ARRAY = 11;
  public static final int VECTOR = 12;
  public static final int X86_FP80 = 13;
  public static final int FP128 = 14;
  public static final int PPC_FP128 = 15;
  public static final int METADATA = 16;
  public static final int X86_MMX = 17;
  public static final int LITERAL_STRUCT = 18;
  public static final int NAME = 19;
  public static final int IDENTIFIED_STRUCT = 20;
  public static final int FUNCTION = 21;
  public static final int TOKEN = 22;
  public static final int BFLOAT = 23;
  public static final int X86_AMX = 24;
  public static final int OPAQUE_POINTER = 25;
  public static final int TARGET = 26;

  private TypeCode() {}
}
