package dev.bitloom.parser.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the one {@link Symbol} for a run of bytes, and allocates only the first time. */
final class SymbolTable {
  /** Past this many probes a spelling goes to a tree-backed map, so collisions stay cheap. */
  private static final int MAX_PROBES = 32;

  private @Nullable Symbol[] slots = new Symbol[512];
  private final Map<String, Symbol> crowded = new HashMap<>();
  private int size;

  /** Adds one byte to a hash that starts at 0. */
  static int mix(int hash, byte next) {
    return hash * 31 + next;
  }

  Symbol intern(String text) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    return intern(bytes, 0, bytes.length);
  }

  Symbol intern(byte[] bytes, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = mix(hash, bytes[i]);
    }
    return intern(bytes, from, to, hash);
  }

  Symbol intern(byte[] bytes, int from, int to, int hash) {
    @Nullable Symbol[] table = slots;
    int mask = table.length - 1;
    int home = spread(hash);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      Symbol symbol = table[(home + probe) & mask];
      if (symbol == null) {
        break;
      }
      if (symbol.hash == hash && symbol.isSpelled(bytes, from, to)) {
        return symbol;
      }
    }
    return add(new Symbol(bytes, from, to, hash));
  }

  private Symbol add(Symbol symbol) {
    Symbol known = crowded.isEmpty() ? null : crowded.get(symbol.text);
    if (known != null) {
      return known;
    }
    if (++size > slots.length / 2) {
      @Nullable Symbol[] old = slots;
      slots = new Symbol[old.length * 4];
      for (Symbol kept : old) {
        if (kept != null) {
          place(kept);
        }
      }
    }
    place(symbol);
    return symbol;
  }

  private void place(Symbol symbol) {
    int home = spread(symbol.hash);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      int slot = (home + probe) & (slots.length - 1);
      if (slots[slot] == null) {
        slots[slot] = symbol;
        return;
      }
    }
    crowded.put(symbol.text, symbol);
  }

  private static int spread(int hash) {
    int product = hash * 0x9E3779B9;
    return product ^ (product >>> 15);
  }
}
