package dev.bitloom.passes.internal.manager;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The sums behind {@link dev.bitloom.passes.PipelineStatistics}. */
public final class Counters {
  private final Map<String, Long> counts = new TreeMap<>();
  private final Map<String, Long> nanoseconds = new TreeMap<>();

  private final Set<String> proved = new TreeSet<>();

  public synchronized Set<String> proved() {
    return new TreeSet<>(proved);
  }

  public synchronized Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }

  public synchronized Map<String, Long> nanoseconds() {
    return new TreeMap<>(nanoseconds);
  }

  /** Counts one firing of a rule. */
  public synchronized void count(String rule, boolean isProved) {
    if (isProved) {
      proved.add(rule);
    }
    counts.merge(rule, 1L, Long::sum);
  }

  /** Adds to the time that a pass took. */
  synchronized void addTime(String pass, long elapsedNanoseconds) {
    nanoseconds.merge(pass, elapsedNanoseconds, Long::sum);
  }
}
