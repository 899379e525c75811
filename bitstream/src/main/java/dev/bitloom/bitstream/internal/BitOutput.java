package dev.bitloom.bitstream.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A growing sequence of bits, least significant first, stored in 32-bit words.
 *
 * <p>The loops over a record's fields hold the unfinished word in locals. They let it grow to 64
 * bits, which spares most records any test for a full word but the last.
 */
public final class BitOutput {

  private int[] words;
  private int wordCount;

  /** Fewer than 32 bits that do not fill a word yet. */
  private long pending;

  private int pendingBits;

  /** Starts empty, with room for about this many bytes. */
  public BitOutput(int expectedBytes) {
    words = new int[Math.max(16, expectedBytes / Integer.BYTES)];
  }

  /** How many bits have been written. */
  public long position() {
    return (long) wordCount * Integer.SIZE + pendingBits;
  }

  /** Writes a field of up to 64 bits. The value must fit. */
  public void fixed(long value, int width) {
    if (width <= Integer.SIZE) {
      emit(value, width);
    } else {
      emit(value & 0xFFFF_FFFFL, Integer.SIZE);
      emit(value >>> Integer.SIZE, width - Integer.SIZE);
    }
  }

  /** Writes an unsigned number in chunks of 2 to 32 bits. */
  public void vbr(long value, int width) {
    long more = 1L << (width - 1);
    long rest = value;
    long bits = pending;
    int used = pendingBits;
    for (; (rest & -more) != 0; rest >>>= width - 1) {
      bits |= ((rest & (more - 1)) | more) << used;
      used += width;
      if (used + width >= Long.SIZE) {
        keep(bits, used);
        bits = pending;
        used = pendingBits;
      }
    }
    keep(bits | rest << used, used + width);
  }

  /** Writes a record's id and scalars. If one does not fit, stops and returns false. */
  boolean scalars(int id, int idWidth, Abbreviation abbreviation, int code, long[] operands) {
    if (abbreviation.encodings[0] == Abbreviation.LITERAL) {
      return code == abbreviation.arguments[0]
          && afterCode(
              pending | (long) id << pendingBits, pendingBits + idWidth, abbreviation, operands);
    }
    emit(id, idWidth);
    return scalar(abbreviation.encodings[0], abbreviation.arguments[0], code)
        && afterCode(pending, pendingBits, abbreviation, operands);
  }

  private boolean afterCode(long bits, int used, Abbreviation abbreviation, long[] operands) {
    int[] widths = abbreviation.widths;
    long[] limits = abbreviation.plainLimits;
    for (int i = 1; i < widths.length; i++) {
      long value = operands[i - 1];
      long limit = limits[i];
      int width = widths[i];
      for (; ; value >>>= width - 1) {
        if (used + width >= Long.SIZE) {
          keep(bits, used);
          bits = pending;
          used = pendingBits;
        }
        if ((value | (limit - value)) >= 0) {
          bits |= value << used;
          used += width;
          break;
        }
        if (abbreviation.encodings[i] != Abbreviation.VBR) {
          keep(bits, used);
          if (!scalar(abbreviation.encodings[i], abbreviation.arguments[i], value)) {
            return false;
          }
          bits = pending;
          used = pendingBits;
          break;
        }
        bits |= ((value & limit) | (limit + 1)) << used;
        used += width;
      }
    }
    keep(bits, used);
    return true;
  }

  /** Writes one field of an abbreviation if the value fits it. */
  boolean scalar(int encoding, long argument, long value) {
    if (encoding == Abbreviation.VBR) {
      vbr(value, (int) argument);
      return true;
    }
    if (encoding == Abbreviation.LITERAL) {
      return value == argument;
    }
    int width = encoding == Abbreviation.CHAR6 ? Char6.WIDTH : (int) argument;
    long field = encoding == Abbreviation.CHAR6 ? Char6.encode(value) : value;
    if (field >>> (width - 1) >>> 1 != 0) {
      return false;
    }
    fixed(field, width);
    return true;
  }

  /** Writes many numbers in chunks of 2 to 32 bits. */
  void vbrArray(long[] values, int from, int to, int width) {
    long more = 1L << (width - 1);
    long bits = pending;
    int used = pendingBits;
    for (int i = from; i < to; i++) {
      long rest = values[i];
      do {
        if (used + width >= Long.SIZE) {
          keep(bits, used);
          bits = pending;
          used = pendingBits;
        }
        long chunk = rest & (more - 1);
        rest >>>= width - 1;
        bits |= (rest == 0 ? chunk : chunk | more) << used;
        used += width;
      } while (rest != 0);
    }
    keep(bits, used);
  }

  /**
   * Writes many fields of up to 32 bits, or with {@code char6} characters. If one does not fit,
   * returns false, and what was written is to be forgotten.
   */
  boolean fixedArray(long[] values, int from, int to, int width, boolean char6) {
    long bits = pending;
    int used = pendingBits;
    long all = 0;
    int at = wordCount;
    int[] into = reserve((int) ((long) (to - from) * width / Integer.SIZE) + 1);
    for (int i = from; i < to; i++) {
      long value = char6 ? Char6.encode(values[i]) : values[i];
      all |= value;
      bits |= value << used;
      used += width;
      if (used >= Integer.SIZE) {
        into[at++] = (int) bits;
        bits >>>= Integer.SIZE;
        used -= Integer.SIZE;
      }
    }
    wordCount = at;
    keep(bits, used);
    return all >>> width == 0;
  }

  /**
   * Takes fewer than 64 bits as what follows the whole words. It stores a word whether or not that
   * is full, since a branch on it cannot be predicted.
   */
  private void keep(long bits, int used) {
    int count = wordCount;
    (count < words.length ? words : grow(1))[count] = (int) bits;
    wordCount = count + (used >>> 5);
    pending = bits >>> (used & 32);
    pendingBits = used & 31;
  }

  /** Pads with zeros to a whole word. */
  public void alignTo32() {
    emit(0, -pendingBits & 31);
  }

  /** Everything written, padded to a whole word. */
  public byte[] toByteArray() {
    alignTo32();
    return wordsFrom(0);
  }

  /** The bytes of the complete words, from the one with this index. */
  public byte[] wordsFrom(int first) {
    ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(wordCount - first, Integer.BYTES));
    bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(words, first, wordCount - first);
    return bytes.array();
  }

  /** Writes a value of at most 32 bits. */
  void emit(long value, int width) {
    keep(pending | value << pendingBits, pendingBits + width);
  }

  /** Writes bytes at a word boundary, and pads to the next. */
  void alignedBytes(byte[] bytes, int offset, int length) {
    int whole = length / Integer.BYTES;
    reserve(whole);
    ByteBuffer.wrap(bytes, offset, length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer()
        .get(words, wordCount, whole);
    wordCount += whole;
    for (int i = whole * Integer.BYTES; i < length; i++) {
      emit(bytes[offset + i] & 0xFF, Byte.SIZE);
    }
    alignTo32();
  }

  /** Copies another output's whole words, from a word boundary of it, to a word boundary here. */
  void alignedWords(BitOutput source, long fromBit) {
    int from = (int) (fromBit / Integer.SIZE);
    int count = source.wordCount - from;
    reserve(count);
    System.arraycopy(source.words, from, words, wordCount, count);
    wordCount += count;
  }

  /** Forgets everything written after an earlier position. */
  void rewind(long position) {
    int word = (int) (position / Integer.SIZE);
    pendingBits = (int) (position % Integer.SIZE);
    pending = (word < wordCount ? words[word] : pending) & ((1L << pendingBits) - 1);
    wordCount = word;
  }

  /** Overwrites 32 bits that were written earlier, at any alignment. */
  void patch32(long position, int value) {
    if (position < 0 || position + Integer.SIZE > position()) {
      throw new IndexOutOfBoundsException("bit " + position + " has not been written");
    }
    int word = (int) (position / Integer.SIZE);
    int shift = (int) (position % Integer.SIZE);
    long kept = ~(0xFFFF_FFFFL << shift);
    long bits = Integer.toUnsignedLong(value) << shift;
    words[word] = (int) ((words[word] & kept) | bits);
    if (word + 1 < wordCount) {
      words[word + 1] = (int) ((words[word + 1] & (kept >>> 32)) | (bits >>> 32));
    } else {
      pending = (pending & (kept >>> 32)) | (bits >>> 32);
    }
  }

  private int[] reserve(int extraWords) {
    return extraWords > words.length - wordCount ? grow(extraWords) : words;
  }

  private int[] grow(int extraWords) {
    words = Arrays.copyOf(words, Math.max(wordCount + extraWords, words.length * 2));
    return words;
  }
}
