package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.FALSE;
import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.bits;
import static dev.bitloom.prove.internal.smt.Smt.eq;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.or;

import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.smt.Formula;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The unknowns of one rule at one choice of types, shared by every {@link Run} over them. */
final class Encoding {
  final Rule rule;
  final Types types;
  final Formula formula = new Formula();
  final Floats floats = new Floats(formula);

  /** A freeze that the result or an analysis sees has one value for all runs. */
  final Map<Term, Meaning> frozen = new HashMap<>();

  final Pointers pointers;
  final Parts parts;

  private final Constants constants;
  private final Facts facts;
  private final Map<List<Object>, String> unknowns = new HashMap<>();
  private final Map<Term, String> scalars = new HashMap<>();

  Encoding(Rule rule, Types types) {
    this.rule = rule;
    this.types = types;
    pointers = new Pointers(this);
    parts = new Parts(this);
    constants = new Constants(types, floats);
    facts = new Facts(types, constants, floats);
  }

  /** The unknown that plays a role for a term; the same each time it is asked for. */
  String unknown(Term term, Object role, String sort) {
    return unknowns.computeIfAbsent(List.of(term, role), unused -> formula.unknown(sort));
  }

  String sortOf(Term term) {
    return switch (term.sort()) {
      case TRUTH -> "Bool";
      case NUMBER -> Smt.sort(Constants.NUMBER);
      case PREDICATE -> Smt.sort(Constants.PREDICATE);
      case INDICES -> Smt.sort(pointers.runBits());
      case MEMBER -> Smt.sort(Parts.PATH_BITS);
      case VALUE, CONSTANT -> Smt.sort(parts.width(term));
    };
  }

  /** One of the values that the uses of a variable may see; they differ only if it is undef. */
  Meaning variable(Term variable, int copy) {
    return new Meaning(
        unknown(variable, copy, sortOf(variable)), unknown(variable, "poison", "Bool"));
  }

  /** A term that is the same in every run: anything but a value of the program. */
  String scalar(Term term) {
    String known = scalars.get(term);
    if (known == null) {
      known = formula.share(encode(term));
      scalars.put(term, known);
    }
    return known;
  }

  private String encode(Term term) {
    return switch (term.kind()) {
      case NUMBER -> bits(term.number(), Constants.NUMBER);
      case DECIMAL -> Floats.constant(term.decimal(), types.of(term));
      case LITERAL ->
          types.of(term).isFloat()
              ? Floats.constant(term.operand(0).decimal(), types.of(term))
              : bits(term.operand(0).number(), types.of(term).bits());
      case ELEMENT -> pointers.size(term);
      case IMMEDIATE -> scalar(term.operand(0));
      case PREDICATE -> bits(rule.typing().predicateCode(term), Constants.PREDICATE);
      case PREDICATE_VARIABLE -> predicateVariable(term);
      case FLAG_TEST -> and(term.operands().stream().map(t -> flag(t, term.flag())).toList());
      case CALL -> call(term);
      default -> unknown(term, "value", sortOf(term));
    };
  }

  private String predicateVariable(Term term) {
    String predicate = unknown(term, "value", sortOf(term));
    if (!types.comparesFloats(term)) {
      formula.assume(or(Constants.isOrder(predicate), eq(predicate, "#x1"), eq(predicate, "#x6")));
    }
    return predicate;
  }

  private String call(Term call) {
    if (call.builtin().isAnalysis() || call.builtin().isStructural()) {
      return unknown(call, "value", sortOf(call));
    }
    if (call.is(Builtin.ZERO_STEP_IS_BASE)) {
      return pointers.zeroStepIsBase();
    }
    boolean typesOnly = call.builtin().readsTypes();
    return constants.call(
        call, typesOnly ? List.of() : call.operands().stream().map(this::scalar).toList());
  }

  /**
   * Whether an instruction has a flag. One that the pattern does not mention may be there; but
   * unless something looks, the source is hardest to refine without it.
   */
  String flag(Term instruction, Flag flag) {
    Term last = instruction.operand(instruction.operation().arity() - 1);
    if (!instruction.operation().flags().contains(flag)
        || (flag.isFastMath() && !types.of(last).isFloat())) {
      return FALSE;
    }
    Term condition = instruction.flags().get(flag);
    if (condition != null) {
      return scalar(condition);
    }
    boolean visible = rule.isObserved(instruction) || rule.isTested(instruction, flag);
    return visible ? unknown(instruction, flag, "Bool") : FALSE;
  }

  /** Assumes the guards, and what the analyses promise of each of a variable's first copies. */
  void assumeGuards(int copies) {
    rule.guards().forEach(guard -> formula.assume(scalar(guard)));
    Run first = Run.ofCopy(this, 0);
    for (int copy = 0; copy < copies; copy++) {
      Run run = Run.ofCopy(this, copy);
      for (Term call : analyses()) {
        Meaning elsewhere = argument(call.operand(0), first);
        formula.assume(facts.promise(call, scalar(call), arguments(call, run), elsewhere));
      }
    }
  }

  /** Assumes that no analysis misses anything, as when all that it looks at is constant. */
  void assumeBestAnswers() {
    Run run = Run.ofCopy(this, 0);
    for (Term call : analyses()) {
      List<Meaning> arguments = arguments(call, run);
      formula.assume(eq(scalar(call), facts.bestAnswer(call, arguments, arguments.get(0))));
      arguments.forEach(argument -> formula.assume(not(argument.poison())));
    }
  }

  List<Term> analyses() {
    return rule.terms().stream()
        .filter(t -> t.is(Term.Kind.CALL) && t.builtin().isAnalysis())
        .toList();
  }

  private List<Meaning> arguments(Term call, Run run) {
    return call.operands().stream().map(operand -> argument(operand, run)).toList();
  }

  private Meaning argument(Term term, Run run) {
    return term.sort() == Term.Sort.VALUE ? run.value(term) : new Meaning(scalar(term), FALSE);
  }

  /** Whether the target may stand in for the source. NaNs may differ in their payloads. */
  String refines(Meaning source, Meaning target) {
    Term root = rule.pattern();
    List<Scalar> layout = parts.layout(root);
    List<Meaning> before = parts.split(root, source);
    List<Meaning> after = parts.split(root, target);
    return and(
        IntStream.range(0, layout.size())
            .mapToObj(i -> refines(before.get(i), after.get(i), layout.get(i)))
            .toList());
  }

  private String refines(Meaning source, Meaning target, Scalar type) {
    String same = and(eq(source.bits(), target.bits()), eq(source.overflow(), target.overflow()));
    if (type.isFloat()) {
      String alikeNans =
          and(
              floats.test("isNaN", source.bits(), type),
              floats.test("isNaN", target.bits(), type),
              eq(Floats.sign(source.bits(), type), Floats.sign(target.bits(), type)));
      same = or(same, alikeNans);
    }
    return or(source.poison(), and(not(target.poison()), same));
  }
}
