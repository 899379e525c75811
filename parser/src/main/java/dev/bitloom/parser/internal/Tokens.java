package dev.bitloom.parser.internal;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.Keyword;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Suggestions;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lexer as the grammar uses it: accepting and expecting tokens, and reading literals. */
final class Tokens extends Lexer {
  static final long MAX_UNSIGNED_32 = 0xFFFF_FFFFL;
  private static final int LONGEST_QUOTED_TOKEN = 40;

  final Release release;

  Tokens(Source source, Release release) {
    super(source);
    this.release = release;
  }

  boolean accept(Token wanted) {
    if (token != wanted) {
      return false;
    }
    next();
    return true;
  }

  boolean accept(Word wanted) {
    if (keyword != wanted) {
      return false;
    }
    next();
    return true;
  }

  /** Accepts a keyword that only some releases have. */
  boolean accept(Word wanted, Feature feature) {
    if (keyword == wanted) {
      require(feature, start);
    }
    return accept(wanted);
  }

  void expect(Token wanted) {
    if (token != wanted) {
      throw expected(wanted.description);
    }
    next();
  }

  void expect(Word wanted) {
    if (keyword != wanted) {
      throw expected("'" + wanted.spelling + "'");
    }
    next();
  }

  /** After a list's element: accepts a comma, or else expects the closing token. */
  boolean listContinues(Token close) {
    if (accept(Token.COMMA)) {
      return true;
    }
    if (token != close) {
      throw expected("',' or " + close.description);
    }
    next();
    return false;
  }

  /** The current word, or the empty string if the token is no word. */
  String word() {
    return token == Token.WORD ? symbol.text : "";
  }

  /** Accepts the word for one of the choices, and returns that; else null. */
  <K extends Keyword> @Nullable K acceptOneOf(K[] choices) {
    if (token == Token.WORD) {
      for (K choice : choices) {
        if (choice.keyword().equals(symbol.text)) {
          next();
          return choice;
        }
      }
    }
    return null;
  }

  <K extends Keyword> K expectOneOf(K[] choices, String what) {
    K choice = acceptOneOf(choices);
    if (choice == null) {
      List<String> words = new ArrayList<>();
      for (K candidate : choices) {
        words.add(candidate.keyword());
      }
      throw expected(what, words);
    }
    return choice;
  }

  /** Accepts a comma, unless it leads to the metadata attachments that end an instruction. */
  boolean acceptOperandComma() {
    return token == Token.COMMA && peek() != '!' && accept(Token.COMMA);
  }

  /** Accepts any {@link Flags} among {@code allowed}, in any order. */
  int acceptFlags(int allowed) {
    int flags = Flags.NONE;
    while (token == Token.WORD && (symbol.flag & allowed) != 0) {
      flags |= symbol.flag;
      next();
    }
    return flags;
  }

  /** If an opening bracket stands here, skips to the token after the one that closes it. */
  boolean skipBrackets() {
    if (token != Token.OPEN_PAREN && token != Token.OPEN_BRACE && token != Token.OPEN_SQUARE) {
      return false;
    }
    seek(Outline.bracketEnd(source, start));
    return true;
  }

  String expectString() {
    if (token != Token.STRING) {
      throw expected(Token.STRING.description);
    }
    String value = string();
    next();
    return value;
  }

  boolean isInteger() {
    return token == Token.INTEGER || token == Token.HEX_INTEGER;
  }

  /** An integer from 0 to {@code limit}, both read as unsigned. */
  long expectUnsigned(long limit) {
    byte first = isInteger() ? source.text[start] : 0;
    if (first == 0 || first == '-' || first == 's') {
      throw expected("an unsigned integer");
    }
    boolean fits = isSmallInteger() || bigInteger().bitLength() <= Long.SIZE;
    long value = isSmallInteger() ? number : bigInteger().longValue();
    if (!fits || Long.compareUnsigned(value, limit) > 0) {
      throw error("this number is too large; the limit is " + Long.toUnsignedString(limit));
    }
    next();
    return value;
  }

  int expectUnsigned32() {
    return (int) expectUnsigned(MAX_UNSIGNED_32);
  }

  /** An integer from {@code ~limit} to {@code limit}. */
  long expectSigned(long limit) {
    if (!isInteger()) {
      throw expected(Token.INTEGER.description);
    }
    boolean fits = isSmallInteger() || bigInteger().bitLength() < Long.SIZE;
    long value = isSmallInteger() ? number : bigInteger().longValue();
    if (!fits || value > limit || value < ~limit) {
      throw error("this number is outside the range " + ~limit + " to " + limit);
    }
    next();
    return value;
  }

  /** An integer of any size, cut to {@code width} bits. */
  ApInt expectBits(int width) {
    if (!isInteger()) {
      throw expected(Token.INTEGER.description);
    }
    ApInt value = isSmallInteger() ? ApInt.of(width, number) : ApInt.of(width, bigInteger());
    next();
    return value;
  }

  boolean isSmallInteger() {
    return token == Token.INTEGER && isSmall;
  }

  /** The value of an integer token. In {@code s0x...} the highest set bit is the sign. */
  BigInteger bigInteger() {
    boolean negative = source.text[start] == '-';
    if (token == Token.INTEGER) {
      BigInteger magnitude = digits(negative ? start + 1 : start, end, 10);
      return negative ? magnitude.negate() : magnitude;
    }
    BigInteger value = digits(start + 3, end, 16);
    boolean signed = source.text[start] == 's' && value.signum() != 0;
    return signed ? value.subtract(BigInteger.ONE.shiftLeft(value.bitLength())) : value;
  }

  /** Splits a long run of digits in halves, since {@link BigInteger} reads it in quadratic time. */
  BigInteger digits(int from, int to, int radix) {
    if (to - from <= 1000) {
      return new BigInteger(source.slice(from, to), radix);
    }
    int middle = (from + to) >>> 1;
    BigInteger scale = BigInteger.valueOf(radix).pow(to - middle);
    return digits(from, middle, radix).multiply(scale).add(digits(middle, to, radix));
  }

  /** A power of two that the release can use as an alignment. */
  long expectAlignment() {
    int at = start;
    long bytes = expectUnsigned(-1);
    if (Long.bitCount(bytes) != 1) {
      throw source.invalid(at, "an alignment must be a power of two");
    }
    int log2 = Long.numberOfTrailingZeros(bytes);
    if (log2 > 32) {
      throw source.invalid(at, "an alignment cannot be above 2^32");
    }
    if (log2 > 29) {
      require(Feature.ALIGNMENT_OVER_2_POW_29, at);
    }
    return bytes;
  }

  void require(Feature feature, int at) {
    require(feature.releases(), feature.description(), at);
  }

  void require(ReleaseRange releases, String construct, int at) {
    if (!releases.contains(release)) {
      throw source.wrongRelease(at, releases.whyNot(construct, release), releases);
    }
  }

  /** Refuses the current token in a release outside the range. */
  void requireToken(ReleaseRange releases) {
    if (!releases.contains(release)) {
      require(releases, quoted(), start);
    }
  }

  InvalidIrException error(String reason) {
    return source.invalid(start, reason);
  }

  InvalidIrException expected(String what) {
    return error("expected " + what + ", found " + found());
  }

  /** As {@link #expected(String)}, suggesting the nearest of the words that could stand here. */
  InvalidIrException expected(String what, Iterable<String> words) {
    boolean named = token == Token.WORD || token == Token.LABEL || token == Token.METADATA_NAME;
    String hint = named ? Suggestions.didYouMean(symbol.text, words) : "";
    return error("expected " + what + ", found " + found() + hint);
  }

  private String found() {
    return token == Token.END || token == Token.STRING ? token.description : quoted();
  }

  /** The token in quotes, safe to show. */
  String quoted() {
    int shown = Math.min(end, start + LONGEST_QUOTED_TOKEN);
    String text = ByteStrings.escape(source.slice(start, shown)).replace("\\22", "\"");
    return "'" + text + (shown < end ? "...'" : "'");
  }
}
