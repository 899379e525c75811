package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

/**
 * One byte of memory.
 *
 * @param object that of the pointer which it is part of, or {@link #NUMBER}
 */
record Octet(String bits, String poison, String undef, String object) {
  static final String NUMBER = literal(-1, Allocations.BITS);
  static final Octet UNDEF = new Octet(literal(0, Byte.SIZE), FALSE, TRUE, NUMBER);
  static final Octet POISON = new Octet(UNDEF.bits, TRUE, FALSE, NUMBER);

  static Octet of(String bits) {
    return new Octet(bits, FALSE, FALSE, NUMBER);
  }

  static Octet choose(String condition, Octet a, Octet b, Terms terms) {
    return new Octet(
        terms.share(ite(condition, a.bits, b.bits)),
        terms.share(ite(condition, a.poison, b.poison)),
        terms.share(ite(condition, a.undef, b.undef)),
        terms.share(ite(condition, a.object, b.object)));
  }
}
