package dev.bitloom.ir.debug;

/** What {@link DebugTypes#qualified} adds to a type. */
public enum TypeQualifier {
  /** C's {@code const}. */
  CONST("DW_TAG_const_type"),
  /** C's {@code volatile}. */
  VOLATILE("DW_TAG_volatile_type"),
  /** C's {@code restrict}. */
  RESTRICT("DW_TAG_restrict_type"),
  /** C's {@code _Atomic}. */
  ATOMIC("DW_TAG_atomic_type");

  final String dwarfName;

  TypeQualifier(String dwarfName) {
    this.dwarfName = dwarfName;
  }
}
