package dev.bitloom.harvest;

import dev.bitloom.harvest.Expression.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rewrites that a census yields, in families of one shape. */
final class Findings {
  private static final int MOST_SHOWN = 3;

  private final Census census;
  private final Map<String, List<Finding>> families = new LinkedHashMap<>();
  private final BitSet improved = new BitSet();
  private int searched;
  private int known;

  private record Finding(String rewrite, int sites) {}

  /** Searches this many of the commonest expressions, the smallest first. */
  Findings(Census census, int most, Judge judge) {
    this.census = census;
    census.sites().entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
        .limit(most)
        .sorted(Comparator.comparingInt(entry -> entry.getKey().parts(Node.class).size()))
        .forEachOrdered(entry -> search(entry.getKey(), entry.getValue(), judge));
  }

  /** An instruction counts once, for the smallest expression that shows how to improve it. */
  private void search(Node source, List<Integer> sites, Judge judge) {
    int open = (int) sites.stream().filter(site -> !improved.get(site)).count();
    if (open == 0) {
      return;
    }
    searched++;
    Expression target = new Search(source, judge).cheaperEqual().orElse(null);
    if (target == null) {
      return;
    }
    sites.forEach(improved::set);
    if (Judge.isKnown(source)) {
      known++;
    } else {
      families
          .computeIfAbsent(
              RuleText.shape(source) + RuleText.shape(target), unused -> new ArrayList<>())
          .add(new Finding(RuleText.rewrite(source, target), open));
    }
  }

  private static int sites(List<Finding> family) {
    return family.stream().mapToInt(Finding::sites).sum();
  }

  /** A rule file, with the family of the most sites first. */
  String toRules() {
    StringBuilder text = new StringBuilder();
    text.append(
        """
        # %s instructions, %s expressions, %s searched.
        # Shorter equals: %s that instcombine finds, and %s in %s families that it does not.
        """
            .formatted(
                census.roots(),
                census.sites().size(),
                searched,
                known,
                families.values().stream().mapToInt(List::size).sum(),
                families.size()));
    List<List<Finding>> ranked = new ArrayList<>(families.values());
    ranked.sort(Comparator.comparingInt(family -> -sites(family)));
    int rank = 0;
    for (List<Finding> family : ranked) {
      text.append("\n# sites: " + sites(family) + ", forms: " + family.size());
      text.append("\nrule found-" + ++rank + "\n");
      family.stream()
          .sorted(Comparator.comparingInt(finding -> -finding.sites()))
          .map(Finding::rewrite)
          .distinct()
          .limit(MOST_SHOWN)
          .forEach(rewrite -> text.append("  " + rewrite + "\n"));
    }
    return text.toString();
  }
}
