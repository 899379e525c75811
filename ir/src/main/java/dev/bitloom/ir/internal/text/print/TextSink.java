package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Keyword;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Identifiers;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects text as bytes. With a stream it passes them on whenever its buffer fills, and a failure
 * to write surfaces as an {@link UncheckedIOException}; without one it keeps them all.
 */
final class TextSink {
  private static final int STREAM_BUFFER = 1 << 15;

  private static final String HEX = "0123456789ABCDEF";

  private final @Nullable OutputStream stream;
  private final boolean doublesBackslash;
  private byte[] buffer;
  private int size;
  private long flushed;

  TextSink(@Nullable OutputStream stream, Release release) {
    this.stream = stream;
    this.doublesBackslash = SyntaxVariant.DOUBLED_BACKSLASH.isIn(release);
    this.buffer = new byte[stream == null ? 256 : STREAM_BUFFER];
  }

  /** How many bytes have been put so far. */
  long position() {
    return flushed + size;
  }

  /** The bytes since an earlier position; null if some have gone to the stream. */
  byte @Nullable [] since(long position) {
    return position < flushed ? null : Arrays.copyOfRange(buffer, (int) (position - flushed), size);
  }

  /** Empties a sink without a stream, and returns what it held. */
  String take() {
    String text = new String(buffer, 0, size, StandardCharsets.ISO_8859_1);
    size = 0;
    return text;
  }

  void flush() {
    if (stream != null) {
      try {
        stream.write(buffer, 0, size);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
      flushed += size;
      size = 0;
    }
  }

  private void reserve(int count) {
    if (buffer.length - size < count) {
      makeRoom(count);
    }
  }

  private void makeRoom(int count) {
    flush();
    if (buffer.length - size < count) {
      buffer = Arrays.copyOf(buffer, Math.max(Math.addExact(size, count), 2 * buffer.length));
    }
  }

  TextSink put(char c) {
    reserve(1);
    buffer[size++] = (byte) c;
    return this;
  }

  @SuppressWarnings("deprecation") // It copies the low byte of each char, without an encoder.
  TextSink put(String byteString) {
    int length = byteString.length();
    reserve(length);
    byteString.getBytes(0, length, buffer, size);
    size += length;
    return this;
  }

  void put(byte[] bytes) {
    reserve(bytes.length);
    System.arraycopy(bytes, 0, buffer, size, bytes.length);
    size += bytes.length;
  }

  TextSink putIf(boolean condition, String text) {
    return condition ? put(text) : this;
  }

  TextSink spaces(int count) {
    reserve(count);
    Arrays.fill(buffer, size, size + count, (byte) ' ');
    size += count;
    return this;
  }

  /** The comma that goes before each item of a list but the first. */
  TextSink comma(int index) {
    return index > 0 ? put(',').put(' ') : this;
  }

  /** A keyword and a space, or nothing if the keyword is empty. */
  TextSink word(Keyword keyword) {
    String word = keyword.keyword();
    return word.isEmpty() ? this : put(word).put(' ');
  }

  TextSink signed(long number) {
    return number < 0 ? put('-').unsigned(-number) : unsigned(number);
  }

  /** An {@code int} that is read as unsigned. */
  TextSink unsigned(int number) {
    return unsigned(Integer.toUnsignedLong(number));
  }

  TextSink unsigned(long number) {
    if (number >>> Integer.SIZE != 0) {
      return put(Long.toUnsignedString(number));
    }
    int digits = 1;
    for (long power = 10; number >= power; power *= 10) {
      digits++;
    }
    reserve(digits);
    size += digits;
    long rest = number;
    for (int at = size - 1; digits-- > 0; ) {
      // Divides 32 bits by ten. C1 would call into the JVM for a division of longs.
      long tenth = rest * 0xCCCC_CCCDL >>> 35;
      buffer[at--] = (byte) ('0' + (rest - tenth * 10));
      rest = tenth;
    }
    return this;
  }

  TextSink signed(ApInt number) {
    return number.width() <= Long.SIZE ? signed(number.signedLongValue()) : put(number.toString());
  }

  /** The lowest digits of a number, in upper case. */
  TextSink hex(long number, int digits) {
    for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
      put(HEX.charAt((int) (number >>> shift) & 15));
    }
    return this;
  }

  TextSink quoted(String byteString) {
    put('"');
    for (int i = 0; i < byteString.length(); i++) {
      char c = byteString.charAt(i);
      if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
        put(c);
      } else if (c == '\\' && doublesBackslash) {
        put("\\\\");
      } else {
        put('\\').hex(c, 2);
      }
    }
    return put('"');
  }

  /**
   * Quotes a string that LLVM leaves unescaped. Only what would not read back, or would drive a
   * terminal, is escaped all the same.
   */
  TextSink barelyQuoted(String byteString) {
    put('"');
    for (int i = 0; i < byteString.length(); i++) {
      char c = byteString.charAt(i);
      if (c < ' ' || c == 0x7F || c == '"' || c == '\\') {
        put('\\').hex(c, 2);
      } else {
        put(c);
      }
    }
    return put('"');
  }

  /** The name of a value, type or comdat, after its sigil. */
  TextSink name(String name) {
    return Identifiers.isBare(name) ? put(name) : quoted(name);
  }

  /** The name of named metadata or of a kind of attachment, with its sigil. */
  TextSink metadataName(String name) {
    put('!').putIf(name.isEmpty(), "<empty name> ");
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c == '$' || Identifiers.isBareChar(c, i == 0)) {
        put(c);
      } else {
        put('\\').hex(c, 2);
      }
    }
    return this;
  }
}
