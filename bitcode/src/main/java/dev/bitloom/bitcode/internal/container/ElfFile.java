package dev.bitloom.bitcode.internal.container;

import dev.bitloom.ir.UnsupportedIrException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The sections of an ELF file of either width and byte order, as far as bitcode needs them. */
final class ElfFile {
  static final String MAGIC = "\177ELF";

  private static final int SHORTEST_HEADER = 52;
  private static final int RELOCATABLE = 1;
  private static final int NO_BITS = 8;
  private static final int EXTENDED_INDEX = 0xFFFF;
  private static final int COMPRESSED = 0x800;
  private static final int MAX_FILE_ALIGNMENT = 64;

  private final Region file;
  private final int word;
  private final int tableOffsetField;
  private final int offsetField;
  private final int sizeField;
  private final int entrySize;
  private final Region table;

  ElfFile(Region raw) {
    if (raw.length() < SHORTEST_HEADER) {
      throw raw.fault("the file ends inside its ELF header");
    }
    word = raw.number(4, 1) == 2 ? 8 : 4;
    file = raw.bigEndian(raw.number(5, 1) == 2);
    tableOffsetField = 24 + 2 * word;
    offsetField = 8 + 2 * word;
    sizeField = offsetField + word;
    entrySize = 16 + 6 * word;
    long tableOffset = file.number(tableOffsetField, word);
    long count = file.number(36 + 3 * word, 2);
    if (count == 0 && tableOffset != 0) {
      // Numbers too large for the file's header are kept in the first section's.
      count = file.from(tableOffset).number(sizeField, word) & 0xFFFF_FFFFL;
    }
    table = file.slice(tableOffset, count * entrySize);
  }

  /** The indices of the sections that hold bitcode. */
  List<Integer> bitcodeSections() {
    List<Integer> found = new ArrayList<>();
    if (table.length() == 0) {
      return found;
    }
    long namesIndex = file.number(38 + 3 * word, 2);
    Region names =
        contents(namesIndex == EXTENDED_INDEX ? table.number(sizeField + word, 4) : namesIndex);
    for (int i = 0; i < table.length() / entrySize; i++) {
      Region name = names.from(header(i).number(0, 4));
      if (Containers.isBitcodeSection(name.slice(0, Math.min(name.length(), 16)).textUntil("\0"))) {
        if ((header(i).number(8, word) & COMPRESSED) != 0) {
          throw new UnsupportedIrException("the section that holds the bitcode is compressed");
        }
        found.add(i);
      }
    }
    return found;
  }

  Region contents(long index) {
    Region header = header(index);
    return takesRoom(index)
        ? file.slice(header.number(offsetField, word), header.number(sizeField, word))
        : file.slice(0, 0);
  }

  /** The object with some sections replaced. Nothing but the table says where sections lie. */
  byte[] with(Map<Integer, byte[]> replacements) {
    if (file.number(16, 2) != RELOCATABLE || file.number(32 + 3 * word, 2) != 0) {
      throw new UnsupportedIrException("the bitcode in a linked ELF file cannot be replaced");
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(file.slice(0, 40 + 3 * word).bytes());
    byte[] newTable = table.bytes();
    long unclaimed = file.length();
    for (int i = 0; i < table.length() / entrySize; i++) {
      if (takesRoom(i)) {
        unclaimed -= contents(i).length();
        if (unclaimed < 0) {
          throw header(i).fault("the sections overlap");
        }
        byte[] bytes = replacements.containsKey(i) ? replacements.get(i) : contents(i).bytes();
        align(out, header(i).number(sizeField + word + 8, word));
        put(newTable, i * entrySize + offsetField, out.size());
        put(newTable, i * entrySize + sizeField, bytes.length);
        out.writeBytes(bytes);
      }
    }
    align(out, word);
    int tableOffset = out.size();
    out.writeBytes(newTable);
    byte[] object = out.toByteArray();
    put(object, tableOffsetField, tableOffset);
    return object;
  }

  private boolean takesRoom(long index) {
    return index != 0 && header(index).number(4, 4) != NO_BITS;
  }

  private Region header(long index) {
    return table.slice(index * entrySize, entrySize);
  }

  private static void align(ByteArrayOutputStream out, long alignment) {
    while (out.size() % Math.max(1, Math.min(alignment, MAX_FILE_ALIGNMENT)) != 0) {
      out.write(0);
    }
  }

  private void put(byte[] bytes, int offset, long value) {
    for (int i = 0; i < word; i++) {
      bytes[offset + (file.isBigEndian() ? word - 1 - i : i)] = (byte) (value >>> (i * Byte.SIZE));
    }
  }
}
