package dev.bitloom.parser.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** The character classes and escapes of the text form. They never depend on the locale. */
final class Chars {
  private static final byte WORD = 1;
  private static final byte NAME = 2;
  private static final byte[] CLASSES = new byte[256];

  static {
    for (int c = 0; c < 128; c++) {
      int lower = c | 0x20;
      if (isDigit(c) || c == '_' || (lower >= 'a' && lower <= 'z')) {
        CLASSES[c] = WORD | NAME;
      } else if (c == '-' || c == '$' || c == '.') {
        CLASSES[c] = NAME;
      }
    }
  }

  private Chars() {}

  /** Whether a keyword may hold {@code c}. */
  static boolean isWord(int c) {
    return (CLASSES[c & 0xFF] & WORD) != 0;
  }

  /** Whether an unquoted name or label may hold {@code c}. */
  static boolean isName(int c) {
    return CLASSES[c & 0xFF] != 0;
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isSpace(int c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0;
  }

  /** Whether white space or a comment may start with {@code c}. */
  static boolean mayBeBlank(int c) {
    return c <= ' ' || c == ';' || c == '/';
  }

  /** The value of a hexadecimal digit, or -1. */
  static int hexValue(int c) {
    if (isDigit(c)) {
      return c - '0';
    }
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
  }

  /** Decodes {@code \\} and {@code \XX}. Any other backslash stands for itself. */
  static String unescape(byte[] text, int from, int to) {
    int first = from;
    while (first < to && text[first] != '\\') {
      first++;
    }
    if (first == to) {
      return new String(text, from, to - from, ISO_8859_1);
    }
    byte[] decoded = new byte[to - from];
    int length = 0;
    int at = from;
    while (at < to) {
      byte c = text[at++];
      if (c == '\\' && at < to && text[at] == '\\') {
        at++;
      } else if (c == '\\' && at + 1 < to && (hexValue(text[at]) | hexValue(text[at + 1])) >= 0) {
        c = (byte) (hexValue(text[at]) << 4 | hexValue(text[at + 1]));
        at += 2;
      }
      decoded[length++] = c;
    }
    return new String(decoded, 0, length, ISO_8859_1);
  }

  /** Whether {@code text} has the ASCII string {@code prefix} at {@code at}. */
  static boolean startsWith(byte[] text, int at, String prefix) {
    if (prefix.length() > text.length - at) {
      return false;
    }
    for (int i = 0; i < prefix.length(); i++) {
      if (text[at + i] != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
