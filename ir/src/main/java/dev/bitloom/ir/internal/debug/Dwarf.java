package dev.bitloom.ir.internal.debug;

import dev.bitloom.ir.Release;
import org.jspecify.annotations.Nullable;

/** The DWARF values that code needs by name. {@link DwarfNames} has the spelling of them all. */
public final class Dwarf {
  public static final int TAG_ARRAY_TYPE = 0x01;
  public static final int TAG_CLASS_TYPE = 0x02;
  public static final int TAG_ENUMERATION_TYPE = 0x04;
  public static final int TAG_IMPORTED_DECLARATION = 0x08;
  public static final int TAG_MEMBER = 0x0d;
  public static final int TAG_POINTER_TYPE = 0x0f;
  public static final int TAG_REFERENCE_TYPE = 0x10;
  public static final int TAG_STRING_TYPE = 0x12;
  public static final int TAG_STRUCTURE_TYPE = 0x13;
  public static final int TAG_TYPEDEF = 0x16;
  public static final int TAG_UNION_TYPE = 0x17;
  public static final int TAG_VARIANT = 0x19;
  public static final int TAG_INHERITANCE = 0x1c;
  public static final int TAG_PTR_TO_MEMBER_TYPE = 0x1f;
  public static final int TAG_SET_TYPE = 0x20;
  public static final int TAG_BASE_TYPE = 0x24;
  public static final int TAG_CONST_TYPE = 0x26;
  public static final int TAG_FRIEND = 0x2a;
  public static final int TAG_NAMELIST = 0x2b;
  public static final int TAG_TEMPLATE_VALUE_PARAMETER = 0x30;
  public static final int TAG_VARIANT_PART = 0x33;
  public static final int TAG_VARIABLE = 0x34;
  public static final int TAG_VOLATILE_TYPE = 0x35;
  public static final int TAG_RESTRICT_TYPE = 0x37;
  public static final int TAG_IMPORTED_MODULE = 0x3a;
  public static final int TAG_UNSPECIFIED_TYPE = 0x3b;
  public static final int TAG_RVALUE_REFERENCE_TYPE = 0x42;
  public static final int TAG_TEMPLATE_ALIAS = 0x43;
  public static final int TAG_ATOMIC_TYPE = 0x47;
  public static final int TAG_IMMUTABLE_TYPE = 0x4b;
  public static final int TAG_GNU_TEMPLATE_TEMPLATE_PARAM = 0x4106;
  public static final int TAG_GNU_TEMPLATE_PARAMETER_PACK = 0x4107;
  public static final int TAG_LLVM_PTRAUTH_TYPE = 0x4300;

  public static final int OP_DEREF = 0x06;
  public static final int OP_CONSTU = 0x10;
  public static final int OP_CONSTS = 0x11;
  public static final int OP_DUP = 0x12;
  public static final int OP_OVER = 0x14;
  public static final int OP_SWAP = 0x16;
  public static final int OP_ROT = 0x17;
  public static final int OP_XDEREF = 0x18;
  public static final int OP_ABS = 0x19;
  public static final int OP_AND = 0x1a;
  public static final int OP_DIV = 0x1b;
  public static final int OP_MINUS = 0x1c;
  public static final int OP_MOD = 0x1d;
  public static final int OP_MUL = 0x1e;
  public static final int OP_NEG = 0x1f;
  public static final int OP_NOT = 0x20;
  public static final int OP_OR = 0x21;
  public static final int OP_PLUS = 0x22;
  public static final int OP_PLUS_UCONST = 0x23;
  public static final int OP_SHL = 0x24;
  public static final int OP_SHR = 0x25;
  public static final int OP_SHRA = 0x26;
  public static final int OP_XOR = 0x27;
  public static final int OP_EQ = 0x29;
  public static final int OP_GE = 0x2a;
  public static final int OP_GT = 0x2b;
  public static final int OP_LE = 0x2c;
  public static final int OP_LT = 0x2d;
  public static final int OP_NE = 0x2e;
  public static final int OP_LIT0 = 0x30;
  public static final int OP_REG0 = 0x50;
  public static final int OP_BREG0 = 0x70;
  public static final int OP_BREG31 = 0x8f;
  public static final int OP_REGX = 0x90;
  public static final int OP_BREGX = 0x92;
  public static final int OP_DEREF_SIZE = 0x94;
  public static final int OP_PUSH_OBJECT_ADDRESS = 0x97;
  public static final int OP_BIT_PIECE = 0x9d;
  public static final int OP_STACK_VALUE = 0x9f;
  public static final int OP_LLVM_FRAGMENT = 0x1000;
  public static final int OP_LLVM_CONVERT = 0x1001;
  public static final int OP_LLVM_TAG_OFFSET = 0x1002;
  public static final int OP_LLVM_ENTRY_VALUE = 0x1003;
  public static final int OP_LLVM_IMPLICIT_POINTER = 0x1004;
  public static final int OP_LLVM_ARG = 0x1005;
  public static final int OP_LLVM_EXTRACT_BITS_SEXT = 0x1006;
  public static final int OP_LLVM_EXTRACT_BITS_ZEXT = 0x1007;

  public static final int ENCODING_FLOAT = 0x04;
  public static final int ENCODING_SIGNED = 0x05;
  public static final int ENCODING_UNSIGNED = 0x07;
  public static final int ENCODING_SIGNED_FIXED = 0x0d;
  public static final int ENCODING_UNSIGNED_FIXED = 0x0e;

  public static final int FLAG_FORWARD_DECLARATION = 1 << 2;
  public static final int FLAG_BLOCK_BYREF_STRUCT = 1 << 4;
  public static final int FLAG_ARTIFICIAL = 1 << 6;
  public static final int FLAG_VECTOR = 1 << 11;
  public static final int FLAG_STATIC_MEMBER = 1 << 12;
  public static final int FLAG_BIT_FIELD = 1 << 19;
  public static final int FLAG_LVALUE_REFERENCE = 1 << 13;
  public static final int FLAG_RVALUE_REFERENCE = 1 << 14;

  /** Where {@code flags} said, before release 9, what {@link #SP_FLAG_MAIN_SUBPROGRAM} says. */
  public static final int FLAG_OLD_MAIN_SUBPROGRAM = 1 << 21;

  public static final int FLAG_PASS_BY_VALUE = 1 << 22;
  public static final int FLAG_PASS_BY_REFERENCE = 1 << 23;
  public static final int FLAG_BIG_ENDIAN = 1 << 27;
  public static final int FLAG_LITTLE_ENDIAN = 1 << 28;
  public static final int FLAG_ALL_CALLS_DESCRIBED = 1 << 29;

  public static final int SP_FLAG_DEFINITION = 1 << 3;
  public static final int SP_FLAG_MAIN_SUBPROGRAM = 1 << 8;

  public static final int MACRO_DEFINE = 1;
  public static final int MACRO_UNDEF = 2;
  public static final int MACRO_START_FILE = 3;

  public static final int CHECKSUM_MD5 = 1;
  public static final int CHECKSUM_SHA1 = 2;
  public static final int CHECKSUM_SHA256 = 3;

  public static final int EMISSION_DIRECTIVES_ONLY = 3;
  public static final int NAME_TABLE_APPLE = 3;
  public static final int FIXED_POINT_RATIONAL = 2;

  private Dwarf() {}

  /** The first release that allows an operation anywhere in an expression; null if none does. */
  public static @Nullable Release firstToAllow(int operation) {
    return switch (operation) {
      case OP_CONSTU,
          OP_PLUS_UCONST,
          OP_PLUS,
          OP_MINUS,
          OP_MUL,
          OP_DIV,
          OP_MOD,
          OP_OR,
          OP_AND,
          OP_XOR,
          OP_SHL,
          OP_SHR,
          OP_SHRA,
          OP_DEREF,
          OP_XDEREF,
          OP_LIT0,
          OP_NOT,
          OP_DUP ->
          Release.LLVM_7;
      case OP_LLVM_CONVERT, OP_LLVM_TAG_OFFSET, OP_DEREF_SIZE, OP_REGX, OP_BREGX -> Release.LLVM_9;
      case OP_PUSH_OBJECT_ADDRESS, OP_OVER, OP_CONSTS -> Release.LLVM_11;
      case OP_LLVM_IMPLICIT_POINTER -> Release.LLVM_12;
      case OP_LLVM_ARG -> Release.LLVM_13;
      case OP_EQ, OP_NE, OP_GT, OP_GE, OP_LT, OP_LE -> Release.LLVM_17;
      case OP_LLVM_EXTRACT_BITS_SEXT, OP_LLVM_EXTRACT_BITS_ZEXT -> Release.LLVM_19;
      case OP_ROT, OP_NEG, OP_ABS -> Release.LLVM_21;
      default -> null;
    };
  }

  /** How many of an expression's elements follow this operation as its arguments. */
  public static int argumentCount(long operation) {
    if (operation != (int) operation) {
      return 0;
    }
    return switch ((int) operation) {
      case OP_LLVM_FRAGMENT,
          OP_LLVM_CONVERT,
          OP_LLVM_EXTRACT_BITS_SEXT,
          OP_LLVM_EXTRACT_BITS_ZEXT,
          OP_BREGX ->
          2;
      case OP_CONSTU,
          OP_CONSTS,
          OP_DEREF_SIZE,
          OP_PLUS_UCONST,
          OP_LLVM_TAG_OFFSET,
          OP_LLVM_ENTRY_VALUE,
          OP_LLVM_ARG,
          OP_REGX ->
          1;
      default -> operation >= OP_BREG0 && operation <= OP_BREG31 ? 1 : 0;
    };
  }
}
