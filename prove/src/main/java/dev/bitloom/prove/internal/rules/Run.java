package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.FALSE;
import static dev.bitloom.prove.internal.smt.Smt.TRUE;
import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.bit;
import static dev.bitloom.prove.internal.smt.Smt.ite;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.or;

import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Integers;
import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.meaning.Step;
import dev.bitloom.prove.internal.smt.Formula;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a pattern or a result. Where the semantics leave a choice, the solver makes it
 * for the target, while the source has {@link Choices} and may take whichever suits the rule.
 */
final class Run {
  private final Encoding encoding;
  private final Function<Term, Meaning> variables;
  private final boolean usesDiffer;
  private final @Nullable Choices choices;
  private final Map<Term, Meaning> values = new HashMap<>();
  private final List<String> traps = new ArrayList<>();

  /**
   * Starts a run.
   *
   * @param usesDiffer whether each use of a value computes it anew, as if its inputs were undef
   */
  Run(
      Encoding encoding,
      Function<Term, Meaning> variables,
      boolean usesDiffer,
      @Nullable Choices choices) {
    this.encoding = encoding;
    this.variables = variables;
    this.usesDiffer = usesDiffer;
    this.choices = choices;
  }

  static Run ofCopy(Encoding encoding, int copy) {
    return new Run(encoding, variable -> encoding.variable(variable, copy), false, null);
  }

  /** Whether anything that was computed so far has undefined behaviour. */
  String traps() {
    return or(traps);
  }

  Meaning value(Term term) {
    boolean freezes = term.is(Operation.FREEZE);
    Map<Term, Meaning> memory =
        freezes && encoding.rule.isObserved(term) ? encoding.frozen : values;
    Meaning known = usesDiffer && !freezes ? null : memory.get(term);
    if (known == null) {
      Meaning fresh = compute(term);
      Formula formula = encoding.formula;
      known =
          new Meaning(
              formula.share(fresh.bits()),
              formula.share(fresh.poison()),
              formula.share(fresh.overflow()));
      memory.put(term, known);
    }
    return known;
  }

  private Meaning compute(Term term) {
    return switch (term.kind()) {
      case VARIABLE, INDICES -> variables.apply(term);
      case POISON -> new Meaning(Smt.bits(0, encoding.parts.width(term)), TRUE);
      case UNDEF -> encoding.parts.withoutPoison(term, anyBits(term));
      case LITERAL -> encoding.parts.filled(term);
      case INSTRUCTION -> execute(term);
      default -> new Meaning(encoding.scalar(term), FALSE);
    };
  }

  private Meaning execute(Term term) {
    Parts parts = encoding.parts;
    List<Meaning> operands = term.operands().stream().map(this::value).toList();
    if (term.movesLanes() || term.movesMembers()) {
      return parts.meaning(term, operands);
    }
    if (!encoding.rule.typing().isVector(term)) {
      return executeLane(term, operands, 0);
    }
    List<Meaning> lanes = new ArrayList<>();
    for (int lane = 0; lane < encoding.types.lanes(term); lane++) {
      List<Meaning> across = new ArrayList<>();
      for (int i = 0; i < operands.size(); i++) {
        List<Meaning> split = parts.split(term.operand(i), operands.get(i));
        across.add(split.get(split.size() == 1 ? 0 : lane));
      }
      lanes.add(executeLane(term, across, lane));
    }
    return parts.join(term, lanes);
  }

  private Meaning executeLane(Term term, List<Meaning> operands, int lane) {
    Operation operation = term.operation();
    Step step =
        new Step(
            operation,
            operands,
            operation.isCompare() ? encoding.scalar(term.predicate()) : "",
            encoding.types.of(term.operand(operation.arity() - 1)),
            encoding.types.of(term),
            flag -> encoding.flag(term, flag),
            number -> choose(term, number, lane));
    if (operation.isDivision()) {
      traps.add(Integers.traps(step));
    }
    return switch (operation) {
      case SELECT -> select(step);
      case FREEZE -> new Meaning(ite(step.anyPoison(), anyBits(term), step.operand(0)), FALSE);
      case ANYAND, ANYOR -> eitherLogic(term, step);
      default -> {
        if (encoding.types.isPointer(term) || encoding.types.isPointer(term.operand(0))) {
          yield encoding.pointers.meaning(term, step);
        }
        yield step.from().isFloat() || step.to().isFloat()
            ? encoding.floats.meaning(step)
            : Integers.meaning(step);
      }
    };
  }

  private Meaning select(Step step) {
    List<Meaning> x = step.operands();
    String condition = bit(step.operand(0), 0);
    Meaning chosen =
        new Meaning(
            encoding.formula.share(ite(condition, step.operand(1), step.operand(2))),
            or(x.get(0).poison(), ite(condition, x.get(1).poison(), x.get(2).poison())));
    return step.to().isFloat() ? encoding.floats.withFlags(step, chosen) : chosen;
  }

  /** The solver picks the form: bitwise, or a select that hides one operand behind the other. */
  private Meaning eitherLogic(Term term, Step step) {
    boolean isAnd = step.operation() == Operation.ANYAND;
    List<String> poisons = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      String other = bit(step.operand(1 - i), 0);
      String second = encoding.unknown(term, "reversed", "Bool");
      String hidden =
          and(
              encoding.unknown(term, "logical", "Bool"),
              i == 0 ? second : not(second),
              isAnd ? not(other) : other);
      poisons.add(and(step.operands().get(i).poison(), not(hidden)));
    }
    return new Meaning(
        Smt.of(isAnd ? "bvand" : "bvor", step.operand(0), step.operand(1)), or(poisons));
  }

  private String choose(Term term, int number, int lane) {
    if (choices == null || encoding.rule.isObserved(term)) {
      return encoding.unknown(term, List.of("choice", number, lane), "Bool");
    }
    // Fewer choices can only make a proof harder, and each one doubles the formula.
    if (number == Floats.NAN_SIGN && !showsNanSign(term)) {
      return FALSE;
    }
    return choices.next(2) == 0 ? FALSE : TRUE;
  }

  private boolean showsNanSign(Term term) {
    List<Operation> keepSign =
        List.of(
            Operation.FNEG,
            Operation.COPYSIGN,
            Operation.SELECT,
            Operation.FREEZE,
            Operation.ASINT);
    List<Term> users = encoding.rule.users(term);
    return users.isEmpty()
        || encoding.rule.hasParts()
        || users.stream().anyMatch(user -> keepSign.contains(user.operation()));
  }

  private String anyBits(Term term) {
    return choices == null || encoding.rule.isObserved(term)
        ? encoding.unknown(term, "any", encoding.sortOf(term))
        : encoding.formula.favourable(encoding.sortOf(term));
  }
}
