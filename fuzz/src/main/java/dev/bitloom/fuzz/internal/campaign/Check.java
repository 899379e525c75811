package dev.bitloom.fuzz.internal.campaign;

import org.jspecify.annotations.Nullable;

/** Something that should hold for every valid module. */
public interface Check {
  /** What is checked, as the subject of a sentence. */
  String name();

  /** How the module fails, else null. The module stays as it is. */
  @Nullable Failure run(Specimen specimen);

  /** A cause that tells failures apart better than {@link Failure#cause}, and may cost more. */
  default String blame(Specimen specimen, Failure failure) {
    return failure.cause();
  }

  /** Like {@link #run}, for a module that is a case of the campaign and no trial of the reducer. */
  default @Nullable Failure runAndCount(Specimen specimen) {
    return run(specimen);
  }

  /** Whether only a reduced module shows which fault a failure is. */
  default boolean isToldApartByReducing(Failure failure) {
    return false;
  }
}
