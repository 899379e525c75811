package dev.bitloom.fuzz;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fuzz.internal.generate.CoveringModule;
import dev.bitloom.fuzz.internal.generate.Dice;
import dev.bitloom.fuzz.internal.generate.RunnableModule;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;

/**
 * Makes valid modules from seeds. Within one version of bitloom, the same arguments give the same
 * module.
 */
public enum ModuleGenerator {
  /**
   * Any type, instruction, flag, constant, attribute and debug node of the release, with a leaning
   * towards what breaks readers and writers. The code is not meant to run.
   */
  COVERING,
  /**
   * Small functions that end and are mostly defined, for testing passes with {@link Refinement}.
   */
  RUNNABLE;

  /** A size that gives a few functions and a page or two of text. */
  public static final int DEFAULT_SIZE = 40;

  /**
   * Makes a module.
   *
   * @param size about how many statements it has, each of one or a few instructions
   */
  public IrModule generate(Release release, long seed, int size) {
    return fill(new IrModule(release), seed, size);
  }

  /**
   * Makes a runnable module for a target, without what its back end lacks.
   *
   * @throws IllegalArgumentException if {@link Bitloom#dataLayout} does not know the triple
   */
  public static IrModule generateFor(String triple, Release release, long seed, int size) {
    IrModule module = new IrModule(release);
    module.setTargetTriple(triple);
    module.setDataLayout(Bitloom.dataLayout(triple, release));
    return RUNNABLE.fill(module, seed, size);
  }

  private IrModule fill(IrModule module, long seed, int size) {
    if (size < 1) {
      throw new IllegalArgumentException("the size must be at least 1");
    }
    if (this == COVERING) {
      CoveringModule.fill(module, new Dice(seed), size);
    } else {
      RunnableModule.fill(module, new Dice(seed), size);
    }
    return module;
  }
}
