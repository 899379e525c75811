package dev.bitloom.convert.internal.up;

/** What the upgrades need to know of one constraint of inline assembly. */
final class AsmConstraints {
  private AsmConstraints() {}

  static boolean isIndirect(String constraint) {
    return constraint.startsWith("*") || constraint.startsWith("=*");
  }

  /** Whether it is an input or an indirect output, and not a result, clobber or label. */
  static boolean takesArgument(String constraint) {
    return isIndirect(constraint)
        || (!constraint.isEmpty() && "=~!".indexOf(constraint.charAt(0)) < 0);
  }
}
