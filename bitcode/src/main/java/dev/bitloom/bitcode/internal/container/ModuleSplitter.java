package dev.bitloom.bitcode.internal.container;

import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitstream.internal.BitstreamException;
import dev.bitloom.bitstream.internal.BitstreamReader;
import dev.bitloom.bitstream.internal.BitstreamReader.Entry;
import dev.bitloom.bitstream.internal.WrapperHeader;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.UnsupportedIrException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Turns a stream of several modules into a file for each and back, without decoding them. */
final class ModuleSplitter {
  private static final long MAX_COPIED_BYTES = 256 << 20;

  private ModuleSplitter() {}

  /** False for a damaged file too, whose fault the reader will explain better. */
  static boolean holdsSeveral(ByteBuffer file) {
    try {
      return BitstreamReader.countTopLevelBlocks(file, BlockId.MODULE) > 1;
    } catch (BitstreamException damaged) {
      return false;
    }
  }

  /** One stream of all the modules, each followed by its own string table. */
  static byte[] join(List<byte[]> files) {
    if (files.size() == 1) {
      return files.get(0);
    }
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (byte[] file : files) {
      WrapperHeader wrapper = WrapperHeader.find(ByteBuffer.wrap(file));
      int start = wrapper == null ? 0 : wrapper.offset();
      int length = wrapper == null ? file.length : wrapper.size();
      int magic = joined.size() == 0 ? 0 : Integer.BYTES;
      joined.write(file, start + magic, length - magic);
    }
    return joined.toByteArray();
  }

  /** A stream of one module comes back as it is. */
  static List<byte[]> split(byte[] file) {
    try {
      return holdsSeveral(ByteBuffer.wrap(file)) ? modulesOf(file) : List.of(file);
    } catch (BitstreamException e) {
      throw new InvalidIrException("bit " + e.bitOffset(), e.reason());
    }
  }

  private static List<byte[]> modulesOf(byte[] file) {
    WrapperHeader wrapper = WrapperHeader.find(ByteBuffer.wrap(file));
    int base = wrapper == null ? 0 : wrapper.offset();
    BitstreamReader stream = BitstreamReader.of(file);
    List<ByteArrayOutputStream> modules = new ArrayList<>();
    int withStrings = 0;
    long copied = 0;
    int previous = -1;
    while (stream.next() == Entry.BLOCK) {
      int id = stream.blockId();
      int start = (int) (stream.entryPosition() / Byte.SIZE);
      stream.skipBlock();
      int length = (int) (stream.position() / Byte.SIZE) - start;
      if (id == BlockId.IDENTIFICATION || id == BlockId.MODULE) {
        if (previous != BlockId.IDENTIFICATION) {
          modules.add(new ByteArrayOutputStream());
          modules.get(modules.size() - 1).write(file, base, Integer.BYTES);
        }
        modules.get(modules.size() - 1).write(file, base + start, length);
      } else if (id == BlockId.STRING_TABLE) {
        // A string table serves all the modules since the last one.
        copied += (long) length * (modules.size() - withStrings);
        if (copied > MAX_COPIED_BYTES + file.length) {
          throw new UnsupportedIrException("too many modules share one string table");
        }
        for (; withStrings < modules.size(); withStrings++) {
          modules.get(withStrings).write(file, base + start, length);
        }
      }
      previous = id;
    }
    return modules.stream().map(ByteArrayOutputStream::toByteArray).toList();
  }
}
