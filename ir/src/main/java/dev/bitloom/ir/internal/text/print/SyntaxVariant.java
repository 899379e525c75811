package dev.bitloom.ir.internal.text.print;

import static dev.bitloom.ir.ReleaseRange.since;

import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;

/** How the layout and spelling of the same IR changed between releases. */
@SuppressWarnings("ImmutableEnumChecker") // A ReleaseRange is immutable.
enum SyntaxVariant {
  /** {@code 1:} rather than the comment {@code ; <label>:1:}. */
  NUMBERED_LABELS(since(9)),
  /** A definition shows the numbers of its unnamed parameters. */
  NUMBERED_PARAMETERS(since(10)),
  /** Two backslashes rather than a backslash and {@code 5C}. */
  DOUBLED_BACKSLASH(since(10)),
  /** {@code nodeduplicate} rather than {@code noduplicates}. */
  NO_DEDUPLICATE(since(13)),
  /** A comment marks a function that is named like an intrinsic but is none. */
  UNKNOWN_INTRINSIC_COMMENT(since(21));

  private final ReleaseRange releases;

  SyntaxVariant(ReleaseRange releases) {
    this.releases = releases;
  }

  boolean isIn(Release release) {
    return releases.contains(release);
  }
}
