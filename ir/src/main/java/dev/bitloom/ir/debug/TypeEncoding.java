package dev.bitloom.ir.debug;

/** How a debugger reads the bits of a basic type. */
public enum TypeEncoding {
  /** A machine address. */
  ADDRESS("DW_ATE_address"),
  /** True or false. */
  BOOLEAN("DW_ATE_boolean"),
  /** An integer in two's complement. */
  SIGNED("DW_ATE_signed"),
  /** An integer without a sign. */
  UNSIGNED("DW_ATE_unsigned"),
  /** A signed integer that is shown as a character. */
  SIGNED_CHAR("DW_ATE_signed_char"),
  /** An unsigned integer that is shown as a character. */
  UNSIGNED_CHAR("DW_ATE_unsigned_char"),
  /** A code unit of Unicode. */
  UTF("DW_ATE_UTF"),
  /** A binary floating-point number. */
  FLOAT("DW_ATE_float"),
  /** Two of those, the real part first. */
  COMPLEX_FLOAT("DW_ATE_complex_float"),
  /** A decimal floating-point number. */
  DECIMAL_FLOAT("DW_ATE_decimal_float");

  final String dwarfName;

  TypeEncoding(String dwarfName) {
    this.dwarfName = dwarfName;
  }
}
