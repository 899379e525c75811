package dev.bitloom.bitcode.internal.container;

import dev.bitloom.bitcode.internal.container.Archive.Flavor;
import dev.bitloom.bitcode.internal.container.Archive.Member;
import dev.bitloom.ir.ByteStrings;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Lays out an archive: the symbol index, the table of long names, then the members. */
final class ArchiveWriter {
  /** Apple's linker wants the contents of each member at a multiple of this. */
  private static final int BSD_ALIGNMENT = 8;

  private final List<Member> members;
  private final boolean bsd;
  private final boolean indexed;
  private final StringBuilder longNames = new StringBuilder();

  ArchiveWriter(Archive archive) {
    this.indexed = archive.indexed();
    this.members = archive.members();
    this.bsd = archive.flavor() == Flavor.BSD;
  }

  byte[] write() {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    int[] offsets = new int[members.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = body.size();
      Member member = members.get(i);
      append(body, bsd ? member.name() : gnuName(member.name()), member.contents());
    }
    // The index holds offsets that depend on its own size, which does not depend on them.
    ByteArrayOutputStream file = head(offsets, head(offsets, 0).size());
    file.writeBytes(body.toByteArray());
    return file.toByteArray();
  }

  private ByteArrayOutputStream head(int[] offsets, int bodyStart) {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    head.writeBytes(ByteStrings.bytes(Archive.MAGIC));
    if (indexed) {
      append(head, bsd ? Archive.BSD_INDEX : Archive.GNU_INDEX, index(offsets, bodyStart));
    }
    if (longNames.length() > 0) {
      append(head, Archive.GNU_NAMES, ByteStrings.bytes(longNames.toString()));
    }
    return head;
  }

  private byte[] index(int[] offsets, int bodyStart) {
    int count = 0;
    for (Member member : members) {
      count += member.symbols().size();
    }
    ByteBuffer table = ByteBuffer.allocate(Integer.BYTES * (bsd ? 2 * count + 2 : count + 1));
    table.order(bsd ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    table.putInt(bsd ? count * 2 * Integer.BYTES : count);
    StringBuilder names = new StringBuilder();
    for (int i = 0; i < offsets.length; i++) {
      for (String symbol : members.get(i).symbols()) {
        if (bsd) {
          table.putInt(names.length());
        }
        table.putInt(bodyStart + offsets[i]);
        names.append(symbol).append('\0');
      }
    }
    names.append("\0".repeat(-names.length() & (BSD_ALIGNMENT - 1)));
    if (bsd) {
      table.putInt(names.length());
    }
    return ByteStrings.bytes(ByteStrings.of(table.array()) + names);
  }

  private String gnuName(String name) {
    if (!name.isEmpty() && name.length() < Archive.NAME_LENGTH && !name.contains("/")) {
      return name + "/";
    }
    String reference = "/" + longNames.length();
    longNames.append(name).append("/\n");
    return reference;
  }

  private void append(ByteArrayOutputStream out, String name, byte[] contents) {
    String field = name;
    String prefix = "";

    if (bsd) {
      // The head fills a multiple of the alignment, so offsets in the body are as good as final.
      int nameEnd = out.size() + Archive.HEADER_LENGTH + name.length();
      prefix = name + "\0".repeat(-nameEnd & (BSD_ALIGNMENT - 1));
      field = Archive.BSD_LONG_NAME + prefix.length();
    }
    int size = prefix.length() + contents.length;
    String dateOwnerGroupMode = pad("0", 12) + pad("0", 6) + pad("0", 6) + pad("644", 8);
    String header =
        pad(field, Archive.NAME_LENGTH)
            + dateOwnerGroupMode
            + pad(Integer.toString(size), Archive.SIZE_LENGTH)
            + Archive.HEADER_END;
    out.writeBytes(ByteStrings.bytes(header + prefix));
    out.writeBytes(contents);
    out.writeBytes(ByteStrings.bytes("\n".repeat(size % 2)));
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(width - text.length());
  }
}
