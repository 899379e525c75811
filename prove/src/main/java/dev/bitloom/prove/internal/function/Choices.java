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
  /** How the first function chooses. Any way is sound, and only the last is complete. */
  enum Manner {
    /** As the second did in its place; failing that, zero. */
    MIRRORED,
    /** A frozen value is the second's result; a choice that the second lacks is all ones. */
    FROM_RESULT,
    FREE
  }

  static final String FREEZE = "freeze";
  static final String UNDEF = "undef";
  static final String FLUSH = "flush";

  private final Terms terms;
  private final @Nullable Choices second;
  private final Manner manner;
  private final Map<Integer, List<String>> resultsByWidth = new HashMap<>();
  private final Map<List<Object>, String> byCause = new HashMap<>();
  private final Map<List<String>, List<String>> byKind = new HashMap<>();

  /** The declarations of the first function's choices, if they are left to a quantifier. */
  final List<String> favoured = new ArrayList<>();

  boolean hasGuessed;

  /** With no second's choices to go by, these are the second's. */
  Choices(Terms terms, @Nullable Choices second, Manner manner) {
    this.terms = terms;
    this.second = second;
    this.manner = manner;
  }

  /** Tells of a lane that the second function returns. */
  void addResult(String bits, int width) {
    resultsByWidth.computeIfAbsent(width, unused -> new ArrayList<>()).add(bits);
  }

  boolean hasMade(String kind) {
    return byKind.keySet().stream().anyMatch(key -> key.get(0).equals(kind));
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
    if (second == null || manner == Manner.FREE) {
      choice = terms.formula.unknown(sort);
      favoured.add(of(choice, sort));
    } else {
      hasGuessed = true;
      List<String> theirs = second.byKind.getOrDefault(List.of(kind, sort), List.of());
      List<String> results = resultsByWidth.getOrDefault(width, List.of());
      boolean isMirrored = manner == Manner.MIRRORED;
      if (!isMirrored && kind.equals(FREEZE) && !results.isEmpty()) {
        choice = results.get(earlier.size() % results.size());
      } else {
        String lone = width == 0 ? isMirrored ? FALSE : TRUE : literal(isMirrored ? 0 : -1, width);
        String byOrder =
            theirs.isEmpty() ? lone : theirs.get(Math.min(earlier.size(), theirs.size() - 1));
        choice = second.byCause.getOrDefault(List.of(kind, sort, cause), byOrder);
      }
    }
    byCause.putIfAbsent(List.of(kind, sort, cause), choice);
    earlier.add(choice);
    return choice;
  }

  boolean areSeconds() {
    return second == null;
  }
}
