package dev.bitloom.parser.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/**
 * Cuts the text into tokens. The current token lives in fields, and words and names are interned
 * {@link Symbol}s, so a token costs no allocation.
 */
class Lexer {
  /** A decimal integer with at most this many digits fits a {@code long}. */
  private static final int SMALL_DIGITS = 18;

  private static final @Nullable Token[] PUNCTUATION = new Token[256];

  static {
    PUNCTUATION['='] = Token.EQUAL;
    PUNCTUATION[','] = Token.COMMA;
    PUNCTUATION['*'] = Token.STAR;
    PUNCTUATION['|'] = Token.BAR;
    PUNCTUATION[':'] = Token.COLON;
    PUNCTUATION['('] = Token.OPEN_PAREN;
    PUNCTUATION[')'] = Token.CLOSE_PAREN;
    PUNCTUATION['['] = Token.OPEN_SQUARE;
    PUNCTUATION[']'] = Token.CLOSE_SQUARE;
    PUNCTUATION['{'] = Token.OPEN_BRACE;
    PUNCTUATION['}'] = Token.CLOSE_BRACE;
    PUNCTUATION['<'] = Token.LESS;
    PUNCTUATION['>'] = Token.GREATER;
  }

  final Source source;
  final SymbolTable symbols = new SymbolTable();
  private final byte[] text;
  private final Slots<Symbol> numberedSymbols = new Slots<>();

  Token token = Token.END;

  /** The offset of the token's first byte. */
  int start;

  /** The offset just past the token. */
  int end;

  /** The offset just past the token before this one. */
  int previousEnd;

  /** The word, label, name or numbered name, without its sigil. */
  Symbol symbol = symbols.intern("");

  /** The keyword that the token is, or {@link Word#OTHER}. */
  Word keyword = Word.OTHER;

  /** The number in an id, an integer type or a small integer. */
  long number;

  /** Whether {@link #number} holds the whole of an {@link Token#INTEGER}. */
  boolean isSmall;

  Lexer(Source source) {
    this.source = source;
    this.text = source.text;
  }

  /** Makes the token at or after {@code offset} the current one. */
  final void seek(int offset) {
    end = offset;
    next();
  }

  final void next() {
    byte[] bytes = text;
    int at = end;
    previousEnd = at;
    keyword = Word.OTHER;
    // Most tokens follow the last one at once, or after one space.
    at += at < bytes.length && bytes[at] == ' ' ? 1 : 0;
    if (at < bytes.length && Chars.mayBeBlank(bytes[at])) {
      at = skipBlanks(at);
    }
    start = at;
    if (at >= bytes.length) {
      end = at;
      token = Token.END;
      return;
    }
    end = at + 1;
    Token mark = PUNCTUATION[bytes[at] & 0xFF];
    token = mark != null ? mark : scan(bytes[at]);
  }

  /** The symbol for {@code %0}, {@code @0} and the like, which is not that for {@code %"0"}. */
  final Symbol numbered(long id) {
    Symbol known = numberedSymbols.get(id);
    if (known == null) {
      known = new Symbol(id);
      numberedSymbols.put(id, known);
    }
    return known;
  }

  /** The first byte of the next token, or 0 at the end. */
  final int peek() {
    return byteAt(skipBlanks(end));
  }

  /** The token as it is written. */
  final String spelling() {
    return new String(text, start, end - start, ISO_8859_1);
  }

  /** The bytes of a {@link Token#STRING}, with escapes decoded. */
  final String string() {
    return Chars.unescape(text, start + 1, end - 1);
  }

  private int skipBlanks(int from) {
    byte[] bytes = text;
    int at = from;
    while (at < bytes.length) {
      byte c = bytes[at];
      if (c > ';') {
        break;
      } else if (Chars.isSpace(c)) {
        at++;
      } else if (c == ';') {
        at = source.lineEnd(at);
      } else if (c == '/' && byteAt(at + 1) == '*') {
        at = source.blockCommentEnd(at);
      } else {
        break;
      }
    }
    return at;
  }

  private Token scan(byte first) {
    return switch (first) {
      case '%' -> scanVariable(Token.LOCAL_NAME, Token.LOCAL_ID);
      case '@' -> scanVariable(Token.GLOBAL_NAME, Token.GLOBAL_ID);
      case '$' -> scanLabel() ? Token.LABEL : scanVariable(Token.COMDAT_NAME, Token.COMDAT_NAME);
      case '!' -> scanMetadata();
      case '#' -> scanVariable(Token.RECORD_NAME, Token.GROUP_ID);
      case '^' -> scanId(start + 1, Token.SUMMARY_ID);
      case '"' -> scanString();
      case '.' -> scanDots();
      case '+', '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> scanNumber(first);
      default -> scanWord(first);
    };
  }

  private Token scanVariable(Token named, Token numbered) {
    int first = byteAt(start + 1);
    if (Chars.isDigit(first) && named != numbered) {
      scanId(start + 1, numbered);
      symbol = numbered(number);
      return numbered;
    }
    if (first == '"') {
      end = source.stringEnd(start + 1);
      internQuoted(start + 2, end - 1);
      return named;
    }
    byte[] bytes = text;
    int at = start + 1;
    int hash = 0;
    while (at < bytes.length && Chars.isName(bytes[at])) {
      hash = SymbolTable.mix(hash, bytes[at++]);
    }
    if (at == start + 1 || Chars.isDigit(first)) {
      throw source.invalid(start, "expected a name after '" + (char) bytes[start] + "'");
    }
    symbol = symbols.intern(bytes, start + 1, at, hash);
    end = at;
    return named;
  }

  private void internQuoted(int from, int to) {
    symbol = symbols.intern(Chars.unescape(text, from, to));
    if (symbol.text.indexOf(0) >= 0) {
      throw source.invalid(start, "a name cannot hold a zero byte");
    }
  }

  private Token scanId(int from, Token kind) {
    int at = from;
    long value = 0;
    byte[] bytes = text;
    while (at < bytes.length && Chars.isDigit(bytes[at])) {
      value = value * 10 + (bytes[at++] - '0');
      if (value > 0xFFFF_FFFFL) {
        throw source.invalid(start, "this number does not fit 32 bits");
      }
    }
    if (at == from) {
      throw source.invalid(start, "expected a number after '" + (char) text[start] + "'");
    }
    number = value;
    end = at;
    return kind;
  }

  private Token scanMetadata() {
    int first = byteAt(start + 1);
    if (!Chars.isName(first) && first != '\\') {
      int digits = skipBlanks(start + 1);
      return Chars.isDigit(byteAt(digits)) ? scanId(digits, Token.METADATA_ID) : Token.EXCLAIM;
    }
    if (Chars.isDigit(first)) {
      return scanId(start + 1, Token.METADATA_ID);
    }
    end = nameEnd(start + 1);
    if (byteAt(end) == '\\') {
      while (byteAt(end) == '\\') {
        end = nameEnd(end + 1);
      }
      symbol = symbols.intern(Chars.unescape(text, start + 1, end));
    } else {
      symbol = symbols.intern(text, start + 1, end);
    }
    return Token.METADATA_NAME;
  }

  private Token scanString() {
    end = source.stringEnd(start);
    if (byteAt(end) != ':') {
      return Token.STRING;
    }
    internQuoted(start + 1, end - 1);
    end++;
    return Token.LABEL;
  }

  private Token scanDots() {
    if (scanLabel()) {
      return Token.LABEL;
    }
    if (!Chars.startsWith(text, start, "...")) {
      throw source.unexpectedByte(start);
    }
    end = start + 3;
    return Token.ELLIPSIS;
  }

  /** Takes the token as a label if name characters and a colon stand here. */
  private boolean scanLabel() {
    int colon = nameEnd(start);
    if (byteAt(colon) != ':') {
      return false;
    }
    symbol = symbols.intern(text, start, colon);
    end = colon + 1;
    return true;
  }

  private Token scanWord(byte first) {
    byte[] bytes = text;
    int at = start;
    int hash = 0;
    while (at < bytes.length && Chars.isWord(bytes[at])) {
      hash = SymbolTable.mix(hash, bytes[at++]);
    }
    if (at == start) {
      throw source.unexpectedByte(start);
    }
    int after = byteAt(at);
    if (after == ':') {
      symbol = symbols.intern(bytes, start, at, hash);
      end = at + 1;
      return Token.LABEL;
    }
    if (Chars.isName(after) && scanLabel()) {
      return Token.LABEL;
    }
    int second = byteAt(start + 1);
    if (first == 'i' && Chars.isDigit(second)) {
      return scanId(start + 1, Token.INT_TYPE);
    }
    if (second == '0' && (first == 'u' || first == 's') && byteAt(start + 2) == 'x') {
      end = hexEnd(start + 3);
      return Token.HEX_INTEGER;
    }
    boolean numberedConvention = first == 'c' && second == 'c' && Chars.isDigit(byteAt(start + 2));
    end = numberedConvention ? start + 2 : at;
    symbol = numberedConvention ? symbols.intern("cc") : symbols.intern(bytes, start, at, hash);
    keyword = symbol.classify();
    return Token.WORD;
  }

  private Token scanNumber(byte first) {
    byte[] bytes = text;
    int digits = Chars.isDigit(first) ? start : start + 1;
    int at = digits;
    long value = 0;
    while (at < bytes.length && Chars.isDigit(bytes[at])) {
      value = value * 10 + (bytes[at++] - '0');
    }
    int after = byteAt(at);
    if (after == ':' && digits == start) {
      scanId(start, Token.LABEL_ID);
      symbol = numbered(number);
      end++;
      return Token.LABEL_ID;
    }
    if ((after == ':' || Chars.isName(after)) && scanLabel()) {
      return Token.LABEL;
    }
    if (at == digits || (first == '+' && after != '.')) {
      throw source.unexpectedByte(start);
    }
    if (after == '.') {
      end = fractionEnd(at + 1);
      return Token.FLOAT;
    }
    if (after == 'x' && first == '0' && at == start + 1) {
      end = hexEnd("KLMHR".indexOf(byteAt(at + 1)) >= 0 ? at + 2 : at + 1);
      return Token.HEX_FLOAT;
    }
    number = first == '-' ? -value : value;
    isSmall = at - digits <= SMALL_DIGITS;
    end = at;
    return Token.INTEGER;
  }

  private int fractionEnd(int from) {
    int at = digitsEnd(from);
    if ((byteAt(at) | 0x20) != 'e') {
      return at;
    }
    int exponent = byteAt(at + 1) == '-' || byteAt(at + 1) == '+' ? at + 2 : at + 1;
    return Chars.isDigit(byteAt(exponent)) ? digitsEnd(exponent) : at;
  }

  private int digitsEnd(int from) {
    int at = from;
    while (Chars.isDigit(byteAt(at))) {
      at++;
    }
    return at;
  }

  private int hexEnd(int from) {
    int at = from;
    while (Chars.hexValue(byteAt(at)) >= 0) {
      at++;
    }
    if (at == from) {
      throw source.invalid(start, "expected hexadecimal digits after '0x'");
    }
    return at;
  }

  private int nameEnd(int from) {
    int at = from;
    while (Chars.isName(byteAt(at))) {
      at++;
    }
    return at;
  }

  private int byteAt(int at) {
    return at < text.length ? text[at] : 0;
  }
}
