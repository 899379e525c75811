package dev.bitloom.parser.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.ir.ByteStrings;

/** The line around an offset, made safe and short enough for a terminal. */
final class Excerpt {
  /** How many bytes of a long line are shown on each side of the offset. */
  private static final int REACH = 100;

  private final byte[] text;
  private final int offset;
  private int line = 1;
  private int lineStart;

  Excerpt(byte[] text, int offset) {
    this.text = text;
    this.offset = offset;
    for (int at = 0; at < offset; at++) {
      boolean loneReturn = text[at] == '\r' && (at + 1 == text.length || text[at + 1] != '\n');
      if (text[at] == '\n' || loneReturn) {
        line++;
        lineStart = at + 1;
      }
    }
  }

  /** {@code line:column}, both from 1. The column counts characters. */
  String location() {
    int column = 1;
    for (int at = lineStart; at < offset; at++) {
      column += isContinuation(at) ? 0 : 1;
    }
    return line + ":" + column;
  }

  /** The line, and under it a caret at the offset. */
  String withCaret() {
    int from = Math.max(lineStart, offset - REACH);
    while (from < offset && isContinuation(from)) {
      from++;
    }
    int to = offset;
    while (!endsLine(to)
        && (to < offset + REACH || (to < offset + REACH + 3 && isContinuation(to)))) {
      to++;
    }
    String before = (from > lineStart ? "..." : "") + visible(from, offset);
    StringBuilder shown = new StringBuilder(before).append(visible(offset, to));
    shown.append(endsLine(to) ? "\n" : "...\n");
    for (int i = 0; i < before.length(); i = before.offsetByCodePoints(i, 1)) {
      shown.append(before.charAt(i) == '\t' ? '\t' : ' ');
    }
    return shown.append('^').toString();
  }

  private boolean endsLine(int at) {
    return at >= text.length || text[at] == '\n' || text[at] == '\r';
  }

  private boolean isContinuation(int at) {
    return (text[at] & 0xC0) == 0x80;
  }

  private String visible(int from, int to) {
    String decoded = new String(text, from, to - from, UTF_8);
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < decoded.length(); i = decoded.offsetByCodePoints(i, 1)) {
      int c = decoded.codePointAt(i);
      boolean hidden =
          switch (Character.getType(c)) {
            case Character.CONTROL -> c != '\t';
            case Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
          };
      String character = Character.toString(c);
      shown.append(hidden ? ByteStrings.escape(ByteStrings.fromText(character)) : character);
    }
    return shown.toString();
  }
}
