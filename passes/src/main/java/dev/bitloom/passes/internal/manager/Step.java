package dev.bitloom.passes.internal.manager;

/**
 * A pass in a pipeline.
 *
 * @param text how it is written, with its parameters or the steps that it groups
 */
public record Step(String name, String text, Pass pass) {
  public Step(String name, Pass pass) {
    this(name, name, pass);
  }
}
