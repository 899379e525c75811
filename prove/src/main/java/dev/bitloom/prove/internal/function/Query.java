package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.prove.Witness;
import dev.bitloom.prove.internal.smt.Solver;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The question whether two functions differ on some input, as commands for the solver. */
public final class Query {
  private static final int MOST_CELLS = 128;

  private final Universe universe;
  private final Terms terms;
  private final IrFunction function;
  private final List<List<Lane>> arguments = new ArrayList<>();
  private final Choices choices;
  private final Execution first;
  private final Execution second;
  private final String difference;

  /** Parts of the difference, which has a solution only if one of them has. */
  private final List<String> cases;

  /** How faithful a query is. In each, the lack of a solution is a proof. */
  public enum Precision {
    /** The first function's choices are guessed from the second's. */
    GUESSED(false, Choices.Manner.MIRRORED),
    /** The same, with the operations that solvers find hard left unknown. */
    ABSTRACT(true, Choices.Manner.MIRRORED),
    /** The same with other guesses. */
    ABSTRACT_FROM_RESULT(true, Choices.Manner.FROM_RESULT),
    EXACT(false, Choices.Manner.FREE);

    private final boolean isAbstract;
    private final Choices.Manner manner;

    Precision(boolean isAbstract, Choices.Manner manner) {
      this.isAbstract = isAbstract;
      this.manner = manner;
    }
  }

  /**
   * Encodes both functions.
   *
   * @throws Undecidable if there is no formula for one of them
   */
  public Query(
      IrFunction before, IrFunction after, int iterations, int likelyVscale, Precision precision) {
    long range = before.attributes().function().number(AttributeKind.VSCALE_RANGE);
    long most = (int) range == 0 ? Integer.MAX_VALUE : (int) range;
    function = before;
    universe =
        new Universe(
            before,
            (int) Math.min(most, Math.max(range >>> Integer.SIZE, likelyVscale)),
            precision.isAbstract);
    terms = universe.terms;
    requireAlike(before, after);
    before.arguments().forEach(this::addArgument);
    Choices theirs = new Choices(terms, null, Choices.Manner.FREE);
    choices = new Choices(terms, theirs, precision.manner);
    second = new Execution(universe, after, theirs, iterations);
    first = new Execution(universe, before, choices, iterations);
    placeGlobals(before);
    placeGlobals(after);
    second.start(arguments);
    List<Type> types = universe.shapes.leaves(function.functionType().returnType());
    for (int i = 0; i < second.result.size(); i++) {
      choices.addResult(second.result.get(i).bits(), universe.shapes.width(types.get(i)));
    }
    first.start(arguments);
    String isDefined = and(not(first.traps()), not(first.paths.overrun));
    List<String> faults = faults(types);
    difference = and(isDefined, or(faults));
    // Without poison in the arguments, most of the second's freezes do nothing.
    String hasPoison = or(arguments.stream().flatMap(List::stream).map(Lane::poison).toList());
    List<String> inputs =
        theirs.hasMade(Choices.FREEZE) ? List.of(not(hasPoison), hasPoison) : List.of(TRUE);
    cases =
        inputs.stream()
            .flatMap(input -> faults.stream().map(fault -> and(isDefined, input, fault)))
            .toList();
    universe.objects.separate();
  }

  /** Why it would prove nothing if two functions' formulas agreed; else null. */
  public static @Nullable String gap(IrFunction before, IrFunction after) {
    String difference = Surroundings.difference(before, after);
    return difference != null ? difference : Claims.unchecked(before, after);
  }

  private void requireAlike(IrFunction before, IrFunction after) {
    Shapes shapes = universe.shapes;
    Function<IrFunction, List<List<Integer>>> widths =
        one ->
            IntStream.range(0, one.functionType().partCount())
                .mapToObj(
                    i ->
                        shapes.leaves(one.functionType().part(i)).stream()
                            .map(shapes::width)
                            .toList())
                .toList();
    if (!widths.apply(before).equals(widths.apply(after))) {
      throw new Undecidable("its two signatures differ");
    }
    if (before.attributes().function().has("denormal-fp-math")
        || before.attributes().function().has("denormal-fp-math-f32")) {
      universe.doubt("the flushing of subnormals");
    }
  }

  private void addArgument(Argument argument) {
    List<Lane> lanes = new ArrayList<>();
    for (Type leaf : universe.shapes.leaves(argument.type())) {
      String bits = terms.formula.unknown(sort(universe.shapes.width(leaf)));
      String poison =
          argument.attributes().has(AttributeKind.NO_UNDEF)
              ? FALSE
              : terms.formula.unknown(Terms.BOOL);
      lanes.add(
          leaf.isPointer()
              ? universe.objects.argument(leaf, argument.attributes(), bits, poison)
              : new Lane(bits, poison));
    }
    arguments.add(lanes);
    for (Argument other : function.arguments().subList(0, argument.index())) {
      if (argument.type().isPointer()
          && other.type().isPointer()
          && (isAlone(argument) || isAlone(other))) {
        String object = lanes.get(0).object();
        terms.formula.assume(
            or(
                eq(object, Allocations.NONE),
                ne(object, arguments.get(other.index()).get(0).object())));
      }
    }
  }

  private static boolean isAlone(Argument argument) {
    return argument.attributes().has(AttributeKind.BY_VAL)
        || argument.attributes().has(AttributeKind.NO_ALIAS);
  }

  /** A read must know every constant that its pointer may point into. */
  private void placeGlobals(IrFunction user) {
    Set<Value> seen = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>();
    for (Instruction instruction : user.instructions()) {
      Collections.addAll(
          pending, instruction instanceof Call call ? call.arguments() : instruction.operands());
    }
    for (Value value; (value = pending.poll()) != null; ) {
      if (value instanceof GlobalVariable variable && seen.add(variable)) {
        universe.objects.global(variable);
      } else if (value instanceof Constant && !(value instanceof GlobalValue) && seen.add(value)) {
        IntStream.range(0, value.operandCount()).mapToObj(value::operand).forEach(pending::add);
      }
    }
  }

  /** The ways for the second to go wrong: in its effects, and in each lane of its result. */
  private List<String> faults(List<Type> types) {
    String ends = not(second.paths.overrun);
    List<String> faults =
        new ArrayList<>(List.of(or(second.traps(), and(ends, not(effectsAgree())))));
    boolean bothReturn = !first.returns.equals(FALSE) && !second.returns.equals(FALSE);
    for (int i = 0; i < types.size(); i++) {
      String agrees =
          bothReturn
              ? universe.refines(first.result.get(i), second.result.get(i), types.get(i))
              : TRUE;
      faults.add(and(ends, first.returns, not(agrees)));
    }
    return faults;
  }

  private String effectsAgree() {
    String memory =
        universe.refines(first.memory.sight(this::outlives), second.memory.sight(this::outlives));
    return terms.share(
        and(
            first.calls.areRefinedBy(second.calls),
            or(first.risks(), not(second.risks())),
            or(not(first.returns), second.returns),
            or(not(first.unwinds), second.unwinds),
            or(not(or(first.returns, first.unwinds)), memory)));
  }

  private String outlives(String object) {
    List<String> conditions = new ArrayList<>(List.of(Allocations.isForeign(object)));
    for (Argument argument : function.arguments()) {
      if (argument.attributes().has(AttributeKind.BY_VAL)
          || argument.attributes().has(AttributeKind.DEAD_ON_RETURN)) {
        conditions.add(ne(object, arguments.get(argument.index()).get(0).object()));
      }
    }
    return and(conditions);
  }

  /** Has a solution if the second function does what the first cannot. */
  public String difference() {
    return terms.formula.asserting(difference, choices.favoured);
  }

  /** Into how many cases the difference falls, in each precision that guesses. */
  public int caseCount() {
    return cases.size();
  }

  /** One of those cases; null if it plainly has no solution. */
  public @Nullable String difference(int number) {
    String part = cases.get(number);
    return part.equals(FALSE) ? null : terms.formula.asserting(part, List.of());
  }

  /** Whether other guesses of the first function's choices may prove more. */
  public boolean hasOtherGuesses() {
    return Stream.of(Choices.FREEZE, Choices.UNDEF, Choices.FLUSH).anyMatch(choices::hasMade);
  }

  /** Has one if a defined run goes past the bound on iterations. */
  public String overrun() {
    return terms.formula.asserting(
        and(not(first.traps()), or(first.paths.overrun, second.paths.overrun)), List.of());
  }

  /** Has one if some defined run ends within that bound. */
  public String completion() {
    return terms.formula.asserting(
        not(or(first.traps(), first.paths.overrun, second.paths.overrun)), List.of());
  }

  /** What a run may go past, in words. */
  public String bound() {
    return (first.paths.overran || second.paths.overran
            ? first.paths.iterations + " iterations"
            : Library.LONGEST + " characters")
        + (isScalable() ? " and vscale " + vscale() : "");
  }

  public boolean hasLoops() {
    return !or(first.paths.overrun, second.paths.overrun).equals(FALSE);
  }

  public boolean hasAbstracted() {
    return universe.hasAbstracted;
  }

  public boolean hasGuessed() {
    return choices.hasGuessed;
  }

  public boolean isScalable() {
    return universe.shapes.sawScalable;
  }

  public int vscale() {
    return universe.shapes.vscale;
  }

  /** Why a solution may be no real difference. */
  public String doubt() {
    String doubt = universe.doubt();
    return doubt != null ? doubt : "the solver's input shows no difference when it is run";
  }

  /** The solution that the solver has just found. */
  public Witness witness(Solver solver) {
    List<List<Witness.Scalar>> values =
        function.arguments().stream()
            .map(argument -> scalars(arguments.get(argument.index()), argument.type(), solver))
            .toList();
    List<Witness.Cell> memory = new ArrayList<>();
    for (Lane read : universe.firstReads.stream().limit(MOST_CELLS).toList()) {
      Witness.Place place = place(read, solver);
      if (place != null) {
        memory.add(
            new Witness.Cell(
                place,
                valueOf(terms.apply("memory", sort(Byte.SIZE), read.object(), read.bits()), solver)
                    .intValue()));
      }
    }
    List<List<Witness.Scalar>> results =
        first.calls.events.stream()
            .limit(MOST_CELLS)
            .filter(event -> valueOf(event.when(), solver).signum() != 0)
            .map(event -> scalars(event.result(), event.resultType(), solver))
            .toList();
    return new Witness(values, memory, results);
  }

  private List<Witness.Scalar> scalars(List<Lane> lanes, Type type, Solver solver) {
    List<Type> leaves = universe.shapes.leaves(type);
    List<Witness.Scalar> scalars = new ArrayList<>();
    for (int i = 0; i < lanes.size(); i++) {
      Lane lane = lanes.get(i);
      ApInt bits = ApInt.of(universe.shapes.width(leaves.get(i)), valueOf(lane.bits(), solver));
      scalars.add(
          new Witness.Scalar(
              bits,
              valueOf(lane.poison(), solver).signum() != 0,
              leaves.get(i).isPointer() ? place(lane, solver) : null));
    }
    return scalars;
  }

  private Witness.@Nullable Place place(Lane pointer, Solver solver) {
    int object = valueOf(pointer.object(), solver).intValue();
    long address = valueOf(pointer.bits(), solver).longValue();
    String name = universe.objects.nameOf(object);
    long start =
        name.isEmpty()
            ? address
            : valueOf(universe.objects.start(literal(object, Allocations.BITS)), solver)
                .longValue();
    return object == 0 ? null : new Witness.Place(object, name, address, address - start);
  }

  private BigInteger valueOf(String term, Solver solver) {
    return solver.valueOf(
        term.startsWith("u") || term.startsWith("#") ? term : terms.formula.closeOver(term));
  }
}
