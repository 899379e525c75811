package dev.bitloom.prove.internal.smt;

import com.microsoft.z3.Context;
import com.microsoft.z3.Native;
import com.microsoft.z3.Version;
import java.math.BigInteger;
import java.time.Duration;

/** Z3, spoken to in SMT-LIB. For one thread at a time. */
public final class Solver implements AutoCloseable {
  /** What the solver found. */
  public enum Answer {
    SATISFIABLE,
    UNSATISFIABLE,
    GAVE_UP
  }

  /** How to attack a query. */
  public enum Tactic {
    BITS(
        "(then simplify propagate-values solve-eqs (using-params simplify :som true :hoist_mul false) max-bv-sharing bit-blast sat)"),
    FLOATS(
        "(then simplify propagate-values fpa2bv simplify (if is-qfbv (then bit-blast sat) smt))"),
    QUANTIFIED("(then simplify fpa2bv simplify bv)"),
    REALS("default"),
    FUNCTION(
        "(then simplify propagate-values solve-eqs elim-uncnstr simplify fpa2bv simplify (if is-qfbv (then (using-params simplify :som true :hoist_mul false) max-bv-sharing bit-blast sat) smt))"),
    WHOLE_NUMBERS("(then simplify propagate-values solve-eqs smt)"),
    QUANTIFIED_FUNCTION("(then simplify qe-light fpa2bv simplify smt)");

    private final String text;

    Tactic(String text) {
      this.text = text;
    }
  }

  private final Context context = new Context();
  private final ProofCache cache;

  public Solver(ProofCache cache) {
    this.cache = cache;
    // No formula uses a result that SMT-LIB leaves open, so Z3 need not model it as unknown.
    run("(set-option :produce-models true)(set-option :rewriter.hi_fp_unspecified true)(push)");
  }

  /** The effort is in Z3's own units of work, so that no verdict depends on the machine. */
  public Answer check(String commands, Tactic tactic, long effort) {
    String limit = "(set-option :rlimit " + effort + ")";
    String check = "(check-sat-using " + tactic.text + ")(set-option :rlimit 0)";
    String query = "(pop)(push)" + commands + limit + check;
    return cache.answer(Version.getString() + query, () -> answerTo(query));
  }

  /** The same under a limit on time. */
  public Answer check(String commands, Tactic tactic, Duration limit) {
    long milliseconds = Math.max(1, Math.min(limit.toMillis(), Integer.MAX_VALUE));
    return answerTo(
        "(pop)(push)"
            + commands
            + "(check-sat-using (try-for "
            + tactic.text
            + " "
            + milliseconds
            + "))");
  }

  /** Whether reasoning on whole numbers shows, within the limit, that there is no solution. */
  public boolean refutesInWholeNumbers(String commands, Duration limit) {
    String restated =
        WholeNumbers.restate(context.parseSMTLIB2String(commands, null, null, null, null));
    return restated != null && check(restated, Tactic.WHOLE_NUMBERS, limit) == Answer.UNSATISFIABLE;
  }

  private Answer answerTo(String query) {
    return switch (run(query)) {
      case "sat" -> Answer.SATISFIABLE;
      case "unsat" -> Answer.UNSATISFIABLE;
      default -> Answer.GAVE_UP;
    };
  }

  /** The value of a bit-vector or truth in the last satisfiable query. */
  public BigInteger valueOf(String term) {
    String value = run("(eval " + term + " :completion true)");
    if (value.startsWith("#")) {
      return new BigInteger(value.substring(2), value.charAt(1) == 'x' ? 16 : 2);
    }
    return value.equals(Smt.TRUE) ? BigInteger.ONE : BigInteger.ZERO;
  }

  private String run(String commands) {
    return Native.evalSmtlib2String(context.nCtx(), commands).strip();
  }

  @Override
  public void close() {
    context.close();
  }
}
