package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.GlobalVariable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One function's memory, as the list of its writes. A read goes back through those that may cover
 * it.
 */
final class Memory {
  private static final int LARGEST_CONSTANT = 2048;

  /** A write, asked about an object and a 64-bit address in it. */
  record Write(BinaryOperator<String> covers, BiFunction<String, String, Octet> contents) {}

  private final Universe universe;
  private final Terms terms;
  private final Function<GlobalVariable, List<Octet>> initializers;
  private final List<Write> writes = new ArrayList<>();
  private final Map<GlobalVariable, List<Octet>> contents = new HashMap<>();

  Memory(Universe universe, Function<GlobalVariable, List<Octet>> initializers) {
    this.universe = universe;
    this.terms = universe.terms;
    this.initializers = initializers;
  }

  Sight sight(UnaryOperator<String> covers) {
    return new Sight(this, writes.size(), covers);
  }

  void add(Write write) {
    writes.add(write);
  }

  void store(String when, String object, String address, List<Octet> bytes) {
    for (int i = 0; i < bytes.size(); i++) {
      String place = terms.plus(address, i, Long.SIZE);
      Octet value = bytes.get(i);
      add(
          new Write(
              (other, at) -> and(when, terms.same(other, object), terms.same(at, place)),
              (other, at) -> value));
    }
  }

  /** Writes a run of bytes, each given by its offset. */
  void fill(
      String when, String object, String address, String length, Function<String, Octet> bytes) {
    add(
        new Write(
            (other, at) ->
                and(when, terms.same(other, object), of("bvult", of("bvsub", at, address), length)),
            (other, at) -> bytes.apply(terms.share(of("bvsub", at, address)))));
  }

  Octet read(String object, String address) {
    return read(object, address, writes.size());
  }

  Octet read(String object, String address, int count) {
    Deque<Write> candidates = new ArrayDeque<>();
    Deque<String> conditions = new ArrayDeque<>();
    Octet value = null;
    for (int i = count - 1; i >= 0 && value == null; i--) {
      String covers = terms.share(writes.get(i).covers.apply(object, address));
      if (covers.equals(TRUE)) {
        value = writes.get(i).contents.apply(object, address);
      } else if (!covers.equals(FALSE)) {
        candidates.push(writes.get(i));
        conditions.push(covers);
      }
    }
    value = value != null ? value : first(object, address);
    for (Write write : candidates) {
      value = Octet.choose(conditions.pop(), write.contents.apply(object, address), value, terms);
    }
    return value;
  }

  private Octet first(String object, String address) {
    String isForeign = Allocations.isForeign(object);
    if (isForeign.equals(FALSE)) {
      return Octet.UNDEF;
    }
    universe.firstReads.add(Lane.pointer(address, FALSE, object));
    Octet value = Octet.of(terms.apply("memory", sort(Byte.SIZE), object, address));
    for (Map.Entry<String, GlobalVariable> constant :
        List.copyOf(universe.objects.constants().entrySet())) {
      String isIt = terms.same(object, constant.getKey());
      if (!isIt.equals(FALSE) && constant.getValue().definitiveInitializer() != null) {
        value =
            Octet.choose(
                isIt,
                inConstant(constant.getKey(), constant.getValue(), address, value),
                value,
                terms);
      }
    }
    return Octet.choose(isForeign, value, Octet.UNDEF, terms);
  }

  private Octet inConstant(
      String object, GlobalVariable variable, String address, Octet otherwise) {
    if (requireNonNull(variable.initializer()).isZero()) {
      return Octet.of(literal(0, Byte.SIZE));
    } else if (universe.shapes.allocSize(variable.valueType()) > LARGEST_CONSTANT) {
      universe.doubt("a constant of more than " + LARGEST_CONSTANT + " bytes");
      return otherwise;
    }
    List<Octet> bytes = contents.get(variable);
    if (bytes == null) {
      bytes = initializers.apply(variable);
      contents.put(variable, bytes);
    }
    String start = universe.objects.start(object);
    String offset = terms.share(of("bvsub", address, start));
    Octet value = otherwise;
    for (int i = 0; i < bytes.size(); i++) {
      String isHere = terms.same(address, terms.plus(start, i, Long.SIZE));
      boolean isKnown = isHere.equals(TRUE) || isHere.equals(FALSE);
      value =
          Octet.choose(
              isKnown ? isHere : terms.share(eq(offset, bits(i, Long.SIZE))),
              bytes.get(i),
              value,
              terms);
    }
    return value;
  }
}
