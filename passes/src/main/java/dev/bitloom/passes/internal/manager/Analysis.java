package dev.bitloom.passes.internal.manager;

/** What a {@link FunctionContext} computes on first need, and keeps while passes preserve it. */
public enum Analysis {
  DOMINATORS,
  POST_DOMINATORS,
  LOOPS,
  ALIASES,
  MEMORY_SSA
}
