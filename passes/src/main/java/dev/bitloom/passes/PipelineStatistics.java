package dev.bitloom.passes;

import dev.bitloom.passes.internal.manager.Counters;
import java.util.Map;
import java.util.Set;

/** What pipelines did, summed over any number of modules. Safe to share between threads. */
public final class PipelineStatistics {
  final Counters counters = new Counters();

  /** Starts with nothing counted. */
  public PipelineStatistics() {}

  /** How often each rule or fold fired, by name. */
  public Map<String, Long> counts() {
    return counters.counts();
  }

  /** Those of the names in {@link #counts} that are proved rules, and not folds in Java. */
  public Set<String> proved() {
    return counters.proved();
  }

  /** The time that each pass took, by name, summed over threads. */
  public Map<String, Long> nanoseconds() {
    return counters.nanoseconds();
  }
}
