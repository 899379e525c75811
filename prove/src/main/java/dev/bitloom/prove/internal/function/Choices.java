package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What IR leaves open in one function. The solver chooses for the second function. The first may
 * choose whatever suits it: either a guess, made from the second's choices, or any value at all.
 */
final class Choices {
  private final Terms terms;
  private final @Nullable Choices second;
  private final boolean isExact;
  private final Map<List<Object>, String> byCause = new HashMap<>();
  private final Map<List<String>, List<String>> byKind = new HashMap<>();

  /** The declarations of the first function's choices, if they are left to a quantifier. */
  final List<String> favoured = new ArrayList<>();

  boolean hasGuessed;

  /** With no second's choices to go by, these are the second's. */
  Choices(Terms terms, @Nullable Choices second, boolean isExact) {
    this.terms = terms;
    this.second = second;
    this.isExact = isExact;
  }

  /**
   * A value of some bits, or with a width of 0 a truth.
   *
   * @param cause equal for the choices of both functions that are likely to agree
   */
  String next(String kind, int width, Object cause) {
    String sort = width == 0 ? Terms.BOOL : sort(width);
    List<String> earlier = byKind.computeIfAbsent(List.of(kind, sort), unused -> new ArrayList<>());
    String choice;
    if (second == null || isExact) {
      choice = terms.formula.unknown(sort);
      favoured.add(of(choice, sort));
    } else {
      hasGuessed = true;
      List<String> theirs = second.byKind.getOrDefault(List.of(kind, sort), List.of());
      String byOrder =
          theirs.isEmpty()
              ? width == 0 ? FALSE : Terms.literal(0, width)
              : theirs.get(Math.min(earlier.size(), theirs.size() - 1));
      choice = second.byCause.getOrDefault(List.of(kind, sort, cause), byOrder);
    }
    byCause.putIfAbsent(List.of(kind, sort, cause), choice);
    earlier.add(choice);
    return choice;
  }

  boolean areSeconds() {
    return second == null;
  }
}
