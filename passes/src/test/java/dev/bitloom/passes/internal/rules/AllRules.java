package dev.bitloom.passes.internal.rules;

import dev.bitloom.prove.internal.rules.Prover;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.RuleSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** The project's rules, read once for all tests. {@code -Drules=REGEX} picks files or names. */
final class AllRules {
  static final List<Rule> RULES = read();

  private static final Map<Rule, Optional<String>> EXAMPLES = new HashMap<>();
  private static final Prover PROVER = new Prover(Prover.DEFAULT_EFFORT);

  private AllRules() {}

  private static List<Rule> read() {
    try {
      return RuleSet.read(Path.of("src/main/rules")).rules();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Rule> selected() {
    String wanted = System.getProperty("rules", ".*");
    return RULES.stream()
        .filter(
            rule ->
                rule.name().matches(wanted)
                    || rule.location().file().replace(".rules", "").matches(wanted))
        .toList();
  }

  /** A function that the rule should rewrite, with constants that the solver chose. */
  static synchronized Optional<String> example(Rule rule) {
    return EXAMPLES.computeIfAbsent(
        rule, unused -> PROVER.example(rule, new Random(rule.text().hashCode())));
  }
}
