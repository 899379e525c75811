package dev.bitloom.analysis;

import dev.bitloom.analysis.internal.induction.Sum;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A {@link TripCount} as a function of values that the loop does not change. */
public final class TripFormula {
  private final Sum backEdges;
  private final Function<Value, String> names;

  TripFormula(Sum backEdges, Function<Value, String> names) {
    this.backEdges = backEdges;
    this.names = names;
  }

  /** The integers and pointers that it depends on, each once. */
  public List<Value> inputs() {
    Set<Value> inputs = new LinkedHashSet<>();
    evaluate(
        input -> {
          inputs.add(input);
          return BigInteger.ZERO;
        });
    return List.copyOf(inputs);
  }

  /**
   * The count, which is at least 1, in a run that enters the loop with these inputs.
   *
   * @param inputs gives each input's number or address, signed or unsigned
   */
  public BigInteger evaluate(Function<Value, BigInteger> inputs) {
    return valueOf(backEdges, inputs).toUnsigned().add(BigInteger.ONE);
  }

  private static ApInt valueOf(Sum sum, Function<Value, BigInteger> inputs) {
    ApInt total = sum.constant();
    for (Map.Entry<Sum.Atom, ApInt> term : sum.terms().entrySet()) {
      total = total.add(valueOf(term.getKey(), sum.width(), inputs).mul(term.getValue()));
    }
    return total;
  }

  private static ApInt valueOf(Sum.Atom atom, int width, Function<Value, BigInteger> inputs) {
    if (atom instanceof Sum.Opaque opaque) {
      return ApInt.of(width, inputs.apply(opaque.value()));
    }
    if (atom instanceof Sum.Cast cast) {
      return Sum.of(valueOf(cast.operand(), inputs))
          .resize(width, cast.opcode() == Opcode.SEXT)
          .constant();
    }
    Sum.Binary binary = (Sum.Binary) atom;
    ApInt left = valueOf(binary.left(), inputs);
    ApInt right = valueOf(binary.right(), inputs);
    return switch (binary.operator()) {
      case MUL -> left.mul(right);
      case UDIV -> left.udiv(right);
      case UMIN -> left.umin(right);
      case UMAX -> left.umax(right);
      case SMAX -> left.smax(right);
    };
  }

  /**
   * For people to read, such as {@code smax(%n, 0) + 1}. The arithmetic wraps at the width of the
   * loop's counter, and a result of 0 stands for 2 to the power of that width.
   */
  @Override
  public String toString() {
    return backEdges.isConstant()
        ? backEdges.constant().toUnsigned().add(BigInteger.ONE).toString()
        : textOf(backEdges.plus(1));
  }

  private String textOf(Sum sum) {
    StringBuilder text = new StringBuilder();
    for (boolean negative : List.of(false, true)) {
      for (Map.Entry<Sum.Atom, ApInt> term : sum.terms().entrySet()) {
        if (term.getValue().isNegative() == negative) {
          ApInt size = term.getValue().abs();
          String factor = size.isOne() ? "" : size.toUnsigned() + " * ";
          append(text, negative, factor + textOf(term.getKey()));
        }
      }
    }
    if (sum.isConstant() || !sum.constant().isZero()) {
      append(text, sum.constant().isNegative(), sum.constant().abs().toUnsigned().toString());
    }
    return text.toString();
  }

  private static void append(StringBuilder text, boolean negative, String term) {
    String first = negative ? "-" : "";
    String later = negative ? " - " : " + ";
    text.append(text.isEmpty() ? first : later).append(term);
  }

  private String textOf(Sum.Atom atom) {
    if (atom instanceof Sum.Opaque opaque) {
      return names.apply(opaque.value());
    }
    if (atom instanceof Sum.Cast cast) {
      return cast.opcode().keyword() + "(" + textOf(cast.operand()) + " to i" + cast.width() + ")";
    }
    Sum.Binary binary = (Sum.Binary) atom;
    String operator = binary.operator().name().toLowerCase(Locale.ROOT);
    return operator + "(" + textOf(binary.left()) + ", " + textOf(binary.right()) + ")";
  }
}
