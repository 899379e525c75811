package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.ir.IrModule;
import org.jspecify.annotations.Nullable;

/** Something that should hold for every valid module. */
public interface Check {
  /** What is checked, as the subject of a sentence. */
  String name();

  /** How the module fails, else null. The module stays as it is. */
  @Nullable Failure run(IrModule module);

  /** A cause that tells failures apart better than {@link Failure#cause}, and may cost more. */
  default String blame(IrModule module, Failure failure) {
    return failure.cause();
  }
}
