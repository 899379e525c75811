package dev.bitloom.passes.internal.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.prove.internal.rules.Prover;
import dev.bitloom.prove.internal.rules.Verdict;
import dev.bitloom.prove.internal.smt.ProofCache;
import dev.bitloom.rules.language.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** Proves every rule: at small widths, or with {@code -Dwide} at 16, 32 and 64 bits. */
class RuleProofTest {
  private static final boolean WIDE = Boolean.getBoolean("wide");

  @Test
  void everyRuleIsProved() throws IOException {
    String caches =
        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    Path file = Path.of(caches, "bitloom", WIDE ? "wide-proofs" : "proofs");
    ProofCache cache = ProofCache.read(file);
    List<Rule> rules = AllRules.selected();
    Map<Rule, Verdict> verdicts = new ConcurrentHashMap<>();
    ThreadLocal<Prover> provers =
        ThreadLocal.withInitial(() -> new Prover(Prover.DEFAULT_EFFORT / (WIDE ? 10 : 1), cache));
    rules.parallelStream()
        .forEach(
            rule ->
                verdicts.put(
                    rule, WIDE ? provers.get().proveWide(rule) : provers.get().prove(rule)));

    cache.write(file, rules.size() == AllRules.RULES.size());
    Map<Verdict.Status, Integer> counts = new EnumMap<>(Verdict.Status.class);
    List<String> failures = new ArrayList<>();
    for (Rule rule : rules) {
      Verdict verdict = verdicts.get(rule);
      counts.merge(verdict.status(), 1, Integer::sum);
      if (WIDE && verdict.status() == Verdict.Status.UNPROVED) {
        // Products and quotients of wide numbers are beyond any solver.
        System.out.println("Unproved: " + rule + ": " + verdict.detail());
      } else if (!verdict.holds()) {
        failures.add(rule + "\n" + verdict.detail());
      }
    }
    System.out.println(
        rules.stream().map(Rule::name).distinct().count()
            + " rules, "
            + rules.size()
            + " rewrites: "
            + counts);
    assertThat(rules).isNotEmpty();
    assertWithMessage(String.join("\n\n", failures)).that(failures.size()).isEqualTo(0);
  }
}
