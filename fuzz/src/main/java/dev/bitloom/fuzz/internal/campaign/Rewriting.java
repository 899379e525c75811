package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.fuzz.Refinement;
import dev.bitloom.fuzz.Verdict;
import dev.bitloom.fuzz.internal.change.Copies;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** After some transformation a module is valid, and refines what it was. */
public class Rewriting implements Check {
  static final String MISCOMPILE = "miscompile";

  private static final int INPUTS = 48;

  private final Consumer<IrModule> transformation;
  private final AtomicLong judged = new AtomicLong();
  private final AtomicLong unjudged = new AtomicLong();

  public Rewriting(Consumer<IrModule> transformation) {
    this.transformation = transformation;
  }

  @Override
  public final String name() {
    return "the transformation or its check";
  }

  @Override
  public final @Nullable Failure run(IrModule module) {
    return run(module, transformation, verdict -> {});
  }

  /** Like {@link #run}, and counts the functions. */
  final @Nullable Failure runAndCount(IrModule module) {
    return run(
        module,
        transformation,
        verdict ->
            (verdict.outcome() == Verdict.Outcome.UNJUDGED ? unjudged : judged).incrementAndGet());
  }

  public final long judgedFunctions() {
    return judged.get();
  }

  public final long unjudgedFunctions() {
    return unjudged.get();
  }

  static @Nullable Failure run(IrModule module, Consumer<IrModule> change, Consumer<Verdict> seen) {
    String step = "the transformation";
    try {
      IrModule after = Copies.of(module).next();
      change.accept(after);
      Failure invalid = Failure.ofInvalid(step, after);
      if (invalid != null) {
        return invalid;
      }
      step = "the interpreter";
      List<Verdict> verdicts = Refinement.check(module, after, INPUTS, 0);
      verdicts.forEach(seen);
      return verdicts.stream()
          .filter(verdict -> verdict.outcome() == Verdict.Outcome.DIFFERS)
          .findFirst()
          .map(
              verdict ->
                  new Failure(
                      MISCOMPILE,
                      verdict + "\nThe result:\n" + definition(after, verdict.function())))
          .orElse(null);
    } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
      return Failure.of(step, thrown);
    }
  }

  private static String definition(IrModule module, String name) {
    IrPrinter printer = IrPrinter.isolated(module);
    return module.functions().stream()
        .filter(function -> printer.name(function).equals(name))
        .findFirst()
        .map(printer::definition)
        .orElse("");
  }
}
