package dev.bitloom.ir.internal;

import org.jspecify.annotations.Nullable;

/**
 * An open-addressed set of canonical objects. A lookup probes with raw fields, so it allocates only
 * on a miss:
 *
 * <pre>{@code
 * for (int slot = table.first(hash); (entry = table.at(slot)) != null; slot = table.next(slot)) {
 *   if (table.hashAt(slot) == hash && matches(entry)) return entry;
 * }
 * return table.add(hash, new Entry());
 * }</pre>
 *
 * Callers hold the table's monitor from the first probe to the addition.
 */
public final class Interner<T> {
  private @Nullable Object[] entries = new Object[64];
  private int[] hashes = new int[64];
  private int size;

  /** Folds one more field into a hash. */
  public static int mix(int hash, long field) {
    return (int) (((hash ^ field) * 0x9E3779B97F4A7C15L + (field >>> 32)) >>> 32) + hash * 31;
  }

  /** The first slot to probe for a hash. */
  public int first(int hash) {
    return (hash ^ (hash >>> 16)) & (hashes.length - 1);
  }

  /** The slot to probe after this one. */
  public int next(int slot) {
    return (slot + 1) & (hashes.length - 1);
  }

  /** The entry in a slot; null ends a probe. */
  @SuppressWarnings("unchecked")
  public @Nullable T at(int slot) {
    return (T) entries[slot];
  }

  public int hashAt(int slot) {
    return hashes[slot];
  }

  /** Adds an entry that a probe did not find, and returns it. */
  public <E extends T> E add(int hash, E entry) {
    if (++size * 2 > hashes.length) {
      grow();
    }
    place(hash, entry);
    return entry;
  }

  private void place(int hash, Object entry) {
    int slot = first(hash);
    while (entries[slot] != null) {
      slot = next(slot);
    }
    entries[slot] = entry;
    hashes[slot] = hash;
  }

  private void grow() {
    @Nullable Object[] oldEntries = entries;
    int[] oldHashes = hashes;
    entries = new Object[oldHashes.length * 4];
    hashes = new int[oldHashes.length * 4];
    for (int slot = 0; slot < oldHashes.length; slot++) {
      Object entry = oldEntries[slot];
      if (entry != null) {
        place(oldHashes[slot], entry);
      }
    }
  }
}
