package dev.bitloom.prove.internal.meaning;

import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * One instruction, about to be given its meaning.
 *
 * @param from the type of the last operand
 * @param flags whether it has each flag
 * @param choices the instruction's free yes-or-no choices, by number
 */
public record Step(
    Operation operation,
    List<Meaning> operands,
    String predicate,
    Scalar from,
    Scalar to,
    Function<Flag, String> flags,
    IntFunction<String> choices) {
  public String operand(int index) {
    return operands.get(index).bits();
  }

  public String has(Flag flag) {
    return flags.apply(flag);
  }

  public String anyPoison() {
    return Smt.or(operands.stream().map(Meaning::poison).toList());
  }
}
