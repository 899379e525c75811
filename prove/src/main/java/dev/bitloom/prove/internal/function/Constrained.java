package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A constrained intrinsic that ignores exceptions and rounds to nearest is the plain operation. */
final class Constrained {
  private static final String NEAREST = "round.tonearest";

  private Constrained() {}

  /** Null for any other call. */
  static @Nullable List<Lane> apply(Execution run, Call call, List<List<Lane>> arguments) {
    Operation operation = operation(Intrinsic.of(call));
    if (operation == null) {
      return null;
    }
    List<String> words = new ArrayList<>();
    for (Value argument : call.arguments()) {
      if (argument instanceof MetadataValue wrapped
          && wrapped.metadata() instanceof MdString word) {
        words.add(word.string());
      }
    }
    Predicate predicate =
        Arrays.stream(Predicate.values())
            .filter(one -> one.isFloat() && words.contains(one.keyword()))
            .findFirst()
            .orElse(null);
    if (!words.contains("fpexcept.ignore")
        || words.stream().anyMatch(word -> word.startsWith("round.") && !word.equals(NEAREST))
        || (operation == Operation.FCMP && predicate == null)) {
      return null;
    }
    if (words.contains(NEAREST)) {
      // The word is a promise about the mode, which any event may change.
      run.trap(not(run.terms.apply(NEAREST, Terms.BOOL, run.calls.countHere)));
    }
    Type from = call.argument(0).type();
    Arithmetic.Site site =
        new Arithmetic.Site(operation, call.flags(), predicate, from, call.type());
    List<List<Lane>> operands = arguments.subList(0, operation.arity());
    return IntStream.range(0, run.universe.shapes.count(from))
        .mapToObj(i -> run.operations.arithmetic.apply(site, Operations.across(operands, i)))
        .toList();
  }

  private static @Nullable Operation operation(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case CONSTRAINED_FADD -> Operation.FADD;
      case CONSTRAINED_FSUB -> Operation.FSUB;
      case CONSTRAINED_FMUL -> Operation.FMUL;
      case CONSTRAINED_FDIV -> Operation.FDIV;
      case CONSTRAINED_FREM -> Operation.FREM;
      case CONSTRAINED_FMA -> Operation.FMA;
      case CONSTRAINED_FMULADD -> Operation.FMULADD;
      case CONSTRAINED_SQRT -> Operation.SQRT;
      case CONSTRAINED_FCMP, CONSTRAINED_FCMPS -> Operation.FCMP;
      case CONSTRAINED_FLOOR -> Operation.FLOOR;
      case CONSTRAINED_CEIL -> Operation.CEIL;
      case CONSTRAINED_TRUNC -> Operation.FTRUNC;
      case CONSTRAINED_ROUND -> Operation.ROUND;
      case CONSTRAINED_ROUNDEVEN -> Operation.ROUNDEVEN;
      case CONSTRAINED_RINT -> Operation.RINT;
      case CONSTRAINED_NEARBYINT -> Operation.NEARBYINT;
      default -> null;
    };
  }
}
