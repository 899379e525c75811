package dev.bitloom.rules.language;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A parsed pattern, the guards that must all hold, and the result.
 *
 * @param addedFlags if there are any, the result is the root with these flags too
 */
record Rewrite(
    Term pattern,
    List<Term> guards,
    Term result,
    Set<Flag> addedFlags,
    List<Annotation> annotations) {
  /** {@code subject:type}, where the type is that of {@code like}, or else a keyword. */
  record Annotation(Term subject, @Nullable Term like, String keyword) {}
}
