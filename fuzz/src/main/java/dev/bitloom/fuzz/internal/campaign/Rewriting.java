package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.ir.IrModule;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** After some transformation a module is valid, and refines what it was. */
public class Rewriting implements Check {
  private static final String STEP = "the transformation";

  private final Consumer<IrModule> transformation;
  private final Judge judge;

  public Rewriting(Consumer<IrModule> transformation, Judge judge) {
    this.transformation = transformation;
    this.judge = judge;
  }

  @Override
  public final String name() {
    return "the transformation or its check";
  }

  @Override
  public final @Nullable Failure run(Specimen specimen) {
    return run(specimen, transformation, false);
  }

  @Override
  public final @Nullable Failure runAndCount(Specimen specimen) {
    return run(specimen, transformation, true);
  }

  final @Nullable Failure run(Specimen specimen, Consumer<IrModule> change, boolean counts) {
    try {
      IrModule after = specimen.copy();
      Fingerprints fingerprints = new Fingerprints(after);
      change.accept(after);
      return judge.failure(STEP, specimen, after, fingerprints.changedFunctions(), counts);
    } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
      return Failure.of(STEP, thrown);
    }
  }
}
