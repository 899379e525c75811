package dev.bitloom.cli.internal.command;

import static java.util.Objects.requireNonNull;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Job;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.fuzz.Refinement;
import dev.bitloom.fuzz.Verdict;
import dev.bitloom.fuzz.internal.run.Baselines;
import dev.bitloom.fuzz.internal.run.Comparison;
import dev.bitloom.fuzz.internal.run.Judgement;
import dev.bitloom.fuzz.internal.run.Proving;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrModule;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** Judges the functions of two modules, by samples or by proofs, as the options ask. */
final class Checker {
  private static final Duration DEFAULT_PROOF_TIME = Duration.ofSeconds(10);

  static final Option PROVE =
      Arguments.flag("prove", "prove that each function is refined, with Z3");
  static final Option TIMEOUT =
      Arguments.valued(
          "timeout",
          "T",
          "give up a function's proof after T (default " + DEFAULT_PROOF_TIME.toSeconds() + "s)");
  static final Option INPUTS =
      Arguments.valued(
          "inputs",
          "N",
          "try N inputs on each function (default " + Refinement.DEFAULT_INPUTS + ")");
  static final Option SEED = Arguments.valued("seed", "S", "pick other inputs (default 0)");
  static final Option NO_POISON = Arguments.flag("no-poison", "sample no poison arguments");
  static final Option FUNCTION = Arguments.valued("function", "NAME", "judge only this function");

  /** What became of a function, with its word in JSON. */
  enum Outcome {
    AGREES,
    PROVED,
    BOUNDED,
    DIFFERS,
    DOUBTFUL,
    UNJUDGED,
    UNDECIDED
  }

  /** One function's verdict, as a line and in parts. */
  record Row(String function, Outcome outcome, String detail, int judged, int tried, String line) {}

  private final int inputs;
  private final long seed;
  private final boolean triesPoison;
  private final List<String> functions;
  private final @Nullable Duration proofLimit;

  Checker(Arguments arguments) {
    inputs = (int) arguments.number(INPUTS, 1, Integer.MAX_VALUE, Refinement.DEFAULT_INPUTS);
    seed = arguments.number(SEED, 0, Long.MAX_VALUE, 0);
    triesPoison = !arguments.has(NO_POISON);
    functions =
        arguments.values(FUNCTION).stream()
            .map(name -> ByteStrings.fromText(name.replaceFirst("^@", "")))
            .toList();
    proofLimit = arguments.has(PROVE) ? Durations.of(arguments, TIMEOUT, DEFAULT_PROOF_TIME) : null;
    if (proofLimit != null) {
      requireSolver();
    } else if (arguments.has(TIMEOUT)) {
      throw new UsageException("--timeout is for --prove");
    }
    if (proofLimit != null && !triesPoison) {
      throw new UsageException("a proof is for all inputs; give --prove or --no-poison, not both");
    }
  }

  static void requireSolver() {
    try {
      Class.forName("com.microsoft.z3.Context", false, Checker.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new UsageException("--prove needs z3-turnkey.jar beside bitloom.jar");
    }
  }

  boolean proves() {
    return proofLimit != null;
  }

  List<Row> check(IrModule first, IrModule second) {
    Comparison comparison = new Comparison(first, second, inputs, seed, new Baselines());
    comparison.steerInputs();
    if (!triesPoison) {
      comparison.leaveOutPoison();
    }
    List<Comparison.Pair> pairs =
        comparison.pairs().stream()
            .filter(pair -> functions.isEmpty() || functions.contains(pair.first().name()))
            .toList();
    if (proofLimit == null) {
      return pairs.stream().map(comparison::judge).map(Checker::sampled).toList();
    }
    try (Proving proving = new Proving(proofLimit)) {
      return pairs.stream()
          .map(pair -> proving.prove(comparison, pair))
          .map(
              result ->
                  new Row(
                      result.function(),
                      Outcome.valueOf(result.outcome().name()),
                      result.detail(),
                      0,
                      0,
                      result.toString()))
          .toList();
    }
  }

  private static Row sampled(Judgement judgement) {
    Verdict verdict = judgement.verdict();
    return new Row(
        verdict.function(),
        Outcome.valueOf(verdict.outcome().name()),
        verdict.detail(),
        judgement.judged(),
        judgement.tried(),
        verdict.toString());
  }

  /** A step that fails if its result differs from its input. */
  Job guarding(Job job, UnaryOperator<Job> steps) {
    @Nullable IrModule[] original = {null};
    Job keeping =
        job.withTransform(
            (module, threads, notes) -> {
              original[0] = Bitloom.read(Bitloom.toBitcode(module));
              return module;
            });
    return steps
        .apply(keeping)
        .withTransform(
            (module, threads, notes) -> {
              for (Row row :
                  Bitloom.verify(module).isEmpty()
                      ? check(requireNonNull(original[0]), module)
                      : List.<Row>of()) {
                if (row.outcome == Outcome.DIFFERS) {
                  throw new IllegalStateException("the passes changed the program: " + row.line);
                } else if (row.outcome == Outcome.UNDECIDED
                    && module.function(row.function.substring(1)) != null) {
                  notes.accept(row.line);
                }
              }
              return module;
            });
  }
}
