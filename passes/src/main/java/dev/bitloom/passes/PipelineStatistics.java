package dev.bitloom.passes;

import java.util.Map;
import java.util.TreeMap;

/** What pipelines did, summed over any number of modules. Safe to share between threads. */
public final class PipelineStatistics {
  private final Map<String, Long> counts = new TreeMap<>();
  private final Map<String, Long> nanoseconds = new TreeMap<>();

  /** Starts with nothing counted. */
  public PipelineStatistics() {}

  /** How often each rule or fold fired, by name. */
  public synchronized Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }

  /** The time that each pass took, by name, summed over threads. */
  public synchronized Map<String, Long> nanoseconds() {
    return new TreeMap<>(nanoseconds);
  }

  /** Counts one firing of a rule. */
  public synchronized void count(String rule) {
    counts.merge(rule, 1L, Long::sum);
  }

  /** Adds to the time that a pass took. */
  public synchronized void addTime(String pass, long elapsedNanoseconds) {
    nanoseconds.merge(pass, elapsedNanoseconds, Long::sum);
  }
}
