package dev.bitloom.ir.internal;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Guesses what a misspelled name was meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /** The end of an error message: {@code ; did you mean 'x'?}, or nothing if no name is close. */
  public static String didYouMean(String word, Iterable<String> names) {
    String closest = closest(word, names);
    return closest == null ? "" : "; did you mean '" + closest + "'?";
  }

  /** The first of the nearest names, if about a third of the word or less has to change. */
  public static @Nullable String closest(String word, Iterable<String> names) {
    String best = null;
    int limit = (word.length() + 2) / 3 + 1;
    for (String name : names) {
      if (Math.abs(name.length() - word.length()) < limit) {
        int distance = distance(word.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        if (distance < limit) {
          best = name;
          limit = distance;
        }
      }
    }
    return best;
  }

  /** Counts insertions, deletions, replacements and swaps of neighbours. */
  private static int distance(String a, String b) {
    int[] twoBack = new int[b.length() + 1];
    int[] previous = new int[b.length() + 1];
    for (int j = 0; j <= b.length(); j++) {
      previous[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replaced, Math.min(previous[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], twoBack[j - 2] + 1);
        }
      }
      twoBack = previous;
      previous = row;
    }
    return previous[b.length()];
  }
}
