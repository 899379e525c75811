package dev.bitloom.fuzz.internal.run;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The parts of an input that are chosen on purpose. Its seed gives the rest. */
final class Overrides {
  static final Overrides NONE = new Overrides();

  /** By index. A pointer is only an address. */
  final Map<Integer, Lane[]> arguments = new HashMap<>();

  /** The bytes of foreign memory, by address. */
  final NavigableMap<Long, Lane> bytes = new TreeMap<>();

  /** What calls of the outside return: an event by its number, a pure call by its hash. */
  final Map<Long, Lane[]> results = new HashMap<>();

  Overrides copy() {
    Overrides copy = new Overrides();
    copy.arguments.putAll(arguments);
    copy.bytes.putAll(bytes);
    copy.results.putAll(results);
    return copy;
  }
}
