package dev.bitloom.passes;

import dev.bitloom.ir.internal.Suggestions;
import dev.bitloom.passes.internal.global.ForceAttributes;
import dev.bitloom.passes.internal.manager.Counters;
import dev.bitloom.passes.internal.manager.Settings;
import dev.bitloom.passes.remark.Remark;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to run a pipeline. Immutable: each {@code with} method gives a changed copy. */
public final class PipelineOptions {
  /** One thread, every rule, and no checking or logging. */
  public static final PipelineOptions DEFAULT = new PipelineOptions();

  private int threads = 1;
  private boolean verifyEach;
  private boolean trace;
  private Set<String> printAfter = Set.of();
  private Set<String> disabledRules = Set.of();
  private long rewriteLimit = Long.MAX_VALUE;
  private @Nullable Consumer<String> log;
  private @Nullable PipelineStatistics statistics;

  private @Nullable Consumer<Remark> remarks;
  private Set<String> publicNames = Set.of();
  private List<String> forcedAttributes = List.of();

  private PipelineOptions() {}

  private PipelineOptions copy() {
    PipelineOptions copy = new PipelineOptions();
    copy.threads = threads;
    copy.verifyEach = verifyEach;
    copy.trace = trace;
    copy.printAfter = printAfter;
    copy.disabledRules = disabledRules;
    copy.rewriteLimit = rewriteLimit;
    copy.log = log;
    copy.statistics = statistics;
    copy.remarks = remarks;
    copy.publicNames = publicNames;
    copy.forcedAttributes = forcedAttributes;
    return copy;
  }

  /** Works on this many of a module's functions at once. The result does not depend on it. */
  public PipelineOptions withThreads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("the number of threads must be at least 1, not " + count);
    }
    PipelineOptions copy = copy();
    copy.threads = count;
    return copy;
  }

  /** Verifies the module after each pass. */
  public PipelineOptions withVerifyEach(boolean on) {
    PipelineOptions copy = copy();
    copy.verifyEach = on;
    return copy;
  }

  /** Logs each rewrite of InstCombine with its rule's name, file and line. */
  public PipelineOptions withTrace(boolean on) {
    PipelineOptions copy = copy();
    copy.trace = on;
    return copy;
  }

  /**
   * Logs the module after each of these passes.
   *
   * @throws IllegalArgumentException if a name is not a pass
   */
  public PipelineOptions withPrintAfter(Set<String> passes) {
    for (String name : passes) {
      if (KnownPass.find(name) == null && !CustomPasses.byName().containsKey(name)) {
        throw KnownPass.unknown(name);
      }
    }
    PipelineOptions copy = copy();
    copy.printAfter = Set.copyOf(passes);
    return copy;
  }

  /**
   * Never applies these rules.
   *
   * @throws IllegalArgumentException if a name is not among {@link Pipeline#rules}
   */
  public PipelineOptions withDisabledRules(Set<String> rules) {
    for (String rule : rules) {
      if (!Pipeline.rules().containsKey(rule)) {
        throw new IllegalArgumentException(
            "there is no rule '"
                + rule
                + "'"
                + Suggestions.didYouMean(rule, Pipeline.rules().keySet()));
      }
    }
    PipelineOptions copy = copy();
    copy.disabledRules = Set.copyOf(rules);
    return copy;
  }

  /** Applies only the first so many rules in each module, to bisect for a bad one. */
  public PipelineOptions withRewriteLimit(long limit) {
    PipelineOptions copy = copy();
    copy.rewriteLimit = limit;
    return copy;
  }

  /** Sends traces and printed modules here, each as one text without a final newline. */
  public PipelineOptions withLog(Consumer<String> sink) {
    PipelineOptions copy = copy();
    copy.log = sink;
    return copy;
  }

  /** Adds counts and times to these statistics. */
  public PipelineOptions withStatistics(PipelineStatistics sums) {
    PipelineOptions copy = copy();
    copy.statistics = sums;
    return copy;
  }

  /**
   * Sends here what was inlined, hoisted and unrolled, and why not, in an order that threads do not
   * change.
   */
  public PipelineOptions withRemarks(Consumer<Remark> listener) {
    PipelineOptions copy = copy();
    copy.remarks = listener;
    return copy;
  }

  /**
   * Names the globals that {@code internalize} leaves visible. In a name, {@code *} and {@code ?}
   * are wildcards.
   */
  public PipelineOptions withPublicNames(Set<String> names) {
    PipelineOptions copy = copy();
    copy.publicNames = Set.copyOf(names);
    return copy;
  }

  /**
   * Tells {@code forceattrs} what to do. Each change is {@code +} or {@code -}, perhaps a
   * function's name and a colon, and an attribute: {@code -optnone}, {@code +main:noinline}.
   *
   * @throws IllegalArgumentException if one names no attribute of functions
   */
  public PipelineOptions withForcedAttributes(List<String> changes) {
    changes.forEach(ForceAttributes::kindIn);
    PipelineOptions copy = copy();
    copy.forcedAttributes = List.copyOf(changes);
    return copy;
  }

  /** What {@link #withStatistics} was given, else null. */
  public @Nullable PipelineStatistics statistics() {
    return statistics;
  }

  Settings settings() {
    Counters counters = statistics == null ? null : statistics.counters;
    return new Settings(
        threads,
        verifyEach,
        trace,
        printAfter,
        disabledRules,
        rewriteLimit,
        log,
        counters,
        remarks,
        publicNames,
        forcedAttributes);
  }
}
