package dev.bitloom.analysis.internal.induction;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A constant plus multiples of atoms, modulo two to the power of the width. It is immutable. */
public record Sum(ApInt constant, Map<Sum.Atom, ApInt> terms) {
  /** What a sum cannot take apart. */
  public sealed interface Atom {}

  /** An integer, or the address in a pointer. */
  public record Opaque(Value value) implements Atom {}

  /** An extension or truncation. */
  public record Cast(Opcode opcode, Sum operand, int width) implements Atom {}

  public record Binary(Operator operator, Sum left, Sum right) implements Atom {}

  /** The operations of {@link Binary}. A divisor is a constant other than zero. */
  public enum Operator {
    MUL,
    UDIV,
    UMIN,
    UMAX,
    SMAX
  }

  public static Sum of(ApInt constant) {
    return new Sum(constant, Map.of());
  }

  public static Sum of(int width, long constant) {
    return of(ApInt.of(width, constant));
  }

  static Sum of(Atom atom, int width) {
    return new Sum(ApInt.zero(width), Map.of(atom, ApInt.one(width)));
  }

  public int width() {
    return constant.width();
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  public boolean isZero() {
    return terms.isEmpty() && constant.isZero();
  }

  /** The atom that this is, with no factor and no constant; else null. */
  @Nullable Atom asAtom() {
    return constant.isZero() && terms.size() == 1 && terms.values().iterator().next().isOne()
        ? terms.keySet().iterator().next()
        : null;
  }

  public Sum plus(long amount) {
    return new Sum(constant.add(amount), terms);
  }

  public Sum plus(Sum other) {
    Map<Atom, ApInt> all = new LinkedHashMap<>(terms);
    other.terms.forEach((atom, factor) -> all.merge(atom, factor, ApInt::add));
    all.values().removeIf(ApInt::isZero);
    return new Sum(constant.add(other.constant), all);
  }

  public Sum minus(Sum other) {
    return plus(other.negate());
  }

  public Sum negate() {
    return times(ApInt.allOnes(width()));
  }

  public Sum times(ApInt factor) {
    Map<Atom, ApInt> all = new LinkedHashMap<>(terms);
    all.replaceAll((atom, old) -> old.mul(factor));
    all.values().removeIf(ApInt::isZero);
    return new Sum(constant.mul(factor), all);
  }

  public Sum times(Sum other) {
    return other.isConstant()
        ? times(other.constant)
        : isConstant() ? other.times(constant) : of(new Binary(Operator.MUL, this, other), width());
  }

  Sum dividedBy(ApInt divisor) {
    return divisor.isOne()
        ? this
        : isConstant()
            ? of(constant.udiv(divisor))
            : of(new Binary(Operator.UDIV, this, of(divisor)), width());
  }

  Sum max(Sum other, boolean signed) {
    return isConstant() && other.isConstant()
        ? of(signed ? constant.smax(other.constant) : constant.umax(other.constant))
        : of(new Binary(signed ? Operator.SMAX : Operator.UMAX, this, other), width());
  }

  Sum unsignedMin(Sum other) {
    return isConstant() && other.isConstant()
        ? of(constant.umin(other.constant))
        : of(new Binary(Operator.UMIN, this, other), width());
  }

  /** Extended or truncated to a width. */
  public Sum resize(int newWidth, boolean signed) {
    if (newWidth == width()) {
      return this;
    }
    if (isConstant()) {
      return of(signed ? constant.sext(newWidth) : constant.zext(newWidth));
    }
    if (newWidth > width()) {
      return asAtom() instanceof Cast inner
              && (inner.opcode == Opcode.ZEXT || (inner.opcode == Opcode.SEXT && signed))
          ? of(new Cast(inner.opcode, inner.operand, newWidth), newWidth)
          : of(new Cast(signed ? Opcode.SEXT : Opcode.ZEXT, this, newWidth), newWidth);
    }
    Sum result = of(constant.trunc(newWidth));
    for (Map.Entry<Atom, ApInt> term : terms.entrySet()) {
      Sum narrow =
          term.getKey() instanceof Cast inner
              ? inner.operand.resize(newWidth, inner.opcode == Opcode.SEXT)
              : of(new Cast(Opcode.TRUNC, of(term.getKey(), width()), newWidth), newWidth);
      result = result.plus(narrow.times(term.getValue().trunc(newWidth)));
    }
    return result;
  }

  /** About how many instructions it takes to compute. */
  public int cost() {
    int cost = constant.isZero() ? -1 : 0;
    for (Map.Entry<Atom, ApInt> term : terms.entrySet()) {
      cost += term.getValue().abs().isOne() ? 1 : 2;
      if (term.getKey() instanceof Cast cast) {
        cost += cast.operand.cost() + (cast.opcode == Opcode.TRUNC ? 0 : 1);
      } else if (term.getKey() instanceof Binary binary) {
        cost +=
            binary.left.cost()
                + binary.right.cost()
                + (binary.operator == Operator.UDIV && !binary.right.constant.isPowerOfTwo()
                    ? 4
                    : 1);
      }
    }
    return Math.max(0, cost);
  }
}
