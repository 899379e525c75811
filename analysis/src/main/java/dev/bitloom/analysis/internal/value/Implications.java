package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the truth of one condition says of another's. */
final class Implications {
  private static final int MAX_NESTING = 3;
  private static final int UNEQUAL = Predicate.LESS | Predicate.GREATER;

  private Implications() {}

  /** The predicate's value if all the possible outcomes agree on it, else null. */
  static @Nullable Boolean decide(Predicate predicate, int possible) {
    int holding = predicate.outcomes() & possible;
    return holding == 0 || holding == possible ? holding != 0 : null;
  }

  static @Nullable Boolean of(Value condition, boolean truth, Value other, ValueFacts facts) {
    if (condition == other) {
      return truth;
    }
    List<Relation> known = Conditions.from(condition, truth);
    if (truth && condition.opcode() == Opcode.ICMP && condition.hasFlags(Flags.SAMESIGN)) {
      Predicate twin = condition.predicate().withSignedness(!condition.predicate().isSigned());
      known.add(new Relation(twin, condition.operand(0), condition.operand(1)));
    }
    return of(known, other, facts, 0);
  }

  private static @Nullable Boolean of(
      List<Relation> known, Value other, ValueFacts facts, int nesting) {
    Relation asked = Relation.of(other, true);
    for (Relation relation : known) {
      Boolean answer = of(relation, asked, facts);
      if (answer != null) {
        return answer;
      }
    }
    Value negated = nesting < MAX_NESTING ? Logic.notOperand(other) : null;
    if (negated != null) {
      Boolean answer = of(known, negated, facts, nesting + 1);
      return answer == null ? null : !answer;
    }
    boolean and = Logic.isAnd(other);
    if (nesting == MAX_NESTING || !(and || Logic.isOr(other))) {
      return null;
    }
    Boolean first = of(known, other.operand(0), facts, nesting + 1);
    Boolean second = of(known, Logic.second(other), facts, nesting + 1);
    if (Objects.equals(first, !and) || Objects.equals(second, !and)) {
      return !and;
    }
    return first != null ? second : null;
  }

  static @Nullable Boolean of(Relation given, Relation asked, ValueFacts facts) {
    boolean crossed = given.left() == asked.right() || given.right() == asked.left();
    Relation known = crossed ? given.swapped() : given;
    Predicate predicate = known.predicate();
    if (predicate.isFloat() != asked.predicate().isFloat()) {
      return null;
    }
    if (known.left() == asked.left() && known.right() == asked.right()) {
      Boolean answer = decide(asked.predicate(), outcomesFor(predicate, asked.predicate()));
      if (answer != null) {
        return answer;
      }
    }
    if (predicate.isFloat()) {
      return known.left() == asked.left() ? ofFloats(known, asked, facts) : null;
    }
    if (!known.left().type().isIntOrIntVector() || !asked.left().type().isIntOrIntVector()) {
      return null;
    }
    Boolean answer = byRanges(known, asked);
    if (answer != null || known.left().type() != asked.left().type()) {
      return answer;
    }
    return follows(known, asked, facts)
        ? Boolean.TRUE
        : follows(known, asked.inverse(), facts) ? Boolean.FALSE : null;
  }

  /** The outcomes that are possible in the order that is asked about. */
  private static int outcomesFor(Predicate known, Predicate asked) {
    boolean otherOrder = known.isSigned() != asked.isSigned() && known != Predicate.EQ;
    return otherOrder ? known.outcomes() | UNEQUAL : known.outcomes();
  }

  private static @Nullable Boolean byRanges(Relation known, Relation asked) {
    ApInt bound = Immediates.splatInt(asked.right());
    if (bound == null) {
      return null;
    }
    ApInt given = Immediates.splatInt(known.right());
    IntRange others =
        given != null ? IntRange.of(given) : IntRange.full(known.right().type().scalarBits());
    IntRange allowed = IntRange.allowedBy(known.predicate(), others);
    Value side = asked.left();
    IntRange wanted = IntRange.satisfying(asked.predicate(), bound);
    for (int step = 0; step < MAX_NESTING && wanted != null; step++) {
      IntRange actual = Deductions.range(known.left(), allowed, side);
      if (!actual.isFull() && (wanted.contains(actual) || !wanted.intersects(actual))) {
        return wanted.contains(actual);
      }
      wanted = Deductions.exactOperandRange(side, wanted);
      side = wanted == null ? side : side.operand(0);
    }
    return byBits(known, asked, bound);
  }

  private static @Nullable Boolean byBits(Relation known, Relation asked, ApInt bound) {
    Value side = asked.left();
    ApInt mask = side.opcode() == Opcode.AND ? Immediates.splatInt(side.operand(1)) : null;
    KnownBits bits = Deductions.bits(known, mask == null ? side : side.operand(0), bound.width());
    if (bits.isUnknown()) {
      return null;
    }
    bits = mask == null ? bits : bits.and(KnownBits.constant(mask));
    Predicate predicate = asked.predicate();
    if (predicate.isEquality() && !bits.allows(bound)) {
      return predicate == Predicate.NE;
    }
    return IntRange.of(bits, predicate.isSigned()).compare(predicate, IntRange.of(bound));
  }

  /** From {@code a < b} follows {@code c < d} if {@code c <= a} and {@code b <= d}. */
  private static boolean follows(Relation given, Relation wanted, ValueFacts facts) {
    Relation known = ascending(given);
    Relation asked = ascending(wanted);
    boolean signed = known.predicate().isSigned();
    return known.predicate().isOrdering()
        && asked.predicate().isOrdering()
        && signed == asked.predicate().isSigned()
        && (asked.predicate().holdsWhenEqual() || !known.predicate().holdsWhenEqual())
        && facts.order.isAtMost(asked.left(), known.left(), signed)
        && facts.order.isAtMost(known.right(), asked.right(), signed);
  }

  private static Relation ascending(Relation relation) {
    return (relation.predicate().outcomes() & Predicate.GREATER) != 0
        ? relation.swapped()
        : relation;
  }

  private static @Nullable Boolean ofFloats(Relation known, Relation asked, ValueFacts facts) {
    Denormals inputs = facts.denormalInputs(known.left().type());
    int classes = FloatCompares.classesWhere(known, inputs);
    if ((classes & FloatCompares.classesWhere(asked, inputs)) == 0) {
      return false;
    }
    if ((classes & FloatCompares.classesWhere(asked.inverse(), inputs)) == 0) {
      return true;
    }
    FloatConstant first = Constants.floatValue(known.right());
    FloatConstant second = Constants.floatValue(asked.right());
    if (first == null || second == null || inputs != Denormals.IEEE) {
      return null;
    }
    int order =
        SoftFloat.ofBits(first.format(), first.bits())
            .compare(SoftFloat.ofBits(second.format(), second.bits()));
    if (order != Predicate.LESS && order != Predicate.GREATER) {
      return null;
    }
    // A value at the first bound, or on its far side from the second, compares as that bound does.
    int outcomes = known.predicate().outcomes();
    boolean mayPassSecond = (outcomes & UNEQUAL & ~order) != 0;
    return mayPassSecond
        ? null
        : decide(asked.predicate(), order | (outcomes & Predicate.UNORDERED));
  }
}
