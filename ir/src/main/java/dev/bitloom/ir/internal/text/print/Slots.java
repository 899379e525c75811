package dev.bitloom.ir.internal.text.print;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A number for each of some ids. Pages keep it small when only a few high ids are used. */
final class Slots {
  static final int NONE = -1;

  private static final int PAGE_BITS = 10;
  private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

  // Each entry is one more than its number, so that a new page has none.
  private int[] @Nullable [] pages = new int[1][];
  private int count;

  /** The number of an id, else {@link #NONE}. */
  int get(int id) {
    int index = id >>> PAGE_BITS;
    int[] page = index < pages.length ? pages[index] : null;
    return page == null ? NONE : page[id & PAGE_MASK] - 1;
  }

  /** Gives the id the next number unless it has one; returns whether it did. */
  boolean add(int id) {
    int index = id >>> PAGE_BITS;
    if (index >= pages.length) {
      pages = Arrays.copyOf(pages, Math.max(index + 1, 2 * pages.length));
    }
    int[] page = pages[index];
    if (page == null) {
      page = new int[PAGE_MASK + 1];
      pages[index] = page;
    }
    if (page[id & PAGE_MASK] != 0) {
      return false;
    }
    page[id & PAGE_MASK] = ++count;
    return true;
  }

  /** The number of an id, which gets the next one if it has none. */
  int obtain(int id) {
    int number = get(id);
    if (number != NONE) {
      return number;
    }
    add(id);
    return count - 1;
  }
}
