package dev.bitloom.bitcode.internal.container;

import java.util.List;

/**
 * An {@code ar} archive: a static library, or Rust's {@code .rlib}.
 *
 * @param flavor how long names and the symbol index are spelled
 * @param indexed whether it has a symbol index
 * @param members the files in order, without the index and the table of names
 */
record Archive(Flavor flavor, boolean indexed, List<Member> members) {
  static final String MAGIC = "!<arch>\n";
  static final String THIN_MAGIC = "!<thin>\n";
  static final int HEADER_LENGTH = 60;
  static final int NAME_LENGTH = 16;
  static final int SIZE_OFFSET = 48;
  static final int SIZE_LENGTH = 10;
  static final String HEADER_END = "`\n";
  static final String GNU_INDEX = "/";
  static final String GNU_NAMES = "//";
  static final String BSD_INDEX = "__.SYMDEF";
  static final String BSD_LONG_NAME = "#1/";

  /** The two dialects of the format. */
  enum Flavor {
    GNU,
    BSD
  }

  /** One file. Its name is untrusted, and need not be unique. */
  static final class Member {
    private final String name;
    private final byte[] contents;
    private final List<String> symbols;

    /** The array is shared, not copied. */
    Member(String name, byte[] contents, List<String> symbols) {
      this.name = name;
      this.contents = contents;
      this.symbols = symbols;
    }

    /** The name, one byte in each char. */
    String name() {
      return name;
    }

    /** The file's bytes. */
    byte[] contents() {
      return contents;
    }

    /** What the archive's index lists for this member. */
    List<String> symbols() {
      return symbols;
    }
  }

  /** Whether the file starts as an archive does. */
  static boolean isArchive(byte[] file) {
    Region region = new Region(file);
    return region.startsWith(MAGIC) || region.startsWith(THIN_MAGIC);
  }

  /** Parses a file for which {@link #isArchive} holds. */
  static Archive read(byte[] file) {
    return new ArchiveReader().read(new Region(file));
  }

  /** Writes the archive with a new index, and with no dates or owners. */
  byte[] toByteArray() {
    return new ArchiveWriter(this).write();
  }
}
