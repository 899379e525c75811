package dev.bitloom.rules.language;

import java.util.List;
import java.util.Set;

/**
 * What the root of a fold in Java looks like.
 *
 * @param roots opcodes and intrinsics
 * @param qualities what holds of the root
 * @param anywhere whether the operands may stand at any position
 */
public record FoldPattern(
    Set<Enum<?>> roots, Set<Quality> qualities, boolean anywhere, List<Operand> operands) {
  /** What a word after a colon, or in place of an operand, asks for. */
  public enum Quality {
    // Of the root's type, or an operand's.
    BOOL,
    INT,
    FLOAT,
    PTR,
    AGGREGATE,
    VECTOR,
    // Of a call.
    LIBRARY,
    MATH,
    INTRINSIC,
    FUNCTION,
    USED,
    UNUSED,
    CONSTANTS,
    // Of an operand.
    INSTRUCTION,
    UNDEF,
    ZERO
  }

  /**
   * One operand.
   *
   * @param operations what may compute it; with none, and unless it may be a constant, anything
   */
  public record Operand(Set<Enum<?>> operations, boolean mayBeConstant, Set<Quality> qualities) {}
}
