package dev.bitloom.ir.internal.intrinsic;

import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;

/** Spells overload types as the suffixes of an intrinsic's name. */
public final class Mangling {
  /** Types share their parts, so a short module can hold one whose spelling is enormous. */
  private static final int LONGEST_NAME = 1 << 20;

  private final StringBuilder name;
  private boolean sawUnnamedStruct;

  private Mangling(String base, Type[] overloads) {
    name = new StringBuilder(base);
    for (Type type : overloads) {
      name.append('.');
      append(type);
    }
  }

  /** {@code base} with a suffix for each type. */
  public static String name(String base, Type... overloads) {
    return new Mangling(base, overloads).name.toString();
  }

  /** Unnamed structs all look alike, so LLVM tells their declarations apart by a last number. */
  static boolean matches(String name, String base, Type[] overloads) {
    Mangling mangling = new Mangling(base, overloads);
    String expected = mangling.name.toString();
    return mangling.sawUnnamedStruct ? name.startsWith(expected) : name.equals(expected);
  }

  private void append(Type type) {
    if (name.length() > LONGEST_NAME) {
      throw new UnsupportedIrException("an intrinsic's name would be over a megabyte long");
    }
    switch (type.kind()) {
      case VOID -> name.append("isVoid");
      case METADATA -> name.append("Metadata");
      case X86_MMX -> name.append("x86mmx");
      case X86_AMX -> name.append("x86amx");
      case LABEL, TOKEN -> name.append(type.kind().keyword());
      case INTEGER -> name.append('i').append(type.scalarBits());
      case FLOAT -> appendFloat((FloatType) type);
      case POINTER -> appendParts("p", type.addressSpace(), type);
      case ARRAY -> appendParts("a", type.elementCount(), type);
      case FIXED_VECTOR -> appendParts("v", type.elementCount(), type);
      case SCALABLE_VECTOR -> appendParts("nxv", type.elementCount(), type);
      case STRUCT -> appendStruct((StructType) type);
      case FUNCTION -> {
        name.append("f_");
        appendParts(type, "");
        name.append(((FunctionType) type).isVarArg() ? "varargf" : "f");
      }
      case TARGET -> appendTarget((TargetType) type);
    }
  }

  private void appendFloat(FloatType type) {
    switch (type.format()) {
      case BFLOAT -> name.append("bf16");
      case PPC_FP128 -> name.append("ppcf128");
      default -> name.append('f').append(type.scalarBits());
    }
  }

  private void appendStruct(StructType type) {
    if (type.isLiteral()) {
      name.append("sl_");
      appendParts(type, "");
    } else {
      name.append("s_").append(type.name());
      sawUnnamedStruct |= type.name().isEmpty();
    }
    name.append('s');
  }

  private void appendTarget(TargetType type) {
    name.append('t').append(type.name());
    appendParts(type, "_");
    for (int i = 0; i < type.integerCount(); i++) {
      name.append('_').append(Integer.toUnsignedString(type.integer(i)));
    }
    name.append('t');
  }

  private void appendParts(String letters, long number, Type type) {
    name.append(letters).append(Long.toUnsignedString(number));
    appendParts(type, "");
  }

  private void appendParts(Type type, String before) {
    for (int i = 0; i < type.partCount(); i++) {
      name.append(before);
      append(type.part(i));
    }
  }
}
