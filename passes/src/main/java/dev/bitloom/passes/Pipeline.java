package dev.bitloom.passes;

import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.internal.instcombine.InstCombine;
import dev.bitloom.passes.internal.manager.Group;
import dev.bitloom.passes.internal.manager.PassManager;
import dev.bitloom.passes.internal.manager.Step;
import dev.bitloom.verify.internal.Verifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A sequence of passes. It is immutable, and can run on many modules at once. */
public final class Pipeline {
  private final List<Step> steps;

  private Pipeline(List<Step> steps) {
    this.steps = steps;
  }

  /**
   * The pipeline that {@code opt -passes=} would take the text for, such as {@code
   * sroa,instcombine}. A name that is not built in is looked for among the {@link CustomPass}es.
   *
   * @throws IllegalArgumentException with a message for the user, if it is malformed or names a
   *     pass that bitloom lacks
   */
  public static Pipeline parse(String text) {
    return parse(text, List.of());
  }

  /** The same, where these passes are known too, and come before those that are services. */
  public static Pipeline parse(String text, List<? extends CustomPass> passes) {
    return new Pipeline(PipelineParser.parse(text, passes));
  }

  static Pipeline of(CustomPass pass) {
    return new Pipeline(List.of(new Step(pass.name(), new CheckedPass(pass))));
  }

  /** The default pipeline, {@code -O1}. */
  public static Pipeline standard() {
    return parse("default<O1>");
  }

  /** What each pass does, by name, custom ones included. */
  public static Map<String, String> passes() {
    Map<String, String> passes = new TreeMap<>();
    for (CustomPass pass : CustomPasses.byName().values()) {
      passes.put(pass.name(), pass.description());
    }
    for (KnownPass pass : KnownPass.values()) {
      passes.put(pass.passName, pass.description);
    }
    return passes;
  }

  /** Where each of InstCombine's rules and folds is written, by name. */
  public static Map<String, String> rules() {
    return InstCombine.rules();
  }

  /** Whether this has no pass but {@code verify}, so a caller that has verified can skip it. */
  public boolean onlyVerifies() {
    for (Step step : steps) {
      if (!step.name().equals(KnownPass.VERIFY.passName)) {
        return false;
      }
    }
    return true;
  }

  /** Runs the passes on a valid module, and returns whether they changed it. */
  public boolean run(IrModule module) {
    return run(module, PipelineOptions.DEFAULT, note -> {});
  }

  /**
   * Runs the passes on a valid module, and returns whether they changed it.
   *
   * @param notes takes remarks for the user, such as why nothing changed
   */
  public boolean run(IrModule module, PipelineOptions options, Consumer<String> notes) {
    if (onlyVerifies()) {
      Verifier.requireValid(module);
      return false;
    }
    return PassManager.run(steps, module, options.settings(), notes);
  }

  /** The pipeline in the syntax of {@code -passes=}. */
  @Override
  public String toString() {
    return PipelineParser.textOf(steps);
  }

  /**
   * The steps of the top level, each as a pipeline of its own. Run in turn, they do what this one
   * does.
   */
  public List<Pipeline> parts() {
    return steps.stream().map(step -> new Pipeline(List.of(step))).toList();
  }

  /** Every pass in it, at any depth, once and in order, as {@code -passes=} would name it alone. */
  public List<String> leaves() {
    Set<String> leaves = new LinkedHashSet<>();
    addLeaves(steps, leaves);
    return List.copyOf(leaves);
  }

  private static void addLeaves(List<Step> steps, Set<String> leaves) {
    for (Step step : steps) {
      if (step.pass() instanceof Group group) {
        addLeaves(group.steps(), leaves);
      } else {
        leaves.add(step.text());
      }
    }
  }
}
