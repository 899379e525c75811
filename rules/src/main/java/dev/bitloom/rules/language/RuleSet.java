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
import java.util.stream.Stream;

/**
 * The rules of a folder, in the order in which they are tried.
 *
 * @param clashes the names that are taken twice, and the rules that were left out as duplicate or
 *     shadowed
 */
public record RuleSet(List<Rule> rules, List<String> clashes) {
  /** Simplifications first, then whatever saves most; the sort keeps file order among equals. */
  private static final Comparator<Rule> PRIORITY =
      Comparator.comparingInt(
          rule ->
              rule.isSimplification()
                  ? Integer.MIN_VALUE
                  : rule.made().size() - rule.dying().size());

  /**
   * Reads the {@code .rules} files of a folder, with the definitions of its {@code .defs} files.
   */
  public static RuleSet read(Path folder) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.list(folder)) {
      for (Path path : paths.toList()) {
        String name = path.getFileName().toString();
        if (name.endsWith(".rules") || name.endsWith(".defs")) {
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
    Definitions shared = new Definitions();
    for (boolean definitions : new boolean[] {true, false}) {
      files.forEach(
          (name, text) -> {
            if (name.endsWith(".defs") == definitions) {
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
    checkNames(rules, clashes);
    rules.sort(PRIORITY);
    return new RuleSet(withoutOverlaps(rules, clashes), clashes);
  }

  /** The rules, if none clash. */
  public List<Rule> checked() {
    if (!clashes.isEmpty()) {
      throw new RuleException(clashes);
    }
    return rules;
  }

  private static void checkNames(List<Rule> rules, List<String> faults) {
    Map<String, Location> places = new HashMap<>();
    for (Rule rule : rules) {
      Location here = rule.heading().location();
      Location other = places.put(rule.name(), here);
      if (other != null && !other.equals(here)) {
        faults.add(here + ": the name " + rule.name() + " is taken at " + other);
      }
    }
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
