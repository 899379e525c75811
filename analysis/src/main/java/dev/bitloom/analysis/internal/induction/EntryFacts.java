package dev.bitloom.analysis.internal.induction;

import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.RangeArithmetic;
import dev.bitloom.analysis.internal.value.Relation;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of invariant sums when a loop is entered. */
final class EntryFacts {
  private final ValueFacts facts;
  private final Instruction entry;

  /**
   * Values of the program that equal some sums, as the conditions above the loop may mention them.
   */
  private final Map<Sum, Value> spellings = new HashMap<>();

  EntryFacts(ValueFacts facts, Instruction entry) {
    this.facts = facts;
    this.entry = entry;
  }

  void noteSpelling(Sum sum, Value value) {
    spellings.putIfAbsent(sum, value);
  }

  IntRange range(Sum sum, boolean signed) {
    IntRange range = IntRange.of(ApInt.zero(sum.width()));
    for (Map.Entry<Sum.Atom, ApInt> term : sum.terms().entrySet()) {
      IntRange part = range(term.getKey(), sum.width(), signed);
      ApInt factor = term.getValue();
      part =
          factor.isOne()
              ? part
              : factor.isAllOnes()
                  ? part.negate()
                  : RangeArithmetic.binary(Opcode.MUL, Flags.NONE, part, IntRange.of(factor));
      range = RangeArithmetic.binary(Opcode.ADD, Flags.NONE, range, part);
    }
    return range.isEmpty() ? IntRange.full(sum.width()) : range.plus(sum.constant());
  }

  private IntRange range(Sum.Atom atom, int width, boolean signed) {
    if (atom instanceof Sum.Opaque opaque) {
      return opaque.value().type().isInteger()
          ? facts.range(opaque.value(), signed, entry)
          : IntRange.full(width);
    }
    if (atom instanceof Sum.Cast cast) {
      IntRange inner =
          range(cast.operand(), cast.opcode() == Opcode.SEXT)
              .intersection(range(cast.operand(), cast.opcode() != Opcode.SEXT));
      return cast.opcode() == Opcode.SEXT
          ? inner.sext(width)
          : cast.opcode() == Opcode.ZEXT ? inner.zext(width) : inner.trunc(width);
    }
    Sum.Binary binary = (Sum.Binary) atom;
    IntRange a = range(binary.left(), binary.operator() == Sum.Operator.SMAX);
    IntRange b = range(binary.right(), binary.operator() == Sum.Operator.SMAX);
    return switch (binary.operator()) {
      case MUL -> RangeArithmetic.binary(Opcode.MUL, Flags.NONE, a, b);
      case UDIV -> RangeArithmetic.binary(Opcode.UDIV, Flags.NONE, a, b);
      case UMIN ->
          IntRange.closed(
              a.unsignedMin().umin(b.unsignedMin()), a.unsignedMax().umin(b.unsignedMax()));
      case UMAX ->
          IntRange.closed(
              a.unsignedMin().umax(b.unsignedMin()), a.unsignedMax().umax(b.unsignedMax()));
      case SMAX ->
          IntRange.closed(a.signedMin().smax(b.signedMin()), a.signedMax().smax(b.signedMax()));
    };
  }

  /** Whether {@code a < b} is known, or {@code a <= b} if not {@code strictly}. */
  boolean isBelow(Sum a, Sum b, boolean signed, boolean strictly) {
    if (a.equals(b)) {
      return !strictly;
    }
    Predicate less = signed ? Predicate.SLT : Predicate.ULT;
    Predicate wanted = strictly ? less : less.swapped().inverse();
    if (Boolean.TRUE.equals(range(a, signed).compare(wanted, range(b, signed)))
        || isStated(wanted, a, b)) {
      return true;
    }
    return !strictly
        && (isStated(less, a.plus(-1), b)
            || isStated(less, a, b.plus(1))
            || (b.asAtom() instanceof Sum.Binary max
                && max.operator() == (signed ? Sum.Operator.SMAX : Sum.Operator.UMAX)
                && (a.equals(max.left()) || a.equals(max.right()))));
  }

  /**
   * Whether a branch above the loop has tested just this, perhaps before both sides were extended.
   */
  private boolean isStated(Predicate predicate, Sum a, Sum b) {
    if (a.asAtom() instanceof Sum.Cast x
        && b.asAtom() instanceof Sum.Cast y
        && x.opcode() == y.opcode()
        && x.opcode() != Opcode.TRUNC
        && x.operand().width() == y.operand().width()
        && isStated(
            x.opcode() == Opcode.SEXT ? predicate : predicate.withSignedness(false),
            x.operand(),
            y.operand())) {
      return true;
    }
    Value left = spelling(a);
    Value right = spelling(b);
    return left != null
        && right != null
        && left.type() == right.type()
        && Boolean.TRUE.equals(facts.truthAt(new Relation(predicate, left, right), entry));
  }

  private @Nullable Value spelling(Sum sum) {
    return sum.isConstant()
        ? IntConstant.of(entry.context(), sum.constant())
        : sum.asAtom() instanceof Sum.Opaque opaque ? opaque.value() : spellings.get(sum);
  }
}
