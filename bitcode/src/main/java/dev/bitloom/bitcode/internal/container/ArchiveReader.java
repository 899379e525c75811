package dev.bitloom.bitcode.internal.container;

import dev.bitloom.bitcode.internal.container.Archive.Flavor;
import dev.bitloom.bitcode.internal.container.Archive.Member;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses GNU, BSD and Windows archives. */
final class ArchiveReader {
  /** No file system has longer paths, and members may share a name, so it must be bounded. */
  private static final int MAX_NAME_LENGTH = 4096;

  private final List<Member> members = new ArrayList<>();
  private final Map<Long, List<String>> symbolsByOffset = new HashMap<>();
  private Flavor flavor = Flavor.GNU;
  private @Nullable Region longNames;
  private boolean indexed;

  Archive read(Region file) {
    if (file.startsWith(Archive.THIN_MAGIC)) {
      throw new UnsupportedIrException(
          "a thin archive only names its members, so it must be read from its file");
    }
    return read(file, false);
  }

  /** The members have no contents, and their names are paths. */
  Archive readThin(Region file) {
    return read(file, true);
  }

  private Archive read(Region file, boolean isThin) {
    long offset = Archive.MAGIC.length();
    while (offset < file.length()) {
      Region header = file.slice(offset, Archive.HEADER_LENGTH);
      if (!header.text().endsWith(Archive.HEADER_END)) {
        throw header.fault("an archive member's header is damaged");
      }
      long size = decimal(header.slice(Archive.SIZE_OFFSET, Archive.SIZE_LENGTH));
      if (isThin && header.text().matches("(?s)([^/]|/[0-9]).*")) {
        size = 0;
      }
      Region contents = file.from(offset + Archive.HEADER_LENGTH).slice(0, size);
      readMember(offset, header.slice(0, Archive.NAME_LENGTH), contents);
      offset += Archive.HEADER_LENGTH + size + size % 2;
    }
    return new Archive(flavor, indexed, members);
  }

  private void readMember(long offset, Region nameField, Region contents) {
    String name = nameField.text().stripTrailing();
    if (name.equals(Archive.GNU_INDEX) || name.equals("/SYM64/")) {
      // Windows repeats the index in a second member, in another form.
      if (!indexed) {
        readGnuIndex(contents.bigEndian(true), name.equals(Archive.GNU_INDEX) ? 4 : 8);
      }
      indexed = true;
    } else if (name.equals(Archive.GNU_NAMES)) {
      longNames = contents;
    } else if (name.startsWith(Archive.BSD_LONG_NAME)) {
      long length = decimal(nameField.from(Archive.BSD_LONG_NAME.length()));
      readBsdMember(offset, contents.slice(0, length).textUntil("\0"), contents.from(length));
    } else if (name.startsWith("/")) {
      add(offset, withoutSlash(longName(nameField)), contents);
    } else if (name.endsWith("/")) {
      add(offset, withoutSlash(name), contents);
    } else {
      readBsdMember(offset, name, contents);
    }
  }

  private void readBsdMember(long offset, String name, Region contents) {
    flavor = Flavor.BSD;
    if (name.startsWith(Archive.BSD_INDEX) && members.isEmpty()) {
      indexed = true;
      readBsdIndex(contents, name.startsWith(Archive.BSD_INDEX + "_64") ? 8 : 4);
    } else {
      add(offset, name, contents);
    }
  }

  private void add(long offset, String name, Region contents) {
    members.add(
        new Member(name, contents.bytes(), symbolsByOffset.getOrDefault(offset, List.of())));
  }

  private String longName(Region nameField) {
    if (longNames == null) {
      throw nameField.fault("a member has a long name, but the archive has no table of them");
    }
    Region rest = longNames.from(decimal(nameField.from(1)));
    return rest.slice(0, Math.min(rest.length(), MAX_NAME_LENGTH)).textUntil("\n\0");
  }

  /** A count, each symbol's member, then the names in the same order. */
  private void readGnuIndex(Region index, int word) {
    long count = index.number(0, word);
    Region names = index.from((count + 1) * word);
    for (long i = 1; i <= count; i++) {
      String symbol = names.textUntil("\0");
      names = names.from(symbol.length() + 1L);
      addSymbol(index.number(i * word, word), symbol);
    }
  }

  /** Pairs of a name's offset and a member, then the names, each part after its size. */
  private void readBsdIndex(Region index, int word) {
    Region pairs = index.slice(word, index.number(0, word));
    Region names = index.from(pairs.length() + 2L * word);
    // Entries may share a name, but those that multiply the file's size many times are not honest.
    long budget = 64L * index.length();
    for (long at = 0; at < pairs.length(); at += 2L * word) {
      String symbol = names.from(pairs.number(at, word)).textUntil("\0");
      budget -= symbol.length();
      if (budget < 0) {
        throw index.fault("the names in the symbol index overlap");
      }
      addSymbol(pairs.number(at + word, word), symbol);
    }
  }

  private void addSymbol(long memberOffset, String symbol) {
    symbolsByOffset.computeIfAbsent(memberOffset, unused -> new ArrayList<>()).add(symbol);
  }

  private static String withoutSlash(String name) {
    return name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
  }

  private static long decimal(Region field) {
    String digits = field.text().strip();
    try {
      return Long.parseUnsignedLong(digits);
    } catch (NumberFormatException e) {
      throw field.fault("\"" + ByteStrings.escape(digits) + "\" is not a number");
    }
  }
}
