package dev.bitloom.prove.internal.function;

import java.util.List;
import java.util.function.Supplier;

/**
 * A value as its uses see it. One that depends on undef is computed anew for each, since each may
 * see another.
 */
record Held(Supplier<List<Lane>> uses, boolean varies) {
  static Held fixed(List<Lane> lanes) {
    return new Held(() -> lanes, false);
  }

  static Held computed(boolean varies, Supplier<List<Lane>> computation) {
    return varies ? new Held(computation, true) : fixed(computation.get());
  }

  List<Lane> use() {
    return uses.get();
  }
}
