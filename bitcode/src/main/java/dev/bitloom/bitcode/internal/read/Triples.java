package dev.bitloom.bitcode.internal.read;

import java.util.List;

/** What reading needs to know of a target triple. */
final class Triples {
  private static final List<String> APPLE_SYSTEMS =
      List.of("-darwin", "-macos", "-ios", "-tvos", "-watchos", "-macho");

  private Triples() {}

  static boolean isMachO(String triple) {
    return !triple.endsWith("-elf") && APPLE_SYSTEMS.stream().anyMatch(triple::contains);
  }
}
