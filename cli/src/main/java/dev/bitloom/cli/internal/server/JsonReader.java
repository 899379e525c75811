package dev.bitloom.cli.internal.server;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.Reader;

/** Reads JSON values one after another, and never waits for more than the one that it is in. */
final class JsonReader {
  private static final int NOTHING = -2;
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private final Reader reader;
  private int ahead = NOTHING;
  private long position;

  JsonReader(Reader reader) {
    this.reader = reader;
  }

  boolean isAtEnd() throws IOException {
    return peekToken() < 0;
  }

  /** Enters an object or an array, and says whether it has a member. */
  boolean begin(char open, char close) throws IOException {
    expect(open);
    return !accept(close);
  }

  /** Says whether another member follows; if not, leaves the object or array. */
  boolean next(char close) throws IOException {
    if (accept(',')) {
      return true;
    }
    expect(close);
    return false;
  }

  String key() throws IOException {
    String key = string();
    expect(':');
    return key;
  }

  String string() throws IOException {
    expect('"');
    StringBuilder text = new StringBuilder();
    for (char c = take(); c != '"'; c = take()) {
      text.append(c == '\\' ? escaped() : c);
    }
    return text.toString();
  }

  private char escaped() throws IOException {
    char letter = take();
    if (ESCAPES.indexOf(letter) >= 0) {
      return ESCAPED.charAt(ESCAPES.indexOf(letter));
    }
    String digits = letter == 'u' ? "" + take() + take() + take() + take() : "";
    if (!digits.matches("\\p{XDigit}{4}")) {
      throw expected("an escape");
    }
    return (char) Integer.parseInt(digits, 16);
  }

  /** The text of a string, number or literal. */
  String scalar() throws IOException {
    if (peekToken() == '"') {
      return string();
    }
    StringBuilder text = new StringBuilder();
    while (Character.isLetterOrDigit(peek()) || "+-.".indexOf(peek()) >= 0) {
      text.append(take());
    }
    if (text.isEmpty()) {
      throw expected("a value");
    }
    return text.toString();
  }

  long integer() throws IOException {
    Long value = Longs.tryParse(scalar());
    if (value == null) {
      throw expected("an integer");
    }
    return value;
  }

  boolean skipNull() throws IOException {
    return peekToken() == 'n' && scalar().equals("null");
  }

  void skipValue() throws IOException {
    if (peekToken() == '{') {
      for (boolean more = begin('{', '}'); more; more = next('}')) {
        key();
        skipValue();
      }
    } else if (peekToken() == '[') {
      for (boolean more = begin('[', ']'); more; more = next(']')) {
        skipValue();
      }
    } else {
      scalar();
    }
  }

  private void expect(char wanted) throws IOException {
    if (!accept(wanted)) {
      throw expected("'" + wanted + "'");
    }
  }

  private boolean accept(char wanted) throws IOException {
    return peekToken() == wanted && take() == wanted;
  }

  private int peekToken() throws IOException {
    while (Character.isWhitespace(peek())) {
      take();
    }
    return peek();
  }

  private int peek() throws IOException {
    if (ahead == NOTHING) {
      ahead = reader.read();
    }
    return ahead;
  }

  private char take() throws IOException {
    int taken = peek();
    if (taken < 0) {
      throw expected("more");
    }
    ahead = NOTHING;
    position++;
    return (char) taken;
  }

  private IOException expected(String what) {
    return new IOException(
        "the requests are not JSON: expected "
            + what
            + " at character "
            + (position + 1)
            + "; does the rule set requires-worker-protocol to json?");
  }
}
