package dev.bitloom.api.internal.inspect;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class AlignmentProperties {
  @Property(seed = "1", tries = 300)
  void keepsALongestCommonSubsequence(
      @ForAll long seed,
      @ForAll @IntRange(max = 30) int sizeA,
      @ForAll @IntRange(max = 30) int sizeB) {
    List<String> a = words(seed, sizeA);
    List<String> b = words(~seed, sizeB);
    assertThat(kept(a, b)).isEqualTo(longestCommonLength(a, b));
  }

  @Property(seed = "1", tries = 3)
  void staysValidAndCloseBeyondItsLimit(@ForAll long seed) {
    List<String> a = words(seed, 3000);
    List<String> b = words(~seed, 3000);
    assertThat(kept(a, b)).isAtLeast(longestCommonLength(a, b) * 9 / 10);
  }

  private static List<String> words(long seed, int count) {
    return new Random(seed).ints(count, 0, 4).mapToObj(Integer::toString).toList();
  }

  private static int kept(List<String> a, List<String> b) {
    int[] partners = Alignment.of(a, b);
    int count = 0;
    int last = -1;
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] >= 0) {
        assertThat(partners[i]).isGreaterThan(last);
        assertThat(b.get(partners[i])).isEqualTo(a.get(i));
        last = partners[i];
        count++;
      }
    }
    return count;
  }

  private static int longestCommonLength(List<String> a, List<String> b) {
    int[] row = new int[b.size() + 1];
    for (String word : a) {
      int[] above = row.clone();
      for (int j = 1; j <= b.size(); j++) {
        row[j] = word.equals(b.get(j - 1)) ? above[j - 1] + 1 : Math.max(above[j], row[j - 1]);
      }
    }
    return row[b.size()];
  }
}
