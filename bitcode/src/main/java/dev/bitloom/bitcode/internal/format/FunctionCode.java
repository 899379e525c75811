package dev.bitloom.bitcode.internal.format;

/** The records of a function block. */
public final class FunctionCode {
  public static final int DECLARE_BLOCKS = 1;
  public static final int BINARY = 2;
  public static final int CAST = 3;
  public static final int GEP_OLD = 4;
  public static final int SELECT_OLD = 5;
  public static final int EXTRACT_ELEMENT = 6;
  public static final int INSERT_ELEMENT = 7;
  public static final int SHUFFLE = 8;
  public static final int COMPARE_OLD = 9;
  public static final int RET = 10;
  public static final int BR = 11;
  public static final int SWITCH = 12;
  public static final int INVOKE = 13;
  public static final int UNREACHABLE = 15;
  public static final int PHI = 16;
  public static final int ALLOCA = 19;
  public static final int LOAD = 20;
  public static final int VA_ARG = 23;
  public static final int STORE_OLD = 24;
  public static final int EXTRACT_VALUE = 26;
  public static final int INSERT_VALUE = 27;
  public static final int COMPARE = 28;
  public static final int SELECT = 29;
  public static final int INBOUNDS_GEP_OLD = 30;
  public static final int INDIRECT_BR = 31;
  public static final int DEBUG_LOC_AGAIN = 33;
  public static final int CALL = 34;
  public static final int DEBUG_LOC = 35;
  public static final int FENCE = 36;
  public static final int CMPXCHG_OLD = 37;
  public static final int ATOMIC_RMW_OLD = 38;
  public static final int RESUME = 39;
  public static final int LANDING_PAD_OLD = 40;
  public static final int LOAD_ATOMIC = 41;
  public static final int STORE_ATOMIC_OLD = 42;
  public static final int GEP = 43;
  public static final int STORE = 44;
  public static final int STORE_ATOMIC = 45;
  public static final int CMPXCHG = 46;
  public static final int LANDING_PAD = 47;
  public static final int CLEANUP_RET = 48;
  public static final int CATCH_RET = 49;
  public static final int CATCH_PAD = 50;
  public static final int CLEANUP_PAD = 51;
  public static final int CATCH_SWITCH = 52;
  public static final int OPERAND_BUNDLE = 55;
  public static final int UNARY = 56;
  public static final int CALL_BR = 57;
  public static final int FREEZE = 58;
  public static final int ATOMIC_RMW = 59;
  public static final int BLOCK_ADDRESS_USERS = 60;
  public static final int DEBUG_VALUE = 61;
  public static final int DEBUG_DECLARE = 62;
  public static final int DEBUG_ASSIGN = 63;
  public static final int DEBUG_VALUE_SIMPLE = 64;
  public static final int DEBUG_LABEL = 65;
  public static final int DEBUG_DECLARE_VALUE = 66;

  private FunctionCode() {}
}
