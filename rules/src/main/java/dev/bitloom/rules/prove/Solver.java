package dev.bitloom.rules.prove;

import com.microsoft.z3.Context;
import com.microsoft.z3.Native;
import com.microsoft.z3.Version;
import java.math.BigInteger;

/** Z3, spoken to in SMT-LIB. For one thread at a time. */
final class Solver implements AutoCloseable {
  /** What the solver found. */
  enum Answer {
    SATISFIABLE,
    UNSATISFIABLE,
    GAVE_UP
  }

  /** How to attack a query. */
  enum Tactic {
    BITS(
        "(then simplify propagate-values solve-eqs (using-params simplify :som true :hoist_mul false) max-bv-sharing bit-blast sat)"),
    FLOATS(
        "(then simplify propagate-values fpa2bv simplify (if is-qfbv (then bit-blast sat) smt))"),
    QUANTIFIED("(then simplify fpa2bv simplify bv)"),
    REALS("default");

    private final String text;

    Tactic(String text) {
      this.text = text;
    }
  }

  private final Context context = new Context();
  private final ProofCache cache;

  Solver(ProofCache cache) {
    this.cache = cache;
    // No formula uses a result that SMT-LIB leaves open, so Z3 need not model it as unknown.
    run("(set-option :produce-models true)(set-option :rewriter.hi_fp_unspecified true)(push)");
  }

  /** The effort is in Z3's own units of work, so that no verdict depends on the machine. */
  Answer check(String commands, Tactic tactic, long effort) {
    String limit = "(set-option :rlimit " + effort + ")";
    String check = "(check-sat-using " + tactic.text + ")(set-option :rlimit 0)";
    String query = "(pop)(push)" + commands + limit + check;
    return cache.answer(Version.getString() + query, () -> answerTo(query));
  }

  private Answer answerTo(String query) {
    return switch (run(query)) {
      case "sat" -> Answer.SATISFIABLE;
      case "unsat" -> Answer.UNSATISFIABLE;
      default -> Answer.GAVE_UP;
    };
  }

  /** The value of a bit-vector or truth in the last satisfiable query. */
  BigInteger valueOf(String term) {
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
