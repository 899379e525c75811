package dev.bitloom.passes.internal.manager;

/** A transformation. It keeps no state between runs, since threads and modules share it. */
public sealed interface Pass permits ModulePass, ComponentPass, FunctionPass, LoopPass {}
