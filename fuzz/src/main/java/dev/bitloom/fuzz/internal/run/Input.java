package dev.bitloom.fuzz.internal.run;

/**
 * All that decides a {@link World}.
 *
 * @param mayBePoison whether a lane of an argument may be
 */
record Input(long seed, boolean isTame, boolean mayBePoison, Overrides overrides) {
  Input with(Overrides others) {
    return new Input(seed, isTame, mayBePoison, others);
  }
}
