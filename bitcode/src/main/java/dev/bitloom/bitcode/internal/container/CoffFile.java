package dev.bitloom.bitcode.internal.container;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds embedded bitcode in the object files of Windows. */
final class CoffFile {
  /** The format has no magic number but its machine's: x86, x86-64, ARM and the kinds of ARM64. */
  private static final Set<Long> MACHINES =
      Set.of(0x14CL, 0x8664L, 0x1C4L, 0xAA64L, 0xA641L, 0xA64EL);

  /** The form for many sections starts so, and has this at the start of its class identifier. */
  private static final String BIG = "\0\0\377\377";

  private static final String BIG_CLASS = "\307\241\272\321";

  private static final int HEADER_LENGTH = 20;
  private static final int BIG_HEADER_LENGTH = 56;
  private static final int SECTION_LENGTH = 40;

  private CoffFile() {}

  static boolean isOne(Region file) {
    return isBig(file)
        || (file.length() >= HEADER_LENGTH
            && MACHINES.contains(file.number(0, 2))
            && file.number(16, 2) == 0);
  }

  private static boolean isBig(Region file) {
    return file.length() >= BIG_HEADER_LENGTH
        && file.startsWith(BIG)
        && file.from(12).startsWith(BIG_CLASS);
  }

  static List<Region> bitcodeSections(Region file) {
    boolean big = isBig(file);
    long count = big ? file.number(44, 4) : file.number(2, 2);
    Region table = file.slice(big ? BIG_HEADER_LENGTH : HEADER_LENGTH, count * SECTION_LENGTH);
    List<Region> found = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      Region section = table.slice(i * SECTION_LENGTH, SECTION_LENGTH);
      if (Containers.isBitcodeSection(name(file, section, big))) {
        found.add(file.slice(section.number(20, 4), section.number(16, 4)));
      }
    }
    return found;
  }

  /** A long name is an offset into the strings, which follow the symbols. */
  private static String name(Region file, Region section, boolean big) {
    String name = section.slice(0, 8).textUntil("\0");
    if (!name.matches("/[0-9]+")) {
      return name;
    }
    long strings =
        big
            ? file.number(48, 4) + 20 * file.number(52, 4)
            : file.number(8, 4) + 18 * file.number(12, 4);
    Region rest = file.from(strings + Long.parseLong(name.substring(1)));
    return rest.slice(0, Math.min(rest.length(), 16)).textUntil("\0");
  }
}
