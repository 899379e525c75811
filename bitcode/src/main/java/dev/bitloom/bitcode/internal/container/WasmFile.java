package dev.bitloom.bitcode.internal.container;

import java.util.ArrayList;
import java.util.List;

/** Finds embedded bitcode in the custom sections of a WebAssembly object. */
final class WasmFile {
  static final String MAGIC = "\0asm";

  private static final int HEADER_LENGTH = 8;
  private static final int CUSTOM = 0;

  private Region rest;

  private WasmFile(Region rest) {
    this.rest = rest;
  }

  static List<Region> bitcodeSections(Region file) {
    List<Region> found = new ArrayList<>();
    WasmFile sections = new WasmFile(file.from(HEADER_LENGTH));
    while (sections.rest.length() > 0) {
      long id = sections.take(1).number(0, 1);
      WasmFile section = new WasmFile(sections.takeSized());
      if (id == CUSTOM && Containers.isBitcodeSection(section.takeSized().text())) {
        found.add(section.rest);
      }
    }
    return found;
  }

  private Region take(long length) {
    Region taken = rest.slice(0, length);
    rest = rest.from(length);
    return taken;
  }

  /** Bytes that follow their count, which is in LEB128. */
  private Region takeSized() {
    long size = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      long part = take(1).number(0, 1);
      size |= (part & 0x7F) << shift;
      if (part < 0x80) {
        return take(size);
      }
    }
    throw rest.fault("a section's size is too long");
  }
}
