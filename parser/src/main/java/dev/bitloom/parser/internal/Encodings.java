package dev.bitloom.parser.internal;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.ir.InvalidIrException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Turns text as editors and shells save it into the plain bytes that the lexer reads. */
final class Encodings {
  private Encodings() {}

  /** Drops a byte-order mark, and recodes UTF-16 and UTF-32 as UTF-8. Other bytes stay. */
  static byte[] normalize(byte[] text) {
    if (text.length < 2) {
      return text;
    }
    if (text.length >= 3 && head(text, 3) == 0xEFBBBF) {
      return Arrays.copyOfRange(text, 3, text.length);
    }
    if (text.length >= 4 && head(text, 4) == 0xFFFE0000) {
      return recode(text, 4, Charset.forName("UTF-32LE"));
    }
    if (text.length >= 4 && head(text, 4) == 0x0000FEFF) {
      return recode(text, 4, Charset.forName("UTF-32BE"));
    }
    if (head(text, 2) == 0xFFFE) {
      return recode(text, 2, UTF_16LE);
    }
    if (head(text, 2) == 0xFEFF) {
      return recode(text, 2, UTF_16BE);
    }
    if ((text[0] == 0) != (text[1] == 0)) {
      throw new InvalidIrException(
          "the text starts with a zero byte, as UTF-16 without a byte-order mark does; save it as UTF-8");
    }
    return text;
  }

  private static int head(byte[] text, int count) {
    int bytes = 0;
    for (int i = 0; i < count; i++) {
      bytes = bytes << 8 | (text[i] & 0xFF);
    }
    return bytes;
  }

  private static byte[] recode(byte[] text, int from, Charset charset) {
    ByteBuffer bytes = ByteBuffer.wrap(text, from, text.length - from);
    try {
      return charset.newDecoder().decode(bytes).toString().getBytes(UTF_8);
    } catch (CharacterCodingException e) {
      throw new InvalidIrException(
          "the text starts as " + charset + ", but byte " + bytes.position() + " breaks that code");
    }
  }
}
