package dev.bitloom.prove.internal.meaning;

import dev.bitloom.rules.language.Operation;
import java.util.List;

/** What stands for the float operations that solvers find hard. Its terms are floats, not bits. */
@FunctionalInterface
public interface Rounding {
  /** The operation is one of FADD, FSUB, FMUL, FDIV, FREM, FMA and SQRT. */
  String apply(Operation operation, Scalar type, List<String> operands);
}
