package dev.bitloom.rules.language;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The rules of a folder, in the order in which they are tried.
 *
 * @param folds the folds in Java, likewise
 * @param clashes the names that are taken twice, and the rules that were left out as duplicate or
 *     shadowed
 */
public record RuleSet(List<Rule> rules, List<JavaFold> folds, List<String> clashes) {
  /**
   * Simplifications first, then whatever saves most, and flags last; equals keep their file order.
   */
  private static final Comparator<Rule> PRIORITY =
      Comparator.comparingInt(
          rule ->
              !rule.addedFlags().isEmpty()
                  ? Integer.MAX_VALUE
                  : rule.isSimplification()
                      ? Integer.MIN_VALUE
                      : rule.made().size() - rule.dying().size());

  /** Reads the {@code .rules}, {@code .defs} and {@code .folds} files of a folder. */
  public static RuleSet read(Path folder) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.list(folder)) {
      for (Path path : paths.toList()) {
        String name = path.getFileName().toString();
        if (name.endsWith(".rules") || name.endsWith(".defs") || name.endsWith(".folds")) {
          files.put(name, Files.readString(path));
        }
      }
    }
    return parse(files);
  }

  /** Parses texts, given by file name. */
  public static RuleSet parse(SortedMap<String, String> files) {
    List<String> faults = new ArrayList<>();
    List<Rule> rules = new ArrayList<>();
    List<JavaFold> folds = new ArrayList<>();
    Definitions shared = new Definitions();
    for (boolean definitions : new boolean[] {true, false}) {
      files.forEach(
          (name, text) -> {
            if (name.endsWith(".folds")) {
              folds.addAll(definitions ? List.of() : new FoldFileReader(name).read(text));
            } else if (name.endsWith(".defs") == definitions) {
              rules.addAll(
                  new RuleFileReader(name, definitions ? shared : shared.copy(), faults)
                      .read(text));
            }
          });
    }
    if (!faults.isEmpty()) {
      throw new RuleException(faults);
    }
    List<String> clashes = new ArrayList<>();
    checkNames(rules, folds, clashes);
    rules.sort(PRIORITY);
    return new RuleSet(withoutOverlaps(rules, clashes), folds, clashes);
  }

  /** The rules, if none clash. */
  public List<Rule> checked() {
    if (!clashes.isEmpty()) {
      throw new RuleException(clashes);
    }
    return rules;
  }

  private static void checkNames(List<Rule> rules, List<JavaFold> folds, List<String> faults) {
    Map<String, Location> places = new HashMap<>();
    BiConsumer<String, Location> claim =
        (name, here) -> {
          Location other = places.put(name, here);
          if (other != null && !other.equals(here)) {
            faults.add(here + ": the name " + name + " is taken at " + other);
          }
        };
    rules.forEach(rule -> claim.accept(rule.name(), rule.heading().location()));
    folds.forEach(fold -> claim.accept(fold.name(), fold.location()));
  }

  private static List<Rule> withoutOverlaps(List<Rule> rules, List<String> faults) {
    List<Rule> useful = new ArrayList<>();
    Map<Operation, List<Rule>> byRoot = new EnumMap<>(Operation.class);
    for (Rule rule : rules) {
      List<Rule> earlier =
          byRoot.computeIfAbsent(rule.pattern().operation(), k -> new ArrayList<>());
      String fault = overlap(earlier, rule);
      if (fault.isEmpty()) {
        earlier.add(rule);
        useful.add(rule);
      } else {
        faults.add(rule.location() + ": '" + rule.text() + "' " + fault);
      }
    }
    return useful;
  }

  private static String overlap(List<Rule> earlier, Rule rule) {
    for (Rule other : earlier) {
      if (Overlap.mayCover(other.pattern(), rule.pattern())) {
        if (Overlap.duplicates(other, rule)) {
          return "duplicates " + other;
        }
        if (Overlap.shadows(other, rule)) {
          return "is shadowed by " + other;
        }
      }
    }
    return "";
  }
}
