package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.convert.internal.backend.BackEnd;

/** What runnable code may use. */
record Abilities(
    boolean scalableVectors,
    boolean vectors,
    boolean wideIntegers,
    boolean floats,
    boolean exceptions,
    boolean memory,
    boolean orderedAtomics,
    boolean arbitraryDebugInfo) {
  static final Abilities ALL = new Abilities(true, true, true, true, true, true, true, true);

  /** What a triple's back end compiles for its plainest processor. */
  static Abilities of(String triple) {
    BackEnd backEnd = BackEnd.of(triple);
    boolean unwinds =
        backEnd == BackEnd.X86
            || backEnd == BackEnd.AARCH64
            || backEnd == BackEnd.ARM
            || backEnd == BackEnd.RISCV;
    // The generator's objects are all in one address space, and are copied by calls.
    boolean hasMemory = backEnd != BackEnd.AMDGCN && backEnd != BackEnd.BPF;
    boolean isBare = backEnd == BackEnd.BPF;
    boolean hasRuntime = unwinds || backEnd == BackEnd.WASM;
    return new Abilities(
        false,
        !isBare,
        hasRuntime,
        !isBare,
        unwinds && !triple.contains("windows"),
        hasMemory,
        backEnd != BackEnd.NVPTX,
        false);
  }
}
