package dev.bitloom.passes.internal.manager;

import java.util.Map;
import java.util.TreeMap;

/** The sums behind {@link dev.bitloom.passes.PipelineStatistics}. */
public final class Counters {
  private final Map<String, Long> counts = new TreeMap<>();
  private final Map<String, Long> nanoseconds = new TreeMap<>();

  public synchronized Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }

  public synchronized Map<String, Long> nanoseconds() {
    return new TreeMap<>(nanoseconds);
  }

  /** Counts one firing of a rule. */
  public synchronized void count(String rule) {
    counts.merge(rule, 1L, Long::sum);
  }

  /** Adds to the time that a pass took. */
  synchronized void addTime(String pass, long elapsedNanoseconds) {
    nanoseconds.merge(pass, elapsedNanoseconds, Long::sum);
  }
}
