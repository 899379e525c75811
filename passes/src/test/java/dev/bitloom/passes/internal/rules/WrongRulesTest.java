package dev.bitloom.passes.internal.rules;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.prove.internal.rules.Prover;
import dev.bitloom.prove.internal.rules.Verdict;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The prover must refute each rule in {@code wrong-rules}, or its proofs would mean little. */
class WrongRulesTest {
  static List<Rule> rules() throws IOException {
    return RuleSet.read(Path.of(System.getProperty("wrong", "src/test/resources/wrong-rules")))
        .rules();
  }

  @ParameterizedTest
  @MethodSource("rules")
  void isRefuted(Rule rule) {
    try (Prover prover = new Prover(Prover.DEFAULT_EFFORT)) {
      assertThat(prover.prove(rule).status()).isEqualTo(Verdict.Status.REFUTED);
    }
  }
}
