package dev.bitloom.bitcode.internal.read;

import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import org.jspecify.annotations.Nullable;

/**
 * Who wrote a module, from its identification block.
 *
 * @param name as written, such as {@code LLVM22.1.8}; empty in files from before LLVM 3.8
 */
record Producer(String name) {
  private static final String LLVM = "LLVM";
  private static final int MAX_DIGITS = 4;

  /** The release that the name implies, the oldest for any before it; null for other producers. */
  @Nullable Release release() {
    int major = major();

    return major < 0 ? null : Release.of(Math.max(major, Release.OLDEST.number()));
  }

  UnsupportedIrException refusal() {
    return new UnsupportedIrException(
        "LLVM "
            + major()
            + " is not supported; to try it as "
            + Release.NEWEST
            + ", give --release "
            + Release.NEWEST.number()
            + " (to convert, --from)");
  }

  boolean isTooNew() {
    return major() > Release.NEWEST.number();
  }

  /** Whether the module may have forms that its release would not write itself. */
  boolean needsUpgrade() {
    return major() < Release.OLDEST.number() || name.contains("git") || name.contains("svn");
  }

  /** Tells the user how a module that {@link #needsUpgrade} was taken. */
  String explain(Release release, boolean byContent) {
    String who = name.isEmpty() ? "an unnamed producer" : ByteStrings.escape(name);
    return "written by "
        + who
        + "; read as "
        + release
        + (byContent ? ", judging by its content" : "");
  }

  /** LLVM's major version; 0 if there is no name, and -1 if it is not LLVM's. */
  private int major() {
    if (name.isEmpty()) {
      return 0;
    }
    int end = LLVM.length();
    while (end < Math.min(name.length(), LLVM.length() + MAX_DIGITS) && isDigit(name.charAt(end))) {
      end++;
    }
    return name.startsWith(LLVM) && end > LLVM.length()
        ? Integer.parseInt(name, LLVM.length(), end, 10)
        : -1;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
