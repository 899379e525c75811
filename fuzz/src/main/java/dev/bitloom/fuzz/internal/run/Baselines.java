package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.IrFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Remembers the runs of one module's functions, for its comparisons with several rewritings. */
public final class Baselines {
  /** An original function's run on one input. */
  record Baseline(Run run, Trace trace) {}

  /** Runs hold copies of memory, so those of a large module are not all kept. */
  private static final int MOST_KEPT = 2_000;

  private record Key(int placement, IrFunction function, Input input) {}

  private final Map<List<GlobalPlaces.Place>, Integer> placements = new HashMap<>();
  private final Map<Key, Baseline> kept = new HashMap<>();

  /** A number for the places of the module's globals, on which each run depends. */
  int placement(List<GlobalPlaces.Place> places) {
    return placements.computeIfAbsent(places, unknown -> placements.size());
  }

  Baseline get(int placement, IrFunction function, Input input, Supplier<Baseline> otherwise) {
    Key key = new Key(placement, function, input);
    Baseline baseline = kept.get(key);
    if (baseline == null) {
      baseline = otherwise.get();
      if (kept.size() < MOST_KEPT) {
        kept.put(key, baseline);
      }
    }
    return baseline;
  }
}
