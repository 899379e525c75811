package dev.bitloom.bitcode.internal.container;

import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.List;

/** Finds the sections in which compilers embed bitcode in ELF and Mach-O files. */
final class ObjectFile {
  private static final String ELF = "\177ELF";
  private static final int ELF_NO_BITS = 8;
  private static final int ELF_EXTENDED_INDEX = 0xFFFF;
  private static final int ELF_COMPRESSED = 0x800;

  private static final String MACH_O_32 = "\u00CE\u00FA\u00ED\u00FE";
  private static final String MACH_O_64 = "\u00CF\u00FA\u00ED\u00FE";
  private static final int MACH_O_SEGMENT_32 = 0x01;
  private static final int MACH_O_SEGMENT_64 = 0x19;
  private static final int MACH_O_NAME_LENGTH = 16;

  /** Java's class files have the same magic, but no version as low as a count of architectures. */
  private static final String UNIVERSAL = "\u00CA\u00FE\u00BA\u00BE\0\0\0";

  private static final int MAX_ARCHITECTURES = 42;
  private static final int ARCHITECTURE_LENGTH = 20;

  private ObjectFile() {}

  static boolean isObject(Region file) {
    return file.startsWith(ELF) || file.startsWith(MACH_O_32) || file.startsWith(MACH_O_64);
  }

  static boolean isUniversal(Region file) {
    return file.startsWith(UNIVERSAL)
        && file.length() > UNIVERSAL.length()
        && file.number(UNIVERSAL.length(), 1) <= MAX_ARCHITECTURES;
  }

  /** The files, one for each architecture, in a universal Mach-O file. */
  static List<Region> architectures(Region universal) {
    Region file = universal.bigEndian(true);
    List<Region> slices = new ArrayList<>();
    for (long i = 0; i < file.number(4, 4); i++) {
      Region entry = file.slice(8 + i * ARCHITECTURE_LENGTH, ARCHITECTURE_LENGTH);
      slices.add(universal.slice(entry.number(8, 4), entry.number(12, 4)));
    }
    return slices;
  }

  static List<Region> bitcodeSections(Region file) {
    return file.startsWith(ELF) ? elfSections(file) : machOSections(file);
  }

  private static List<Region> elfSections(Region raw) {
    int word = raw.number(4, 1) == 2 ? 8 : 4;
    Region file = raw.bigEndian(raw.number(5, 1) == 2);
    List<Region> found = new ArrayList<>();
    long tableOffset = file.number(24 + 2 * word, word);
    if (tableOffset == 0) {
      return found;
    }
    Region table = file.from(tableOffset);
    int entrySize = 16 + 6 * word;
    int offsetField = 8 + 2 * word;
    int sizeField = offsetField + word;
    // Numbers too large for the file's header are kept in the first section's.
    long count = file.number(36 + 3 * word, 2);
    count = count == 0 ? table.number(sizeField, word) : count;
    long namesIndex = file.number(38 + 3 * word, 2);
    namesIndex = namesIndex == ELF_EXTENDED_INDEX ? table.number(sizeField + word, 4) : namesIndex;
    Region names = file.from(table.number(namesIndex * entrySize + offsetField, word));
    for (long i = 0; i < count; i++) {
      Region section = table.slice(i * entrySize, entrySize);
      Region name = names.from(section.number(0, 4));
      if ((name.startsWith(".llvmbc\0") || name.startsWith(".llvm.lto\0"))
          && section.number(4, 4) != ELF_NO_BITS) {
        if ((section.number(8, word) & ELF_COMPRESSED) != 0) {
          throw new UnsupportedIrException("the section that holds the bitcode is compressed");
        }
        found.add(raw.slice(section.number(offsetField, word), section.number(sizeField, word)));
      }
    }
    return found;
  }

  private static List<Region> machOSections(Region file) {
    boolean wide = file.startsWith(MACH_O_64);
    List<Region> found = new ArrayList<>();
    Region commands = file.slice(wide ? 32 : 28, file.number(20, 4));
    while (commands.length() > 0) {
      Region command = commands.slice(0, commands.number(4, 4));
      if (command.number(0, 4) == (wide ? MACH_O_SEGMENT_64 : MACH_O_SEGMENT_32)) {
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
      if (!section.from(MACH_O_NAME_LENGTH).startsWith("__LLVM\0")) {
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
