package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Integers;
import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.meaning.Step;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each lane of an instruction the meaning that the rules' prover has for it. */
final class Arithmetic {
  /** The flags that let a result be inexact. */
  static final int LICENCES = Flags.REASSOC | Flags.ARCP | Flags.CONTRACT | Flags.AFN;

  private static final Set<Operation> FLUSHING =
      EnumSet.of(Operation.FADD, Operation.FSUB, Operation.FMUL, Operation.FDIV, Operation.FREM);

  private static final Map<Enum<?>, Operation> OPERATIONS = new HashMap<>();

  static {
    for (Operation operation : Operation.values()) {
      OPERATIONS.putIfAbsent(operation.inIr(), operation);
    }
  }

  private final Universe universe;
  private final Terms terms;
  private final Choices choices;

  Arithmetic(Universe universe, Choices choices) {
    this.universe = universe;
    this.terms = universe.terms;
    this.choices = choices;
  }

  /** What stands for an opcode or an intrinsic; null if it has no meaning by lanes. */
  static @Nullable Operation operation(Enum<?> inIr) {
    return OPERATIONS.get(inIr);
  }

  /** One operation, on lanes of these types. */
  record Site(Operation operation, int flags, @Nullable Predicate predicate, Type from, Type to) {
    Site(Operation operation, Type type) {
      this(operation, Flags.NONE, null, type, type);
    }
  }

  Lane apply(Site site, Lane... operands) {
    return applyWithOverflow(site, operands).get(0);
  }

  /** The result, and for an operation that gives a pair its second member. */
  List<Lane> applyWithOverflow(Site site, Lane... operands) {
    Step step = step(site, operands);
    if (step == null) {
      return List.of(
          opaque(
              site.operation
                  + " "
                  + site.predicate
                  + " "
                  + site.from.scalarType()
                  + " "
                  + site.to.scalarType(),
              site.to,
              site.flags,
              operands));
    }
    boolean isRough = universe.isAbstract && isHard(site.operation, operands);
    universe.hasAbstracted |= isRough;
    List<Lane> pair =
        isRough && !step.from().isFloat()
            ? abstracted(site, step)
            : exact(site, step, operands[0], isRough ? terms.roughFloats : terms.floats);
    Lane result = mayFlush(site.operation, pair.get(0), step.to(), true);
    return List.of(licensed(site, step, result), pair.get(1));
  }

  /** A result that may be inexact can stand only for one of its magnitude that may be so too. */
  private Lane licensed(Site site, Step step, Lane result) {
    boolean rounds =
        step.from().isFloat()
            && step.to().isFloat()
            && site.operation != Operation.FNEG
            && site.operation != Operation.FABS
            && site.operation != Operation.COPYSIGN;
    if (!rounds || (site.flags & LICENCES) == 0) {
      return result;
    }
    return spoiled(
        result,
        site.flags & LICENCES,
        site.to.scalarType().toString(),
        terms.share(Floats.withSign(result.bits(), FALSE, step.to())));
  }

  /**
   * Stands in for flags that have no formula: each makes poison wherever the solver likes, but
   * alike in both functions.
   */
  private Lane spoiled(Lane result, int flags, String name, String... key) {
    Lane spoiled = result;
    for (int flag : each(flags)) {
      universe.doubt("what " + Flags.keyword(flag) + " allows");
      spoiled = spoiled.poisonedIf(terms.apply(name + " under " + flag, Terms.BOOL, key));
    }
    return terms.share(spoiled);
  }

  static List<Integer> each(int flags) {
    return IntStream.range(0, Integer.SIZE)
        .map(i -> flags & (1 << i))
        .filter(flag -> flag != 0)
        .boxed()
        .toList();
  }

  /** The function's mode for subnormals lets the basic operations flush them. */
  private Lane mayFlush(Operation operation, Lane lane, Scalar format, boolean isResult) {
    Lane flushed = FLUSHING.contains(operation) ? universe.flushed(lane, format, isResult) : lane;
    if (flushed.bits().equals(lane.bits())) {
      return lane;
    }
    String flushes = choices.next(Choices.FLUSH, 0, List.of(lane.bits(), isResult));
    return terms.share(
        new Lane(ite(flushes, flushed.bits(), lane.bits()), lane.poison()).with(lane.leeway()));
  }

  private List<Lane> exact(Site site, Step step, Lane first, Floats floats) {
    boolean isFloat = step.from().isFloat() || step.to().isFloat();
    Meaning meaning = isFloat ? floats.meaning(step) : Integers.meaning(step);
    Lane result =
        terms.share(
            new Lane(meaning.bits(), meaning.poison())
                .with(step.to().isFloat() ? leeway(site, first) : Lane.Leeway.NONE));
    return List.of(result, terms.share(new Lane(toBit(meaning.overflow()), result.poison())));
  }

  private static boolean isHard(Operation operation, Lane[] operands) {
    return switch (operation) {
      case MUL, UMULO, SMULO ->
          valueOf(operands[0].bits()) == null && valueOf(operands[1].bits()) == null;
      case UDIV, SDIV, UREM, SREM, FADD, FSUB, FMUL, FDIV, FREM, FMA, FMULADD, SQRT ->
          Arrays.stream(operands).anyMatch(operand -> valueOf(operand.bits()) == null);
      default -> false;
    };
  }

  /** An integer of which little is known but that equal operands give it again. */
  private List<Lane> abstracted(Site site, Step step) {
    int width = step.from().bits();
    String a = step.operand(0);
    String b = step.operand(1);
    if (site.operation.commutes()) {
      String isOrdered = terms.share(of("bvule", a, b));
      String least = terms.share(ite(isOrdered, a, b));
      b = terms.share(ite(isOrdered, b, a));
      a = least;
    }
    String name = site.operation + " " + width;
    String zero = literal(0, width);
    // A first operand of zero gives zero, and breaks no promise.
    String isZero = terms.same(a, zero);
    List<String> breaches = new ArrayList<>();
    for (Flag flag : List.of(Flag.NUW, Flag.NSW, Flag.EXACT)) {
      if (step.has(flag).equals(TRUE)) {
        breaches.add(terms.apply(name + " breaks " + flag, Terms.BOOL, a, b));
      }
    }
    Lane result =
        terms.share(
            new Lane(
                ite(isZero, zero, terms.apply(name, sort(width), a, b)),
                or(step.anyPoison(), and(not(isZero), or(breaches)))));
    return List.of(
        result,
        new Lane(
            site.operation.givesPair() ? terms.apply(name + " overflows", sort(1), a, b) : "#b0",
            result.poison()));
  }

  /** The form that arithmetic gives a float. */
  Lane canonical(Lane lane, Type type) {
    Scalar format = universe.shapes.scalar(type);
    if (format == null) {
      return opaque("canonicalize " + type.scalarType(), type, Flags.NONE, lane);
    }
    Lane flushed = universe.flushed(universe.flushed(lane, format, false), format, true);
    String bits =
        terms.floats.encode(
            terms.floats.decode(flushed.bits(), format),
            choices.next("float " + Floats.NAN_SIGN, 0, lane),
            format);
    return new Lane(bits, lane.poison()).with(new Lane.Leeway(FALSE, TRUE, FALSE));
  }

  private static Lane.Leeway leeway(Site site, Lane first) {
    String anyZero = (site.flags & Flags.NSZ) != 0 ? TRUE : FALSE;
    return switch (site.operation) {
      case FNEG ->
          new Lane.Leeway(FALSE, first.leeway().anyNan(), or(anyZero, first.leeway().anyZero()));
      case FABS, COPYSIGN -> new Lane.Leeway(FALSE, FALSE, anyZero);
      default -> new Lane.Leeway(FALSE, TRUE, anyZero);
    };
  }

  String traps(Site site, Lane... operands) {
    return Integers.traps(requireNonNull(step(site, operands)));
  }

  /** What fast-math flags say of a select's, a phi's or a call's result. */
  Lane withFlags(Lane lane, int flags, Type type) {
    if (!type.isFloatOrFloatVector() || flags == Flags.NONE) {
      return lane;
    }
    Step step = step(new Site(Operation.SELECT, flags, null, type, type), lane);
    if (step == null) {
      return spoiled(lane, flags & ~LICENCES, type.scalarType().toString(), lane.bits());
    }
    Meaning meaning = terms.floats.withFlags(step, new Meaning(lane.bits(), lane.poison()));
    Lane.Leeway old = lane.leeway();
    return terms.share(
        new Lane(meaning.bits(), meaning.poison())
            .with(
                new Lane.Leeway(
                    old.anyValue(), old.anyNan(), (flags & Flags.NSZ) != 0 ? TRUE : old.anyZero()))
            .computedFrom(List.of(lane)));
  }

  /** Some function of the operands, of which only that is known. */
  Lane opaque(String name, Type type, int flags, Lane... operands) {
    universe.doubt(name.split(" ", -1)[0].toLowerCase(Locale.ROOT) + " on " + type.scalarType());
    String[] bits = Arrays.stream(operands).map(Lane::bits).toArray(String[]::new);
    return spoiled(universe.result(name, type.scalarType(), bits).get(0), flags, name, bits)
        .poisonedIf(or(Arrays.stream(operands).map(Lane::poison).toList()));
  }

  private @Nullable Step step(Site site, Lane... operands) {
    Scalar from = universe.shapes.scalar(site.from);
    Scalar to = universe.shapes.scalar(site.to);
    if (from == null || to == null) {
      return null;
    }
    List<Meaning> meanings = new ArrayList<>();
    for (Lane operand : operands) {
      Lane seen =
          site.operation == Operation.FCMP
              ? universe.flushed(operand, from, false)
              : mayFlush(site.operation, operand, from, false);
      meanings.add(new Meaning(seen.bits(), seen.poison()));
    }
    // One order for both functions lets the solver see equal terms at once.
    if (site.operation.commutes()
        && !site.operation.isCompare()
        && operands[0].bits().compareTo(operands[1].bits()) < 0) {
      Collections.swap(meanings, 0, 1);
    }
    Predicate predicate = site.predicate;
    String code =
        predicate == null ? "" : bits(predicate.outcomes() | (predicate.isSigned() ? 8 : 0), 4);
    Map<Integer, String> made = new HashMap<>();
    return new Step(
        site.operation,
        meanings,
        code,
        from,
        to,
        flag -> (site.flags & bitOf(flag)) != 0 ? TRUE : FALSE,
        number ->
            made.computeIfAbsent(
                number,
                unused ->
                    choices.next(
                        "float " + number,
                        0,
                        List.of(site.operation, meanings.stream().map(Meaning::bits).toList()))));
  }

  /** The poison argument of abs, ctlz and cttz is given as NSW. */
  private static int bitOf(Flag flag) {
    return flag == Flag.NZ ? Flags.NSW : Flags.byKeyword(flag.keyword());
  }
}
