package dev.bitloom.parser.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text being parsed: where its strings, comments and lines end, and errors that quote it. */
final class Source {
  final byte[] text;

  /** The function being parsed, for messages. */
  @Nullable IrFunction function;

  Source(byte[] text) {
    this.text = text;
  }

  String slice(int from, int to) {
    return new String(text, from, to - from, ISO_8859_1);
  }

  /** The offset of the next line break, or of the end of the text. */
  int lineEnd(int from) {
    byte[] bytes = text;
    int at = from;
    while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
      at++;
    }
    return at;
  }

  /** The offset just past the block comment that opens at {@code open}. */
  int blockCommentEnd(int open) {
    for (int at = open + 2; at + 1 < text.length; at++) {
      if (text[at] == '*' && text[at + 1] == '/') {
        return at + 2;
      }
    }
    throw invalid(open, "this comment is never closed");
  }

  /** The offset just past the string that opens at {@code quote}. */
  int stringEnd(int quote) {
    byte[] bytes = text;
    for (int at = quote + 1; at < bytes.length; at++) {
      if (bytes[at] == '"') {
        return at + 1;
      }
    }
    throw invalid(firstUnpairedQuote(quote), "this string is never closed");
  }

  /** A lost quote shifts every later pair, so the first string that leaves its line is to blame. */
  private int firstUnpairedQuote(int last) {
    int open = -1;
    for (int at = 0; at < last; at++) {
      if (text[at] == '"') {
        open = open < 0 ? at : -1;
      } else if (text[at] == ';' && open < 0) {
        at = lineEnd(at);
      } else if (text[at] == '\n' && open >= 0) {
        return open;
      }
    }
    return last;
  }

  InvalidIrException invalid(int offset, String reason) {
    return new InvalidIrException(location(offset), explain(offset, reason));
  }

  UnsupportedIrException unsupported(int offset, String reason) {
    return new UnsupportedIrException(location(offset), explain(offset, reason));
  }

  InvalidIrException unexpectedByte(int offset) {
    return invalid(offset, whyUnexpected(offset));
  }

  /** Text that was pasted from a page or a terminal has things in it that its owner cannot see. */
  private String whyUnexpected(int offset) {
    if (text[offset] == '`') {
      return "a backquote is not IR; if it is part of a markdown fence, remove those lines";
    } else if (text[offset] == '\033') {
      return "this is an escape code, such as a terminal's colour; save the text without those";
    } else if (text[offset] >= 0) {
      return "unexpected character '" + ByteStrings.escape(slice(offset, offset + 1)) + "'";
    }
    int character =
        new String(text, offset, Math.min(4, text.length - offset), UTF_8).codePointAt(0);
    String name =
        text[offset] == (byte) 0xA0
            ? Character.getName(0xA0)
            : character == 0xFFFD ? null : Character.getName(character);
    return "a character outside ASCII can stand only in quotes or in a comment"
        + (name == null ? "" : "; this is a " + name.toLowerCase(Locale.ROOT));
  }

  WrongReleaseException wrongRelease(int offset, String reason, ReleaseRange releases) {
    return new WrongReleaseException(location(offset), explain(offset, reason), releases);
  }

  /** Places a fault that the IR's own checks found, unless it has a place. */
  IrException locate(int offset, IrException fault) {
    if (!fault.location().isEmpty()) {
      return fault;
    }
    return fault instanceof UnsupportedIrException
        ? unsupported(offset, fault.reason())
        : invalid(offset, fault.reason());
  }

  private String location(int offset) {
    return new Excerpt(text, offset).location();
  }

  private String explain(int offset, String reason) {
    String prefix =
        function == null || function.name().isEmpty()
            ? ""
            : "function @" + ByteStrings.identifier(function.name()) + ": ";
    return prefix + reason + "\n" + new Excerpt(text, offset).withCaret();
  }
}
