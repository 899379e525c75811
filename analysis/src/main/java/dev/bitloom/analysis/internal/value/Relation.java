package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;

/**
 * The claim {@code left predicate right}. A boolean that is no compare is set equal to its truth.
 */
public record Relation(Predicate predicate, Value left, Value right) {
  /** What it means for a condition to have this truth, with any constant on the right. */
  public static Relation of(Value condition, boolean truth) {
    if (!condition.opcode().isCompare()) {
      return new Relation(Predicate.EQ, condition, Constants.bool(condition.type(), truth));
    }
    Predicate predicate = truth ? condition.predicate() : condition.predicate().inverse();
    Relation relation = new Relation(predicate, condition.operand(0), condition.operand(1));
    return relation.left instanceof Constant ? relation.swapped() : relation;
  }

  /** The same claim with its sides exchanged. */
  public Relation swapped() {
    return new Relation(predicate.swapped(), /* left= */ right, /* right= */ left);
  }

  public Relation inverse() {
    return new Relation(predicate.inverse(), left, right);
  }

  /** The same claim with the value on the left, if it is on the right. */
  Relation about(Value value) {
    return right == value ? swapped() : this;
  }
}
