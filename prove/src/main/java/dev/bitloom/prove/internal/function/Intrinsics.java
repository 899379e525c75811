package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The intrinsics whose result depends on their arguments alone. */
final class Intrinsics {

  private final Terms terms;
  private final Shapes shapes;
  private final Operations operations;
  private final Arithmetic arithmetic;

  Intrinsics(Universe universe, Operations operations) {

    this.terms = universe.terms;
    this.shapes = universe.shapes;
    this.operations = operations;
    this.arithmetic = operations.arithmetic;
  }

  /** Null for an intrinsic that is not one of these. */
  @Nullable List<Lane> apply(Call call, List<List<Lane>> arguments) {
    Intrinsic intrinsic = Intrinsic.of(call);
    Type type = call.type();
    Operation operation = Arithmetic.operation(intrinsic);
    if (intrinsic == Intrinsic.NONE) {
      return null;
    } else if (operation != null) {
      return byLanes(call, operation, arguments);
    } else if (intrinsic.isIn("vector.reduce.")) {
      return List.of(arithmetic.withFlags(reduced(call, arguments), call.flags(), type));
    }
    List<Lane> first = arguments.isEmpty() ? List.of() : arguments.get(0);
    return switch (intrinsic) {
      case EXPECT,
          EXPECT_WITH_PROBABILITY,
          SSA_COPY,
          ARITHMETIC_FENCE,
          LAUNDER_INVARIANT_GROUP,
          STRIP_INVARIANT_GROUP,
          THREADLOCAL_ADDRESS ->
          first;
      case VSCALE -> {
        shapes.sawScalable = true;
        int width = shapes.width(type);
        yield List.of(
            new Lane(
                literal(shapes.vscale, width),
                ApInt.of(Integer.SIZE, shapes.vscale).activeBits() > width ? TRUE : FALSE));
      }
      case STEPVECTOR, EXPERIMENTAL_STEPVECTOR ->
          each(type, i -> new Lane(literal(i, shapes.width(type)), FALSE));
      case VECTOR_REVERSE, EXPERIMENTAL_VECTOR_REVERSE ->
          each(type, i -> first.get(first.size() - 1 - i));
      case VECTOR_INTERLEAVE2 -> each(type, i -> arguments.get(i % 2).get(i / 2));
      case VECTOR_EXTRACT, EXPERIMENTAL_VECTOR_EXTRACT -> {
        long start = start(call, type);
        yield each(
            type,
            i ->
                start + shapes.count(type) <= first.size()
                    ? first.get((int) start + i)
                    : operations.poison(type));
      }
      case VECTOR_INSERT, EXPERIMENTAL_VECTOR_INSERT -> {
        List<Lane> part = arguments.get(1);
        long start = start(call, call.argument(1).type());
        yield each(
            type,
            i ->
                start + part.size() > first.size()
                    ? operations.poison(type)
                    : i >= start && i < start + part.size()
                        ? part.get(i - (int) start)
                        : first.get(i));
      }
      case GET_ACTIVE_LANE_MASK ->
          each(
              type,
              i -> isActive(first.get(0), i, arguments.get(1).get(0), call.argument(0).type()));
      case SMUL_FIX, SMUL_FIX_SAT, UMUL_FIX, UMUL_FIX_SAT ->
          each(type, i -> fixedPointProduct(call, first.get(i), arguments.get(1).get(i)));
      case CANONICALIZE ->
          each(
              type,
              i ->
                  arithmetic.withFlags(
                      arithmetic.canonical(first.get(i), type), call.flags(), type));
      case PTRMASK ->
          each(
              type,
              i -> masked(first.get(i), arguments.get(1).get(i), type, call.argument(1).type()));
      case IS_FPCLASS ->
          each(
              type,
              i ->
                  new Lane(
                      toBit(
                          isInClass(
                              first.get(i),
                              call.argument(0).type(),
                              ((IntConstant) call.argument(1)).longValue())),
                      first.get(i).poison()));
      case FPTOSI_SAT, FPTOUI_SAT ->
          each(
              type,
              i ->
                  saturated(
                      first.get(i),
                      call.argument(0).type(),
                      type,
                      intrinsic == Intrinsic.FPTOSI_SAT));
      default ->
          intrinsic.isLanewise() || intrinsic == Intrinsic.POWI
              ? each(
                  type,
                  i ->
                      arithmetic.withFlags(
                          arithmetic.opaque(
                              intrinsic.baseName() + " " + call.functionType(),
                              type,
                              call.flags() & Arithmetic.LICENCES,
                              Operations.across(arguments, i)),
                          call.flags(),
                          type))
              : null;
    };
  }

  private List<Lane> each(Type type, IntFunction<Lane> lanes) {
    return IntStream.range(0, shapes.count(type)).mapToObj(lanes).map(terms::share).toList();
  }

  private long start(Call call, Type part) {
    long index =
        ((IntConstant) call.argument(call.argumentCount() - 1)).value().limitedValue(1 << 20);
    return part.isScalable() ? index * shapes.vscale : index;
  }

  private List<Lane> byLanes(Call call, Operation operation, List<List<Lane>> arguments) {
    Type from = call.argument(0).type();
    int flags =
        operation.hasFlagArgument()
            ? Constants.isZero(call.argument(1)) ? Flags.NONE : Flags.NSW
            : call.flags();
    Arithmetic.Site site =
        new Arithmetic.Site(
            operation, flags, null, from, operation.givesPair() ? from : call.type());
    List<Lane> values = new ArrayList<>();
    List<Lane> overflows = new ArrayList<>();
    for (int i = 0; i < shapes.count(from); i++) {
      List<Lane> pair =
          arithmetic.applyWithOverflow(
              site, Operations.across(arguments.subList(0, operation.arity()), i));
      values.add(pair.get(0));
      overflows.addAll(pair.subList(1, operation.givesPair() ? 2 : 1));
    }
    values.addAll(overflows);
    return values;
  }

  private Lane reduced(Call call, List<List<Lane>> arguments) {
    String name = Intrinsic.of(call).baseName();
    Operation operation =
        switch (name.substring(name.lastIndexOf('.') + 1)) {
          case "fmax" -> Operation.MAXNUM;
          case "fmin" -> Operation.MINNUM;
          case "fmaximum" -> Operation.MAXIMUM;
          case "fminimum" -> Operation.MINIMUM;
          default ->
              Operation.valueOf(name.substring(name.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT));
        };
    Arithmetic.Site site =
        new Arithmetic.Site(operation, call.flags(), null, call.type(), call.type());
    return arguments.stream()
        .flatMap(List::stream)
        .reduce((sum, lane) -> arithmetic.apply(site, sum, lane))
        .orElseThrow();
  }

  private Lane isActive(Lane base, int lane, Lane count, Type type) {
    int width = shapes.width(type);
    int wide = width + Integer.SIZE;
    String index = of("bvadd", resize(base.bits(), width, wide, false), bits(lane, wide));
    // Releases differ on a count of zero, so a proof holds for both readings.
    String isEmpty =
        and(eq(count.bits(), bits(0, width)), terms.apply("an empty mask is poison", Terms.BOOL));
    return new Lane(
        toBit(of("bvult", index, resize(count.bits(), width, wide, false))),
        or(base.poison(), count.poison(), isEmpty));
  }

  /** It may round either way. One that does not fit saturates, or else is poison. */
  private Lane fixedPointProduct(Call call, Lane a, Lane b) {
    String name = Intrinsic.of(call).baseName();
    boolean signed = name.startsWith("llvm.smul");
    int width = shapes.width(call.type());
    int wide = 2 * width + 1;
    String scale = bits(((IntConstant) call.argument(2)).longValue(), wide);
    String exact =
        terms.share(
            of(
                "bvmul",
                resize(a.bits(), width, wide, signed),
                resize(b.bits(), width, wide, signed)));
    String down = terms.share(of("bvashr", exact, scale));
    String goesUp =
        and(
            ne(of("bvshl", down, scale), exact),
            operations.choices.next("rounds up", 0, Set.copyOf(List.of(a.bits(), b.bits()))));
    String rounded = terms.share(ite(goesUp, of("bvadd", down, bits(1, wide)), down));
    String low = resize(rounded, wide, width, false);
    String overflows = ne(resize(low, width, wide, signed), rounded);
    String limit =
        signed ? ite(bit(rounded, wide - 1), signedMin(width), signedMax(width)) : bits(-1, width);
    return new Lane(
        ite(overflows, limit, low),
        or(a.poison(), b.poison(), name.endsWith(".sat") ? FALSE : overflows));
  }

  private Lane masked(Lane pointer, Lane mask, Type type, Type maskType) {
    String cleared =
        resize(of("bvnot", mask.bits()), shapes.width(maskType), shapes.width(type), false);
    return Lane.pointer(
        of("bvand", pointer.bits(), of("bvnot", cleared)),
        or(pointer.poison(), mask.poison()),
        pointer.object());
  }

  String isInClass(Lane lane, Type type, long mask) {
    return ne(
        of("bvand", terms.floats.classOf(lane.bits(), format(type), 10), bits(mask, 10)),
        bits(0, 10));
  }

  private Scalar format(Type type) {
    Scalar format = shapes.scalar(type);
    if (format == null) {
      throw new Undecidable("the type " + type.scalarType() + " is not modelled");
    }
    return format;
  }

  Lane saturated(Lane lane, Type from, Type to, boolean signed) {
    Floats floats = terms.floats;
    Scalar format = format(from);
    int width = shapes.width(to);
    String limit =
        ite(
            Floats.sign(lane.bits(), format),
            signed ? signedMin(width) : bits(0, width),
            signed ? signedMax(width) : bits(-1, width));
    String number =
        ite(
            floats.fits(lane.bits(), format, width, signed),
            floats.toInteger(lane.bits(), format, width),
            limit);
    return new Lane(
        ite(floats.test("isNaN", lane.bits(), format), bits(0, width), number), lane.poison());
  }
}
