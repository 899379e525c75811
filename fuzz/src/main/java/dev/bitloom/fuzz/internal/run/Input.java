package dev.bitloom.fuzz.internal.run;

/**
 * All that decides a {@link World}.
 *
 * @param mayBePoison whether a lane of an argument may be
 * @param isSteered whether it is one comparison's own, and may be changed to reach more code
 */
record Input(
    long seed, boolean isTame, boolean mayBePoison, boolean isSteered, Overrides overrides) {
  Input with(Overrides others) {
    return new Input(seed, isTame, mayBePoison, isSteered, others);
  }
}
