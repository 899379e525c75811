package dev.bitloom.bitcode.internal.container;

import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitstream.BitstreamException;
import dev.bitloom.bitstream.BitstreamReader;
import dev.bitloom.bitstream.BitstreamReader.Entry;
import dev.bitloom.bitstream.WrapperHeader;
import dev.bitloom.ir.InvalidIrException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Turns a stream of several modules into a file for each, without decoding any of them. */
final class ModuleSplitter {
  private ModuleSplitter() {}

  /** A stream of one module comes back as it is. */
  static List<byte[]> split(byte[] file) {
    try {
      List<byte[]> modules = modulesOf(file);
      return modules.size() > 1 ? modules : List.of(file);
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
        for (; withStrings < modules.size(); withStrings++) {
          modules.get(withStrings).write(file, base + start, length);
        }
      }
      previous = id;
    }
    return modules.stream().map(ByteArrayOutputStream::toByteArray).toList();
  }
}
