package dev.bitloom.api.internal;

/** Keeps text from a file, or a file's name, from steering the terminal that shows it. */
public final class Visible {
  private Visible() {}

  /** The text on one line, with control characters spelled as Java's Unicode escapes. */
  public static String line(String text) {
    return escape(text, false);
  }

  /** Like {@link #line}, but line feeds and tabs stay. */
  public static String lines(String text) {
    return escape(text, true);
  }

  private static String escape(String text, boolean keepLayout) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isControl(c) && !(keepLayout && (c == '\n' || c == '\t'))) {
        appendEscape(out, c);
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  /** Counts line separators and the marks that reorder text as well. */
  static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }

  static void appendEscape(StringBuilder out, char c) {
    out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
  }
}
