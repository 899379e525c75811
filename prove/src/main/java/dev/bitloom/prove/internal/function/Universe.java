package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Scalar;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that the two functions share: their input, and what unknown callees do. */
final class Universe {
  /** A call that writes nothing, which gives the same result whenever it sees the same. */
  record PureCall(
      String callee,
      String when,
      List<Lane> arguments,
      List<Type> types,
      Sight sight,
      List<Lane> result,
      Set<Claims.Claim> claims,
      String fails) {}

  final Terms terms = new Terms();
  final Shapes shapes;
  final Allocations objects;
  final List<PureCall> pureCalls = new ArrayList<>();

  /** The addresses of the first memory that are read, as pointers. */
  final Set<Lane> firstReads = new LinkedHashSet<>();

  /** The first thing that is modelled more loosely than it is meant. */
  private @Nullable String doubt;

  /**
   * Whether products, quotients and float arithmetic are unknown functions, which is quick if they
   * stay.
   */
  final boolean isAbstract;

  boolean hasAbstracted;
  private final AttributeSet attributes;

  Universe(IrFunction function, int vscale, boolean isAbstract) {
    this.isAbstract = isAbstract;
    this.attributes = function.attributes().function();
    shapes = new Shapes(function.module().dataLayout(), vscale);
    objects = new Allocations(terms, shapes, nullIsValid(function));
  }

  static boolean nullIsValid(IrFunction function) {
    return function.hasAttribute(AttributeKind.NULL_POINTER_IS_VALID)
        || function.attributes().function().has("null-pointer-is-valid");
  }

  /** A float as a compare sees it, which for a subnormal depends on the function's mode. */
  Lane flushed(Lane lane, Scalar format, boolean isResult) {
    Attribute stated = format.equals(Scalar.FLOAT) ? attributes.find("denormal-fp-math-f32") : null;
    stated = stated != null ? stated : attributes.find("denormal-fp-math");
    String[] modes = stated == null ? new String[] {"ieee"} : stated.value().split(",", -1);
    String mode = modes[isResult ? 0 : modes.length - 1];
    if (mode.equals("ieee")) {
      return lane;
    }
    String which = mode.equals("dynamic") ? format + " " + isResult : "";
    String flushes = which.isEmpty() ? TRUE : terms.apply("flushes " + which, Terms.BOOL);
    String keepsSign =
        which.isEmpty()
            ? mode.equals("preserve-sign") ? TRUE : FALSE
            : terms.apply("keeps sign " + which, Terms.BOOL);
    return flushed(lane, format, flushes, keepsSign);
  }

  /** A float that, on some condition, is a zero in place of a subnormal. */
  Lane flushed(Lane lane, Scalar format, String flushes, String keepsSign) {
    String zero =
        Floats.withSign(
            bits(0, format.bits()), and(keepsSign, Floats.sign(lane.bits(), format)), format);
    return terms.share(
        new Lane(
            ite(
                and(flushes, terms.floats.test("isSubnormal", lane.bits(), format)),
                zero,
                lane.bits()),
            lane.poison()));
  }

  void doubt(String what) {
    doubt = doubt != null ? doubt : what + " is not modelled";
  }

  @Nullable String doubt() {
    return doubt;
  }

  /** A value from outside that is not poison, and depends on some terms alone. */
  List<Lane> result(String function, Type type, String... arguments) {
    List<Lane> lanes = new ArrayList<>();
    for (Type leaf : shapes.leaves(type)) {
      int width = shapes.width(leaf);
      String bits =
          terms.apply(function + " " + lanes.size() + " " + width, sort(width), arguments);
      lanes.add(
          leaf.isPointer()
              ? Lane.pointer(bits, FALSE, objects.at(bits, leaf))
              : new Lane(bits, FALSE));
    }
    return lanes;
  }

  /** The same for what a callee returns, which may be poison. */
  List<Lane> returned(String function, Type type, String... arguments) {
    List<Lane> lanes = result(function, type, arguments);
    return IntStream.range(0, lanes.size())
        .mapToObj(
            i ->
                lanes
                    .get(i)
                    .poisonedIf(
                        terms.apply(function + " " + i + " is poison", Terms.BOOL, arguments)))
        .toList();
  }

  /** Whether an observer who expects some lanes must accept others. */
  String refines(List<Lane> expected, List<Lane> found, List<Type> types) {
    return and(
        IntStream.range(0, types.size())
            .mapToObj(i -> refines(expected.get(i), found.get(i), types.get(i)))
            .toList());
  }

  String refines(Lane expected, Lane found, Type type) {
    String same = terms.same(expected.bits(), found.bits());
    Scalar format = type.isFloat() ? shapes.scalar(type) : null;
    if (format != null) {
      Floats floats = terms.floats;
      String sameSign = eq(Floats.sign(expected.bits(), format), Floats.sign(found.bits(), format));
      same =
          or(
              same,
              and(
                  floats.test("isNaN", expected.bits(), format),
                  floats.test("isNaN", found.bits(), format),
                  or(expected.leeway().anyNan(), sameSign)),
              and(
                  expected.leeway().anyZero(),
                  floats.test("isZero", expected.bits(), format),
                  floats.test("isZero", found.bits(), format)));
    } else if (type.isPointer() && !expected.object().equals(found.object())) {
      same =
          and(
              same,
              or(terms.same(expected.object(), found.object()), objects.isAdrift(expected, type)));
    }
    same = and(same, or(expected.wavers(), not(found.wavers())));
    return terms.share(
        or(expected.poison(), and(not(found.poison()), or(expected.leeway().anyValue(), same))));
  }

  /** Whether what one sight shows may stand for another, at an address that the solver picks. */
  String refines(Sight expected, Sight found) {
    if (expected.isBlind() || (expected.isUntouched() && found.isUntouched())) {
      return TRUE;
    }
    String object = terms.formula.unknown(sort(Allocations.BITS));
    String address = terms.formula.unknown(sort(Long.SIZE));
    Octet before = expected.read(object, address);
    Octet after = found.read(object, address);
    String sameObject =
        or(
            terms.same(before.object(), after.object()),
            terms.same(before.object(), Allocations.NONE),
            terms.same(before.object(), Octet.NUMBER),
            terms.same(after.object(), Octet.NUMBER));
    String same =
        or(before.undef(), and(not(after.undef()), eq(before.bits(), after.bits()), sameObject));
    return terms.share(
        or(not(expected.covers().apply(object)), before.poison(), and(not(after.poison()), same)));
  }
}
