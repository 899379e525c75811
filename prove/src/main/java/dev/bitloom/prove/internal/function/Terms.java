package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.ApInt;
import dev.bitloom.prove.internal.meaning.FloatOutline;
import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.smt.Formula;
import dev.bitloom.rules.language.Operation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The formula of one query, with what keeps it small: sums of constants, and unknown functions. */
final class Terms {
  static final String BOOL = "Bool";
  private static final long LARGEST = 4_000_000;

  private record Sum(String base, long offset) {}

  private record Application(List<String> arguments, String result) {}

  final Formula formula = new Formula();
  final Floats floats = new Floats(formula);

  /** The same with float arithmetic in outline. */
  final Floats roughFloats = new Floats(formula, this::outlined);

  private final Map<String, Sum> sums = new HashMap<>();
  private final Map<String, Map<List<String>, Application>> applications = new HashMap<>();

  String share(String term) {
    if (formula.size() > LARGEST) {
      throw new Undecidable("its formula is too large");
    }
    return formula.share(term);
  }

  Lane share(Lane lane) {
    Lane.Leeway leeway = lane.leeway();
    return new Lane(
        share(lane.bits()),
        share(lane.poison()),
        share(lane.object()),
        new Lane.Leeway(share(leeway.anyValue()), share(leeway.anyNan()), share(leeway.anyZero())),
        share(lane.fromUndef()));
  }

  private String outlined(Operation operation, Scalar type, List<String> operands) {
    if (operands.stream().allMatch(formula::isConstant)) {
      return floats.exactly(operation, operands);
    }
    FloatOutline.Core unknown =
        (core, bits) -> apply(core + " " + type + " " + type.precision(), sort(type.bits()), bits);
    return new FloatOutline(formula, type, unknown).apply(operation, operands);
  }

  /** A sum that {@link #same} can tell from the others of its base. */
  String plus(String term, long offset, int width) {
    Sum old = sums.getOrDefault(term, new Sum(term, 0));
    Sum sum = new Sum(old.base, ApInt.of(width, old.offset + offset).signedLongValue());
    String result =
        sum.offset == 0 ? sum.base : share(of("bvadd", sum.base, literal(sum.offset, width)));
    sums.put(result, sum);
    return result;
  }

  /** Equality, decided at once where the terms' shapes show it. */
  String same(String a, String b) {
    if (a.startsWith("#b") && b.startsWith("#b")) {
      return a.equals(b) ? TRUE : FALSE;
    }
    Sum first = sums.getOrDefault(a, new Sum(a, 0));
    Sum second = sums.getOrDefault(b, new Sum(b, 0));
    return first.base.equals(second.base) ? first.offset == second.offset ? TRUE : FALSE : eq(a, b);
  }

  /**
   * A function that the solver picks: each application is new, unless an earlier one had its
   * arguments.
   */
  String apply(String function, String sort, String... arguments) {
    Map<List<String>, Application> earlier =
        applications.computeIfAbsent(function, unused -> new LinkedHashMap<>());
    Application known = earlier.get(List.of(arguments));
    if (known != null) {
      return known.result;
    }
    String result = formula.unknown(sort);
    for (Application other : earlier.values()) {
      List<String> equal =
          IntStream.range(0, arguments.length)
              .mapToObj(i -> same(arguments[i], other.arguments.get(i)))
              .toList();
      result = ite(and(equal), other.result, result);
    }
    result = share(result);
    earlier.put(List.of(arguments), new Application(List.of(arguments), result));
    return result;
  }
}
