package dev.bitloom.prove.internal.smt;

import dev.bitloom.ir.ApInt;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells SMT-LIB terms. */
public final class Smt {
  public static final String TRUE = "true";
  public static final String FALSE = "false";

  private Smt() {}

  public static String of(String function, String... arguments) {
    return "(" + function + " " + String.join(" ", arguments) + ")";
  }

  public static String sort(int width) {
    return "(_ BitVec " + width + ")";
  }

  public static String bits(long value, int width) {
    return bits(BigInteger.valueOf(value), width);
  }

  public static String bits(BigInteger value, int width) {
    return "(_ bv" + value.mod(BigInteger.ONE.shiftLeft(width)) + " " + width + ")";
  }

  public static String literal(long value, int width) {
    return literal(ApInt.of(width, value));
  }

  /** In binary, so that equal numbers are equal strings and need no name. */
  public static String literal(ApInt value) {
    String digits = value.toUnsigned().toString(2);
    return "#b" + "0".repeat(value.width() - digits.length()) + digits;
  }

  /** Null unless the term is a {@link #literal}. */
  public static @Nullable BigInteger valueOf(String term) {
    return term.startsWith("#b") ? new BigInteger(term.substring(2), 2) : null;
  }

  public static String signedMin(int width) {
    return bits(BigInteger.ONE.shiftLeft(width - 1), width);
  }

  public static String signedMax(int width) {
    return of("bvnot", signedMin(width));
  }

  public static String not(String a) {
    return a.equals(TRUE) ? FALSE : a.equals(FALSE) ? TRUE : of("not", a);
  }

  public static String and(String... parts) {
    return and(List.of(parts));
  }

  public static String and(List<String> parts) {
    return connect("and", TRUE, FALSE, parts);
  }

  public static String or(String... parts) {
    return or(List.of(parts));
  }

  public static String or(List<String> parts) {
    return connect("or", FALSE, TRUE, parts);
  }

  private static String connect(String word, String neutral, String decisive, List<String> parts) {
    List<String> rest = new ArrayList<>(parts.stream().distinct().toList());
    rest.remove(neutral);
    if (rest.contains(decisive)) {
      return decisive;
    }
    return rest.isEmpty()
        ? neutral
        : rest.size() == 1 ? rest.get(0) : of(word, String.join(" ", rest));
  }

  public static String ite(String condition, String then, String otherwise) {
    if (condition.equals(TRUE) || then.equals(otherwise)) {
      return then;
    }
    return condition.equals(FALSE) ? otherwise : of("ite", condition, then, otherwise);
  }

  public static String eq(String a, String b) {
    return a.equals(b) ? TRUE : of("=", a, b);
  }

  public static String ne(String a, String b) {
    return not(eq(a, b));
  }

  public static String extract(String a, int high, int low) {
    return of("(_ extract " + high + " " + low + ")", a);
  }

  public static String bit(String a, int position) {
    return eq(extract(a, position, position), "#b1");
  }

  public static String toBit(String truth) {
    return ite(truth, "#b1", "#b0");
  }

  public static String resize(String a, int from, int to, boolean signed) {
    if (to <= from) {
      return to == from ? a : extract(a, to - 1, 0);
    }
    return of("(_ " + (signed ? "sign" : "zero") + "_extend " + (to - from) + ")", a);
  }
}
