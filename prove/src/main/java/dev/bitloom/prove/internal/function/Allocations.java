package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects in memory that both functions see. Each has a number: 0 for none, then the globals
 * and whatever else there is, then the locals that others can reach, and last those that nobody
 * can.
 */
final class Allocations {
  static final int BITS = 8;
  static final String NONE = literal(0, BITS);
  private static final int FIRST_SHARED_LOCAL = 128;
  private static final int FIRST_PRIVATE_LOCAL = 192;
  private static final int LAST = 254;
  private static final String ADDRESS = sort(Long.SIZE);

  private record Extent(String bytes, Align alignment) {}

  private final Terms terms;
  private final Shapes shapes;
  private final boolean nullIsValid;
  private final Map<String, String> globals = new LinkedHashMap<>();
  private final Map<String, String> sharedLocals = new HashMap<>();

  /** For each object that pointers come from, the function that owns it alone; else null. */
  private final Map<String, @Nullable Object> sources = new LinkedHashMap<>();

  private final Map<String, GlobalVariable> constants = new LinkedHashMap<>();
  private final Map<String, Extent> locals = new HashMap<>();

  /**
   * The objects that may be another in truth: globals that can be merged or replaced, and what a
   * noalias argument points to.
   */
  private final Set<String> overlapping = new LinkedHashSet<>();

  private int nextPrivate = FIRST_PRIVATE_LOCAL;
  private boolean comparesAddresses;

  Allocations(Terms terms, Shapes shapes, boolean nullIsValid) {
    this.terms = terms;
    this.shapes = shapes;
    this.nullIsValid = nullIsValid;
    terms.formula.assume(
        and(eq(start(NONE), bits(0, Long.SIZE)), eq(size(NONE), bits(0, Long.SIZE))));
  }

  String start(String object) {
    return terms.apply("start", ADDRESS, object);
  }

  String size(String object) {
    return terms.apply("size", ADDRESS, object);
  }

  boolean mayUseNull(Type pointer) {
    return nullIsValid || pointer.scalarType().addressSpace() != 0;
  }

  /** By number. */
  Map<String, GlobalVariable> constants() {
    return constants;
  }

  /** The name of the global with a number; empty if there is none. */
  String nameOf(int object) {
    return globals.entrySet().stream()
        .filter(entry -> entry.getValue().equals(literal(object, BITS)))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("");
  }

  /** What pairs a global with the other module's. */
  static String key(GlobalValue global) {
    return global.name().isEmpty()
        ? "\0" + global.module().globals().indexOf(global)
        : global.name();
  }

  static Align alignment(GlobalVariable variable, DataLayout layout) {
    Align stated = variable.alignment();
    return stated != null
        ? stated
        : !variable.valueType().isSized()
            ? Align.ONE
            : variable.definitiveInitializer() != null
                ? layout.preferredAlignment(variable.valueType())
                : layout.abiAlignment(variable.valueType());
  }

  Lane global(GlobalValue global) {
    String name = key(global);
    boolean isNew = !globals.containsKey(name);
    String object =
        globals.computeIfAbsent(name, unused -> number(globals.size() + 1, FIRST_SHARED_LOCAL));
    int width = shapes.width(global.type());
    if (isNew) {
      describe(object, global);
    }
    if (global instanceof GlobalVariable variable) {
      // The second module may have raised it.
      terms.formula.assume(
          isAligned(start(object), Long.SIZE, alignment(variable, shapes.layout).bytes()));
    }
    String address = terms.share(resize(start(object), Long.SIZE, width, false));
    String isAbsent =
        global.linkage() == Linkage.EXTERN_WEAK ? terms.apply("absent", Terms.BOOL, object) : FALSE;
    return terms.share(
        Lane.pointer(
            ite(isAbsent, literal(0, width), address), FALSE, ite(isAbsent, NONE, object)));
  }

  private void describe(String object, GlobalValue global) {
    addSource(object, global.type(), null);
    if (global.isInterposable()
        || global.unnamedAddress() == GlobalValue.UnnamedAddress.UNNAMED_ADDR) {
      overlapping.add(object);
    }
    if (global instanceof GlobalVariable variable && variable.valueType().isSized()) {
      String stated = bits(shapes.allocSize(variable.valueType()), Long.SIZE);
      terms.formula.assume(
          variable.definitiveInitializer() != null
              ? eq(size(object), stated)
              : of("bvuge", size(object), stated));
    } else if (global instanceof IrFunction function) {
      Align alignment = shapes.layout.functionPointerAlignment(function.alignment());
      terms.formula.assume(
          and(
              ne(size(object), bits(0, Long.SIZE)),
              isAligned(start(object), Long.SIZE, alignment.bytes())));
    }
    if (global instanceof GlobalVariable variable && variable.isConstant()) {
      constants.put(object, variable);
    } else if (global instanceof GlobalVariable) {
      assumeWritable(object);
    }
  }

  /**
   * A new local of some owner's.
   *
   * @param sharedName what pairs it with the other function's, if others can reach it; else null
   */
  Lane local(
      Type pointer, String bytes, Align alignment, @Nullable String sharedName, Object owner) {
    String object =
        sharedName == null
            ? number(nextPrivate++, LAST)
            : sharedLocals.computeIfAbsent(
                sharedName,
                unused -> number(FIRST_SHARED_LOCAL + sharedLocals.size(), FIRST_PRIVATE_LOCAL));
    Extent seconds = locals.putIfAbsent(object, new Extent(bytes, alignment));
    if (seconds != null) {
      if (!bytes.equals(seconds.bytes) || alignment.bytes() > seconds.alignment.bytes()) {
        throw new Undecidable(
            "a local that others can reach has changed its size, or lost alignment");
      }
    } else {
      addSource(object, pointer, sharedName == null ? owner : null);
      String fits =
          of("bvult", bytes, bits(1L << Math.min(shapes.width(pointer) - 2, 40), Long.SIZE));
      terms.formula.assume(
          and(
              or(not(fits), eq(size(object), bytes)),
              isAligned(start(object), Long.SIZE, alignment.bytes())));
    }
    return terms.share(
        Lane.pointer(
            resize(start(object), Long.SIZE, shapes.width(pointer), false), FALSE, object));
  }

  private static String number(int number, int limit) {
    if (number >= limit) {
      throw new Undecidable("it has too many objects");
    }
    return literal(number, BITS);
  }

  /** An argument, which cannot point to a local. */
  Lane argument(Type type, AttributeSet attributes, String address, String poison) {
    String object = terms.formula.unknown(sort(BITS));
    if (attributes.has(AttributeKind.NO_ALIAS) && !attributes.has(AttributeKind.BY_VAL)) {
      overlapping.add(object);
    }
    if (Stream.of(AttributeKind.BY_VAL, AttributeKind.SRET, AttributeKind.WRITABLE)
        .anyMatch(attributes::has)) {
      assumeWritable(object);
    }
    terms.formula.assume(isForeign(object));
    addSource(object, type, null);
    return Lane.pointer(address, poison, withoutNull(type, address, object));
  }

  /** The object that a number points into when it is made a pointer. */
  String at(String address, Type pointer) {
    if (!mayUseNull(pointer) && BigInteger.ZERO.equals(valueOf(address))) {
      return NONE;
    }
    String object = terms.apply("object at", sort(BITS), widened(address, pointer));
    if (!sources.containsKey(object)) {
      terms.formula.assume(isReachable(object));
      addSource(object, pointer, null);
    }
    return withoutNull(pointer, address, object);
  }

  private String withoutNull(Type pointer, String address, String object) {
    return mayUseNull(pointer)
        ? object
        : terms.share(ite(eq(address, literal(0, shapes.width(pointer))), NONE, object));
  }

  /** Says that a pointer's address has become a number, from which the pointer can be had again. */
  void expose(Lane pointer, Type type, String when) {
    compareAddresses();
    terms.formula.assume(
        or(
            not(
                and(
                    when,
                    not(pointer.poison()),
                    isReachable(pointer.object()),
                    not(
                        or(
                            overlapping.stream()
                                .map(other -> terms.same(other, pointer.object()))
                                .toList())),
                    holds(pointer, type, 1))),
            eq(at(pointer.bits(), type), pointer.object())));
  }

  void compareAddresses() {
    comparesAddresses = true;
  }

  private void addSource(String object, Type pointer, @Nullable Object owner) {
    sources.put(object, owner);
    int width = shapes.width(pointer);
    String highest = bits(ApInt.lowBits(Long.SIZE, width).toUnsigned(), Long.SIZE);
    String largest =
        bits(
            ApInt.lowBits(
                    Long.SIZE,
                    Math.min(width, shapes.layout.indexBits(pointer.scalarType().addressSpace()))
                        - 1)
                .toUnsigned(),
            Long.SIZE);
    terms.formula.assume(
        and(
            of("bvule", size(object), largest),
            of("bvule", start(object), of("bvsub", highest, size(object))),
            mayUseNull(pointer)
                ? TRUE
                : or(eq(object, NONE), ne(start(object), bits(0, Long.SIZE)))));
  }

  /** Assumes that objects do not overlap, if anything could tell. */
  void separate() {
    List<String> all = new ArrayList<>(sources.keySet());
    for (int i = 0; comparesAddresses && i < all.size(); i++) {
      for (String other : all.subList(0, i)) {
        String one = all.get(i);
        if (sources.get(one) == null
            || sources.get(other) == null
            || sources.get(one) == sources.get(other)) {
          String mayOverlap =
              overlapping.contains(one) || overlapping.contains(other)
                  ? and(isForeign(one), isForeign(other))
                  : FALSE;
          terms.formula.assume(
              or(
                  mayOverlap,
                  terms.same(one, other),
                  endsBefore(one, other),
                  endsBefore(other, one)));
        }
      }
    }
  }

  private String endsBefore(String one, String other) {
    return of("bvule", terms.share(of("bvadd", start(one), size(one))), start(other));
  }

  String widened(String address, Type pointer) {
    return terms.share(resize(address, shapes.width(pointer), Long.SIZE, false));
  }

  /** Whether so many bytes at a pointer lie in its object. */
  String holds(Lane pointer, Type type, long bytes) {
    return holds(pointer, type, bits(bytes, Long.SIZE));
  }

  String holds(Lane pointer, Type type, String bytes) {
    String size = size(pointer.object());
    String offset = of("bvsub", widened(pointer.bits(), type), start(pointer.object()));
    return terms.share(
        and(of("bvule", bytes, size), of("bvule", offset, of("bvsub", size, bytes))));
  }

  static String isAligned(String address, int width, long alignment) {
    int low = Math.min(width, Long.numberOfTrailingZeros(alignment));
    return low == 0 ? TRUE : eq(extract(address, low - 1, 0), bits(0, low));
  }

  /** Whether the object outlives the function. */
  static String isForeign(String object) {
    return isBelow(object, FIRST_SHARED_LOCAL);
  }

  /** Whether a callee can get at it. */
  static String isReachable(String object) {
    return isBelow(object, FIRST_PRIVATE_LOCAL);
  }

  private static String isBelow(String object, int limit) {
    BigInteger known = valueOf(object);
    return known == null
        ? of("bvult", object, bits(limit, BITS))
        : known.intValue() < limit ? TRUE : FALSE;
  }

  String isConstant(String object) {
    return or(constants.keySet().stream().map(constant -> terms.same(object, constant)).toList());
  }

  /**
   * Whether a write to the object is undefined: the caller's pointers may lead to constants too.
   */
  String isReadOnly(String object) {
    String isForeign = isForeign(object);
    return isForeign.equals(FALSE)
        ? FALSE
        : or(isConstant(object), and(isForeign, terms.apply("read-only", Terms.BOOL, object)));
  }

  private void assumeWritable(String object) {
    terms.formula.assume(not(terms.apply("read-only", Terms.BOOL, object)));
  }

  /**
   * Whether any pointer of the same address may stand for this one: it is null, or was made of a
   * number that is in no object.
   */
  String isAdrift(Lane pointer, Type type) {
    return and(
        not(holds(pointer, type, 1)),
        or(
            terms.same(pointer.object(), NONE),
            eq(pointer.bits(), bits(0, shapes.width(type))),
            terms.same(pointer.object(), at(pointer.bits(), type))));
  }
}
