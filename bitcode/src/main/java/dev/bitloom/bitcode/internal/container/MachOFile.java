package dev.bitloom.bitcode.internal.container;

import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.List;

/** Finds embedded bitcode in Mach-O files, and the architectures of universal ones. */
final class MachOFile {
  private static final String MAGIC_32 = "\316\372\355\376";
  private static final String MAGIC_64 = "\317\372\355\376";
  private static final int SEGMENT_32 = 0x01;
  private static final int SEGMENT_64 = 0x19;
  private static final int NAME_LENGTH = 16;

  /** Java's class files have the same magic, but no version as low as a count of architectures. */
  private static final String UNIVERSAL = "\312\376\272\276\0\0\0";

  private static final String UNIVERSAL_64 = "\312\376\272\277\0\0\0";
  private static final int MAX_ARCHITECTURES = 42;

  private MachOFile() {}

  static boolean isThin(Region file) {
    return file.startsWith(MAGIC_32) || file.startsWith(MAGIC_64);
  }

  static boolean isUniversal(Region file) {
    return (file.startsWith(UNIVERSAL) || file.startsWith(UNIVERSAL_64))
        && file.length() > UNIVERSAL.length()
        && file.number(UNIVERSAL.length(), 1) <= MAX_ARCHITECTURES;
  }

  /** The files, one for each architecture, in a universal file. */
  static List<Region> architectures(Region universal) {
    Region file = universal.bigEndian(true);
    int word = file.startsWith(UNIVERSAL_64) ? 8 : 4;
    int entryLength = 8 + 3 * word;
    List<Region> slices = new ArrayList<>();
    for (long i = 0; i < file.number(4, 4); i++) {
      Region entry = file.slice(8 + i * entryLength, entryLength);
      slices.add(universal.slice(entry.number(8, word), entry.number(8 + word, word)));
    }
    return slices;
  }

  static List<Region> bitcodeSections(Region file) {
    boolean wide = file.startsWith(MAGIC_64);
    List<Region> found = new ArrayList<>();
    Region commands = file.slice(wide ? 32 : 28, file.number(20, 4));
    while (commands.length() > 0) {
      // A command too short for its own kind fails here, so the loop always advances.
      Region command = commands.slice(0, commands.number(4, 4));
      if (command.number(0, 4) == (wide ? SEGMENT_64 : SEGMENT_32)) {
        addSegment(file, command, wide ? 8 : 4, found);
      }
      commands = commands.from(command.length());
    }
    return found;
  }

  private static void addSegment(Region file, Region segment, int word, List<Region> found) {
    int entrySize = 56 + 3 * word;
    for (long i = 0; i < segment.number(32 + 4 * word, 4); i++) {
      Region section = segment.slice(40 + 4 * word + i * entrySize, entrySize);
      if (!section.from(NAME_LENGTH).startsWith("__LLVM\0")) {
        continue;
      }
      long size = section.number(32 + word, word);
      if (section.startsWith("__bitcode\0")) {
        found.add(file.slice(section.number(32 + 2 * word, 4), size));
      } else if (section.startsWith("__bundle\0") && size > 1) {
        throw new UnsupportedIrException("the bitcode of a linked Mach-O file is a xar bundle");
      }
    }
  }
}
