package dev.bitloom.ir.internal;

/** The sizes and depths beyond which input is refused, each set well above real use. */
public final class Limits {
  /** The widest integer type of any release. */
  public static final int INTEGER_WIDTH = (1 << 24) - 1;

  /** The highest address space. */
  public static final int ADDRESS_SPACE = (1 << 24) - 1;

  /** How deeply types may nest. Code that walks a type may recurse. */
  public static final int TYPE_DEPTH = 512;

  /** How deeply constants may nest. Code that walks a constant's operands may recurse. */
  public static final int CONSTANT_DEPTH = 512;

  /** The most elements for which a zero, undefined or splat constant is ever spelled out. */
  public static final int EXPANDED_ELEMENTS = 1 << 20;

  /** The most lanes that a module's long splats may have between them. */
  public static final int SPLAT_LANES = 1 << 22;

  /** The most constants that the text of one may spell out. Bitcode shares what text repeats. */
  public static final int PRINTED_CONSTANTS = 1 << 26;

  /** The stack of a thread that we start: ample for recursion within the depths above. */
  public static final long STACK_BYTES = 16L << 20;

  private Limits() {}
}
