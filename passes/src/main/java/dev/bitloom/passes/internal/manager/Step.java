package dev.bitloom.passes.internal.manager;

/** A pass in a pipeline, under the name that it was asked for by. */
public record Step(String name, Pass pass) {}
