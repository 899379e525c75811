package dev.bitloom.parser.internal;

import dev.bitloom.ir.GlobalValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the module's definitions start, found by a quick scan that skips whatever is in brackets.
 *
 * <p>Constants are interned and globals have no use-lists, so a global cannot be a placeholder that
 * is replaced later. With the outline, every global exists before the first constant is parsed. The
 * scan judges nothing: the parser proper still sees every token.
 */
final class Outline {
  /** The kinds of definition, in the order in which they are read ahead. */
  enum Kind {
    TARGET,
    TYPE,
    ATTRIBUTE_GROUP,
    COMDAT,
    GLOBAL
  }

  /** One definition. */
  static final class Entry {
    final Kind kind;
    final int start;

    /** Where reading ahead stopped. */
    int resume;

    @Nullable GlobalValue global;

    /** Whether the global has an initializer or a body. */
    boolean hasContent;

    /** A function's parameter names, with null for those that have none. */
    List<@Nullable Symbol> parameters = List.of();

    /** Where each of those names stands. */
    List<Integer> parameterOffsets = List.of();

    Entry(Kind kind, int start) {
      this.kind = kind;
      this.start = start;
    }
  }

  // Where the search for a closing bracket must look at a character, as bits.
  private static final int IN_BRACES = 1;
  private static final int IN_ANY_BRACKETS = 2;
  private static final byte[] NOTABLE = new byte[256];

  static {
    for (char c : "{}\";/\n".toCharArray()) {
      NOTABLE[c] = IN_BRACES | IN_ANY_BRACKETS;
    }
    for (char c : "()[]".toCharArray()) {
      NOTABLE[c] = IN_ANY_BRACKETS;
    }
  }

  private Outline() {}

  /** The definitions in the order of the text. */
  static List<Entry> of(Tokens in) {
    List<Entry> entries = new ArrayList<>();
    in.seek(0);
    while (in.token != Token.END) {
      switch (in.token) {
        case OPEN_PAREN, OPEN_SQUARE, OPEN_BRACE -> in.end = bracketEnd(in.source, in.start);
        case GLOBAL_NAME, GLOBAL_ID -> addIf(in.peek() == '=', Kind.GLOBAL, in, entries);
        case LOCAL_NAME, LOCAL_ID -> addIf(in.peek() == '=', Kind.TYPE, in, entries);
        case COMDAT_NAME -> addIf(in.peek() == '=', Kind.COMDAT, in, entries);
        default -> {
          switch (in.keyword) {
            case DEFINE, DECLARE -> entries.add(new Entry(Kind.GLOBAL, in.start));
            case ATTRIBUTES -> entries.add(new Entry(Kind.ATTRIBUTE_GROUP, in.start));
            case TARGET -> addIf(in.peek() != '(', Kind.TARGET, in, entries);
            default -> {}
          }
        }
      }
      in.next();
    }
    return entries;
  }

  private static void addIf(boolean starts, Kind kind, Tokens in, List<Entry> entries) {
    if (starts) {
      entries.add(new Entry(kind, in.start));
    }
  }

  /**
   * The offset just past the bracket that closes the one at {@code open}. If a closing bracket was
   * lost, the next line that starts a definition ends the search, so that the error is reported
   * where it is and not as a global that seems undefined.
   */
  static int bracketEnd(Source source, int open) {
    byte[] text = source.text;
    // Braces are mostly a function's body, and most of the text. Stopping at less there is faster.
    int wanted = text[open] == '{' ? IN_BRACES : IN_ANY_BRACKETS;
    int depth = 1;
    int at = open + 1;
    while (depth > 0 && (at = nextNotable(text, at, wanted)) < text.length) {
      switch (text[at++]) {
        case '(', '[', '{' -> depth++;
        case ')', ']', '}' -> depth--;
        case '"' -> at = source.stringEnd(at - 1);
        case ';' -> at = source.lineEnd(at);
        case '/' -> at = Chars.startsWith(text, at, "*") ? source.blockCommentEnd(at - 1) : at;
        default -> depth = startsDefinition(text, at) ? 0 : depth;
      }
    }
    return at;
  }

  private static int nextNotable(byte[] text, int from, int wanted) {
    for (int at = from; at < text.length; at++) {
      if ((NOTABLE[text[at] & 0xFF] & wanted) != 0) {
        return at;
      }
    }
    return text.length;
  }

  private static boolean startsDefinition(byte[] text, int at) {
    if (at >= text.length || text[at] == ' ') {
      return false;
    }
    if (text[at] == '@') {
      int end = at + 1;
      while (end < text.length && Chars.isName(text[end])) {
        end++;
      }
      return Chars.startsWith(text, end, " =");
    }
    return Chars.startsWith(text, at, "define ")
        || Chars.startsWith(text, at, "declare ")
        || Chars.startsWith(text, at, "attributes #");
  }
}
