package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.or;

import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.rules.Verdict.Status;
import dev.bitloom.prove.internal.smt.ProofCache;
import dev.bitloom.prove.internal.smt.Solver;
import dev.bitloom.prove.internal.smt.Solver.Answer;
import dev.bitloom.prove.internal.smt.Solver.Tactic;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.TypeVariable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a rule's result refines its pattern: no new undefined behaviour, no new poison, the
 * same value, and all that even if the uses of an undef input see different values. A rule works
 * lane by lane, so one lane is proved. For one thread at a time.
 */
public final class Prover implements AutoCloseable {
  /** Roughly a minute of solving. */
  public static final long DEFAULT_EFFORT = 150_000_000;

  private static final List<Integer> WIDE = List.of(16, 32, 64);
  private static final List<Scalar> REAL_FORMATS =
      List.of(Scalar.HALF, Scalar.FLOAT, Scalar.DOUBLE);
  private static final int MOST_SOURCE_RUNS = 1024;

  /** Widths that are no power of two, and those at which counts and shifts need more bits. */
  private static final List<Integer> UNUSUAL = List.of(5, 7, 16, 64);

  /**
   * What the search at each of those may take. Products and quotients of wide numbers need far
   * more.
   */
  private static final long SEARCH_EFFORT = 600_000;

  private static final Set<Operation> COUNTING =
      EnumSet.of(
          Operation.CTPOP,
          Operation.CTLZ,
          Operation.CTTZ,
          Operation.FSHL,
          Operation.FSHR,
          Operation.BSWAP,
          Operation.BITREVERSE);

  private final Solver solver;
  private final long effort;

  /** A prover that gives up on a query after this much work, in Z3's resource units. */
  public Prover(long effort) {
    this(effort, ProofCache.inMemory());
  }

  public Prover(long effort, ProofCache cache) {
    this.effort = effort;
    this.solver = new Solver(cache);
  }

  /** Proves a rule at small widths, and at larger ones if it has no instance among those. */
  public Verdict prove(Rule rule) {
    List<Types> types = new ArrayList<>(small(rule));
    Types witness = firstApplicable(rule, types);
    if (witness == null || hasLargeNumber(rule)) {
      List<Types> larger = new ArrayList<>(larger(rule, List.of(16, 32)));
      if (witness == null && firstApplicable(rule, larger) == null) {
        larger = larger(rule, WIDE);
      }
      types.addAll(larger);
      witness = witness == null ? firstApplicable(rule, larger) : witness;
    }
    if (witness == null) {
      return new Verdict(Status.UNPROVED, "its guards never hold, or its pattern is always poison");
    }
    if (Reals.applies(rule)) {
      return proveOverReals(rule);
    }
    Verdict verdict = proveAt(rule, types);
    Verdict failure = verdict.holds() ? refute(rule, witness, true) : verdict;
    failure = failure == null && dependsOnWidth(rule) ? searchUnusualWidths(rule) : failure;
    return failure == null ? verdict : failure;
  }

  /** Whether a rule counts bits, or has a number that means more at one width than at another. */
  private static boolean dependsOnWidth(Rule rule) {
    return rule.terms().stream()
        .anyMatch(
            term ->
                term.is(Term.Kind.INSTRUCTION)
                    ? COUNTING.contains(term.operation())
                    : term.is(Term.Kind.LITERAL)
                        ? Math.abs(term.operand(0).decimal()) > 1
                        : term.sort() == Term.Sort.NUMBER
                            && !term.is(Term.Kind.ELEMENT)
                            && !(term.is(Term.Kind.NUMBER) && Math.abs(term.decimal()) <= 1));
  }

  /** A counterexample at one of those widths; null if none is found with modest effort. */
  private @Nullable Verdict searchUnusualWidths(Rule rule) {
    long integers = Types.open(rule).stream().filter(type -> !type.isFloat()).count();
    List<Integer> widths = integers <= 2 ? UNUSUAL : List.of(5, 7, 64);
    for (Types types :
        integers == 0
            ? List.<Types>of()
            : Types.all(rule, widths, formats(rule, Scalar.HALF, Scalar.FLOAT, Scalar.DOUBLE))) {
      Verdict failure = refute(rule, types, false, SEARCH_EFFORT, encoding -> {});
      if (failure != null && failure.status() == Status.REFUTED) {
        return failure;
      }
    }
    return null;
  }

  /** Proves a rule with its widest integer at 16, 32 and 64 bits, and with floats at half. */
  public Verdict proveWide(Rule rule) {
    if (Reals.applies(rule)) {
      return proveOverReals(rule);
    }
    List<Integer> widths = Types.open(rule).size() == 1 ? WIDE : List.of(8, 16, 32, 64);
    return proveAt(
        rule, Types.all(rule, widths, formats(rule, Scalar.HALF, Scalar.FLOAT8, Scalar.FLOAT11)));
  }

  /** A function {@code @source}, as IR text, whose returned value the rule should rewrite. */
  public Optional<String> example(Rule rule, Random random) {
    for (Types types : Types.all(rule, List.of(8, 16, 32, 64, 1, 4), REAL_FORMATS)) {
      // The text has no data layout, and so the default pointers.
      if (rule.hasPointers() && types.indexBits() != Long.SIZE) {
        continue;
      }
      // Left alone, the solver makes every constant 0, which would exercise little.
      for (int hintPercent = 100; hintPercent >= 0; hintPercent -= 25) {
        Encoding encoding = new Encoding(rule, types);
        Example example = new Example(encoding);
        if (check(encoding, and(example.demands(), example.hints(random, hintPercent)))
            == Answer.SATISFIABLE) {
          return Optional.of(example.text(solver));
        }
      }
    }
    return Optional.empty();
  }

  private static List<Types> small(Rule rule) {
    long integers = Types.open(rule).stream().filter(type -> !type.isFloat()).count();
    // Four bits come first because they make the most readable counterexamples.
    int widest = Math.min(8, rule.heading().proofLimit());
    List<Integer> widths = integers <= 1 ? List.of(4, 1, 2, 3, widest) : List.of(4, 1, 3, widest);
    return withinLimit(
        rule,
        Types.all(rule, widths, formats(rule, smallestFormat(rule), Scalar.HALF, Scalar.FLOAT11)));
  }

  private static Scalar smallestFormat(Rule rule) {
    boolean fused =
        rule.terms().stream().anyMatch(t -> t.is(Operation.FMA) || t.is(Operation.FMULADD));
    return fused ? Scalar.FLOAT6 : Scalar.FLOAT8;
  }

  private static List<Types> larger(Rule rule, List<Integer> wide) {
    List<Integer> widths = new ArrayList<>(List.of(8));
    widths.addAll(wide);
    List<String> done = small(rule).stream().map(Types::toString).toList();
    List<Types> all =
        Types.all(rule, widths, formats(rule, Scalar.HALF, Scalar.FLOAT, Scalar.DOUBLE));
    return withinLimit(
        rule, all.stream().filter(types -> !done.contains(types.toString())).toList());
  }

  private static List<Types> withinLimit(Rule rule, List<Types> types) {
    return types.stream().filter(t -> t.widestInteger() <= rule.heading().proofLimit()).toList();
  }

  /** As many formats as the rule has float types. */
  private static List<Scalar> formats(Rule rule, Scalar... formats) {
    long count = Types.open(rule).stream().filter(TypeVariable::isFloat).count();
    return List.of(formats).subList(0, (int) Math.min(count, formats.length));
  }

  /** A number such as 255 can be all ones at every small width that holds it. */
  private static boolean hasLargeNumber(Rule rule) {
    return rule.matched().stream()
        .anyMatch(
            term ->
                term.is(Term.Kind.LITERAL)
                    && !rule.typing().type(term).isFloat()
                    && Math.abs(term.operand(0).decimal()) > 4);
  }

  private @Nullable Types firstApplicable(Rule rule, List<Types> candidates) {
    for (Types types : candidates) {
      Encoding encoding = new Encoding(rule, types);
      encoding.assumeGuards(1);
      if (check(encoding, Example.isWorthRewriting(encoding)) == Answer.SATISFIABLE) {
        return types;
      }
    }
    return null;
  }

  private Verdict proveAt(Rule rule, List<Types> all) {
    for (Types types : all) {
      Verdict failure = refute(rule, types, false);
      if (failure != null) {
        return failure;
      }
    }
    return new Verdict(Status.PROVED, String.join(" ", all.stream().map(Types::toString).toList()));
  }

  /** Looks for a counterexample. Returns null if there is none. */
  private @Nullable Verdict refute(Rule rule, Types types, boolean undefInputs) {
    return refute(rule, types, undefInputs, effort, encoding -> {});
  }

  private @Nullable Verdict refute(
      Rule rule, Types types, boolean undefInputs, long limit, Consumer<Encoding> narrowing) {
    Encoding encoding = new Encoding(rule, types);
    narrowing.accept(encoding);
    Map<Term, Integer> uses = new LinkedHashMap<>();
    Run target =
        new Run(
            encoding,
            x -> encoding.variable(x, uses.merge(x, 1, Integer::sum) - 1),
            undefInputs,
            null);
    Meaning after = target.value(rule.result());
    int copies = uses.values().stream().max(Integer::compare).orElse(1);
    if (undefInputs && copies == 1) {
      return null;
    }
    encoding.assumeGuards(copies);
    Choices choices = new Choices();
    Function<Term, Meaning> anyCopy =
        x -> encoding.variable(x, choices.next(uses.getOrDefault(x, 1)));
    List<String> failures = new ArrayList<>();
    do {
      Run source = new Run(encoding, anyCopy, undefInputs, choices);
      String refines = encoding.refines(source.value(rule.pattern()), after);
      failures.add(
          encoding.formula.share(and(not(source.traps()), or(target.traps(), not(refines)))));
    } while (choices.advance() && failures.size() < MOST_SOURCE_RUNS);
    return switch (check(encoding, and(failures), limit)) {
      case UNSATISFIABLE -> null;
      case GAVE_UP -> new Verdict(Status.UNPROVED, "the solver gave up at " + types);
      case SATISFIABLE ->
          new Verdict(
              Status.REFUTED,
              new Counterexample(encoding, solver)
                  .describe(target.traps(), after, undefInputs ? uses : Map.of()));
    };
  }

  /** What the reals cannot show: that no flag comes from nowhere, and what happens to zeros. */
  private Verdict proveBeyondReals(Rule rule) {
    Types types =
        Types.all(rule, List.of(8), formats(rule, Scalar.FLOAT8, Scalar.HALF, Scalar.FLOAT11))
            .get(0);
    for (Term made : rule.made()) {
      for (Flag flag : made.flags().keySet()) {
        Encoding encoding = new Encoding(rule, types);
        String unlicensed =
            and(encoding.flag(made, flag), not(encoding.flag(rule.pattern(), flag)));
        encoding.assumeGuards(1);
        if (flag.isFastMath() && check(encoding, unlicensed) != Answer.UNSATISFIABLE) {
          return new Verdict(
              Status.REFUTED, "the result may have " + flag.keyword() + " where the root has not");
        }
      }
    }
    Verdict failure = refute(rule, types, false, effort, Reals::assumeNoRounding);
    return failure == null ? new Verdict(Status.PROVED_OVER_REALS, "reals") : failure;
  }

  private Verdict proveOverReals(Rule rule) {
    return switch (solver.check(new Reals(rule).refutation(), Tactic.REALS, effort)) {
      case UNSATISFIABLE -> proveBeyondReals(rule);
      case SATISFIABLE -> new Verdict(Status.REFUTED, "it is not an identity of real numbers");
      case GAVE_UP -> new Verdict(Status.UNPROVED, "the solver gave up over the reals");
    };
  }

  private Answer check(Encoding encoding, String goal) {
    return check(encoding, goal, effort);
  }

  private Answer check(Encoding encoding, String goal, long limit) {
    boolean floats = Types.open(encoding.rule).stream().anyMatch(TypeVariable::isFloat);
    Tactic tactic =
        encoding.formula.isQuantified() ? Tactic.QUANTIFIED : floats ? Tactic.FLOATS : Tactic.BITS;
    return solver.check(encoding.formula.asserting(goal), tactic, limit);
  }

  @Override
  public void close() {
    solver.close();
  }
}
