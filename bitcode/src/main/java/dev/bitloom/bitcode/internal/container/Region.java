package dev.bitloom.bitcode.internal.container;

import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.InvalidIrException;
import java.util.Arrays;

/** Part of an untrusted file. Every access is checked, and a fault names its byte in the file. */
final class Region {
  private final byte[] file;
  private final int start;
  private final int length;
  private final boolean bigEndian;

  /** The whole of a file, little-endian. */
  Region(byte[] file) {
    this(file, 0, file.length, false);
  }

  private Region(byte[] file, int start, int length, boolean bigEndian) {
    this.file = file;
    this.start = start;
    this.length = length;
    this.bigEndian = bigEndian;
  }

  int length() {
    return length;
  }

  Region bigEndian(boolean big) {
    return new Region(file, start, length, big);
  }

  boolean isBigEndian() {
    return bigEndian;
  }

  Region slice(long offset, long size) {
    check(offset, size);
    return new Region(file, start + (int) offset, (int) size, bigEndian);
  }

  Region from(long offset) {
    check(offset, 0);
    return slice(offset, length - offset);
  }

  /** An unsigned number of 1 to 8 bytes. */
  long number(long offset, int size) {
    check(offset, size);
    long value = 0;
    for (int i = 0; i < size; i++) {
      value = value << 8 | (file[start + (int) offset + (bigEndian ? i : size - 1 - i)] & 0xFF);
    }
    return value;
  }

  byte[] bytes() {
    return Arrays.copyOfRange(file, start, start + length);
  }

  String text() {
    return ByteStrings.of(bytes());
  }

  /** The text before the first of the terminators, or all of it. */
  String textUntil(String terminators) {
    int end = 0;
    while (end < length && terminators.indexOf(file[start + end]) < 0) {
      end++;
    }
    return slice(0, end).text();
  }

  boolean startsWith(String prefix) {
    return length >= prefix.length() && slice(0, prefix.length()).text().equals(prefix);
  }

  InvalidIrException fault(String reason) {
    return new InvalidIrException("byte " + start, reason);
  }

  private void check(long offset, long size) {
    if (offset < 0 || size < 0 || offset > length || size > length - offset) {
      throw fault(
          Long.toUnsignedString(size)
              + " bytes are needed at offset "
              + Long.toUnsignedString(offset)
              + " from here, but there are only "
              + length);
    }
  }
}
