package dev.bitloom.passes;

/** The pipelines of the optimization levels, a row for each step with the reason for its place. */
final class DefaultPipelines {
  private enum Level {
    O2(225, 325),
    OS(50, 50),
    OZ(5, 5);

    final String inliner;

    Level(int threshold, int hinted) {
      this.inliner = "inline<threshold=" + threshold + ";hint-threshold=" + hinted + ">";
    }
  }

  private DefaultPipelines() {}

  /** The text of {@code default<level>}. */
  static String named(String level) {
    return switch (level) {
      case "O0" -> "verify";
      case "O1" -> quick();
      case "O2", "O3" -> full(Level.O2);
      case "Os" -> full(Level.OS);
      case "Oz" -> full(Level.OZ);
      default ->
          throw new IllegalArgumentException(
              "the default pipelines are default<O1>, <O2>, <O3>, <Os> and <Oz>, not <"
                  + level
                  + ">");
    };
  }

  /** Nearly linear, and done with most of a front end's clutter. */
  private static String quick() {
    return rows(
        // So that the inliner sees true sizes.
        "sroa,early-cse,simplifycfg,instcombine<incremental>,simplifycfg",
        "inline<threshold=80;hint-threshold=200>",
        // Arguments have met their uses.
        "sroa,early-cse,sccp,simplifycfg,instcombine<incremental>,adce,simplifycfg",
        "globaldce");
  }

  private static String full(Level level) {
    return rows(
        // All that follows relies on what the C library's functions do.
        "inferattrs",
        // Values must be in registers before they can be followed between functions.
        "lower-expect,simplifycfg<no-hoist-common-insts>,sroa,early-cse",
        // Constants that come from callers, and globals that never change, shrink functions before
        // they are weighed.
        "ipsccp,globalopt,mem2reg,instcombine<incremental>,simplifycfg<no-hoist-common-insts>",
        // Each function is made as small as it gets before its callers look at it.
        "cgscc(devirt<2>(" + rows(level.inliner, simplification(level), "function-attrs") + "))",
        // What inlining left unused.
        "deadargelim,argpromotion,globalopt,elim-avail-extern,globaldce",
        finish(level),
        // Only now do equal functions and constants look equal.
        level == Level.O2 ? "globaldce,constmerge" : "mergefunc,globaldce,constmerge");
  }

  private static String simplification(Level level) {
    return rows(
        // Inlining has brought allocas and their users together.
        "sroa,early-cse<memssa>",
        // A callee's returns meet its caller's tests.
        "jump-threading,correlated-propagation,simplifycfg<no-hoist-common-insts>,instcombine<incremental>",
        // Recursion becomes loops in time for the loop passes.
        "tailcallelim,simplifycfg<no-hoist-common-insts>",
        // Hoisting first keeps the header small; after rotation the body is sure to run, so more
        // can follow.
        "loop(licm<no-allowspeculation>,"
            + rotation(level)
            + ",licm,"
            + (level == Level.O2 ? "simple-loop-unswitch<nontrivial>" : "simple-loop-unswitch")
            + ")",
        // Guards fold, and counters take the form that the next row knows.
        "simplifycfg<no-hoist-common-insts>,instcombine<incremental>",
        "loop(loop-idiom,indvars,loop-deletion,"
            + (level == Level.O2 ? "loop-unroll-full" : "loop-unroll-full<size>")
            + ")",
        // Unrolling has made indices constant. Regrouping comes after widening, which needs the
        // flags that it drops.
        "sroa,reassociate,gvn,sccp,instcombine<incremental>",
        // Loads that are gone leave phis that decide branches.
        "jump-threading,correlated-propagation,adce",
        // With the loads gone, fewer writes are needed, and more addresses are invariant.
        "memcpyopt,dse,loop(licm)",
        "simplifycfg<sink-common-insts>,instcombine<incremental>");
  }

  /** What would only mislead the inliner. */
  private static String finish(Level level) {
    return rows(
        "lower-constant-intrinsics,loop(" + rotation(level) + ",loop-deletion)",
        "simplifycfg<sink-common-insts;switch-to-lookup>",
        // The copies of a body share loads and addresses.
        level == Level.O2
            ? "loop(indvars,loop-unroll),sroa,early-cse<memssa>,instcombine<incremental>,loop(licm)"
            : "sroa,instcombine<incremental>",
        // Calls that were last only after all this.
        "tailcallelim,simplifycfg");
  }

  private static String rotation(Level level) {
    return level == Level.OZ ? "loop-rotate<no-header-duplication>" : "loop-rotate";
  }

  private static String rows(String... rows) {
    return String.join(",", rows);
  }
}
