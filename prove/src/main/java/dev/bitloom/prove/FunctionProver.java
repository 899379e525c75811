package dev.bitloom.prove;

import com.google.common.collect.Comparators;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.prove.internal.function.Query;
import dev.bitloom.prove.internal.function.Undecidable;
import dev.bitloom.prove.internal.smt.ProofCache;
import dev.bitloom.prove.internal.smt.Solver;
import dev.bitloom.prove.internal.smt.Solver.Answer;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Proves that a function refines another, with Z3. For one thread at a time. */
public final class FunctionProver implements AutoCloseable {
  /** How often a run may go round its loops, in all. */
  public static final int ITERATIONS = 4;

  private static final int VSCALE = 2;

  /** A method that may be the wrong one gets one part in this many of the time. */
  private static final int ATTEMPTS = 5;

  /** Z3 keeps some of every query. */
  private static final int PAIRS_FOR_EACH_SOLVER = 100;

  private final Duration limit;
  private Solver solver = new Solver(ProofCache.inMemory());
  private int pairs;
  private long start;

  /** A prover that gives up on a pair of functions after this time. */
  public FunctionProver(Duration limit) {
    this.limit = limit;
  }

  /**
   * Tries to prove that {@code second} refines {@code first}. Both are valid definitions.
   *
   * @param confirms says whether the two really differ on an input, which ends the search
   */
  public Proof prove(
      IrFunction first, IrFunction second, java.util.function.Predicate<Witness> confirms) {
    if (++pairs % PAIRS_FOR_EACH_SOLVER == 0) {
      solver.close();
      solver = new Solver(ProofCache.inMemory());
    }
    start = System.nanoTime();
    Proof proof = compare(first, second, confirms);
    boolean agrees =
        proof.outcome() == Proof.Outcome.PROVED || proof.outcome() == Proof.Outcome.BOUNDED;
    String gap = agrees ? Query.gap(first, second) : null;
    return gap == null ? proof : new Proof(Proof.Outcome.UNDECIDED, gap, null);
  }

  private Proof compare(
      IrFunction first, IrFunction second, java.util.function.Predicate<Witness> confirms) {
    try {
      Function<Query.Precision, Query> queries =
          precision -> new Query(first, second, ITERATIONS, VSCALE, precision);
      Query rough = queries.apply(Query.Precision.ABSTRACT);
      if (rough.hasAbstracted() && isSoonRefuted(rough)) {
        return proved(rough);
      }
      if (rough.hasOtherGuesses()) {
        Query other = queries.apply(Query.Precision.ABSTRACT_FROM_RESULT);
        if (isSoonRefuted(other)) {
          return proved(other);
        }
      }
      return decide(
          rough,
          rough.hasAbstracted() ? queries.apply(Query.Precision.GUESSED) : rough,
          () -> queries.apply(Query.Precision.EXACT),
          confirms);
    } catch (Undecidable obstacle) {
      return new Proof(Proof.Outcome.UNDECIDED, String.valueOf(obstacle.getMessage()), null);
    }
  }

  /** It is much cheaper to guess the first function's choices from the second's than to try all. */
  private Proof decide(
      Query rough,
      Query guessed,
      Supplier<Query> exact,
      java.util.function.Predicate<Witness> confirms) {
    Query query = guessed;
    Answer answer = solver.check(query.difference(), Solver.Tactic.FUNCTION, attempt());
    answer = answer == Answer.GAVE_UP ? byCases(rough, guessed) : answer;
    Witness input = answer == Answer.SATISFIABLE ? query.witness(solver) : null;
    if (input != null && confirms.test(input)) {
      return new Proof(Proof.Outcome.SUSPECT, "", input);
    }
    if (input != null && query.hasGuessed()) {
      query = exact.get();
      answer = check(query.difference(), Solver.Tactic.QUANTIFIED_FUNCTION);
      input = answer == Answer.SATISFIABLE ? query.witness(solver) : null;
      if (input != null && confirms.test(input)) {
        return new Proof(Proof.Outcome.SUSPECT, "", input);
      }
    }
    return switch (answer) {
      case UNSATISFIABLE -> proved(guessed);
      case SATISFIABLE -> new Proof(Proof.Outcome.UNDECIDED, query.doubt(), input);
      case GAVE_UP -> new Proof(Proof.Outcome.UNDECIDED, "the solver ran out of time", null);
    };
  }

  /** Takes the cases one at a time, each by the first method that settles it. */
  private Answer byCases(Query rough, Query guessed) {
    // The first function must make the same choices in every case, and two queries guess apart.
    boolean triesRough =
        rough.hasAbstracted() && !guessed.hasGuessed() && rough.caseCount() == guessed.caseCount();
    boolean triesNumbers = true;
    for (int i = 0; i < guessed.caseCount(); i++) {
      String part = guessed.difference(i);
      String roughPart = triesRough ? rough.difference(i) : part;
      if (part == null || roughPart == null || (triesRough && isSoonRefuted(roughPart))) {
        continue;
      } else if (left().isNegative()) {
        return Answer.GAVE_UP;
      } else if (triesNumbers && solver.refutesInWholeNumbers(part, attempt())) {
        continue;
      }
      // The effects come first, and say little of how the lanes will go.
      triesNumbers &= i == 0;
      Answer answer = check(part, Solver.Tactic.FUNCTION);
      if (answer != Answer.UNSATISFIABLE) {
        return answer;
      }
    }
    return Answer.UNSATISFIABLE;
  }

  private boolean isSoonRefuted(Query query) {
    return query.caseCount() <= 2
        ? isSoonRefuted(query.difference())
        : IntStream.range(0, query.caseCount())
            .mapToObj(query::difference)
            .allMatch(part -> part == null || isSoonRefuted(part));
  }

  private boolean isSoonRefuted(String commands) {
    return solver.check(commands, Solver.Tactic.FUNCTION, attempt()) == Answer.UNSATISFIABLE;
  }

  /** The time for a method that is not the last. */
  private Duration attempt() {
    return Comparators.min(limit.dividedBy(ATTEMPTS), left());
  }

  private Duration left() {
    return limit.minusNanos(System.nanoTime() - start);
  }

  private Proof proved(Query query) {
    if (query.hasLoops()
        && check(query.overrun(), Solver.Tactic.FUNCTION) != Answer.UNSATISFIABLE) {
      return check(query.completion(), Solver.Tactic.FUNCTION) == Answer.SATISFIABLE
          ? new Proof(Proof.Outcome.BOUNDED, query.bound(), null)
          : new Proof(
              Proof.Outcome.UNDECIDED, "no run is known to keep within " + query.bound(), null);
    }
    return query.isScalable()
        ? new Proof(Proof.Outcome.BOUNDED, "vscale " + query.vscale(), null)
        : new Proof(Proof.Outcome.PROVED, "", null);
  }

  private Answer check(String commands, Solver.Tactic tactic) {
    return solver.check(commands, tactic, left());
  }

  @Override
  public void close() {
    solver.close();
  }
}
