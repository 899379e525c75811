package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** Turns lanes into other lanes of the same bits, and into bytes and back. */
final class Packing {
  private final Universe universe;
  private final Terms terms;
  private final Shapes shapes;
  private final Choices choices;

  Packing(Universe universe, Choices choices) {
    this.universe = universe;
    this.terms = universe.terms;
    this.shapes = universe.shapes;
    this.choices = choices;
  }

  /** Cuts lanes of one width into lanes of another. Each is poison if any of its bits was. */
  List<Lane> recut(List<Lane> lanes, int from, int to) {
    if (from == to) {
      return lanes.stream()
          .map(lane -> lane.with(new Lane.Leeway(lane.leeway().anyValue(), FALSE, FALSE)))
          .toList();
    }
    List<Lane> parts = lowestFirst(lanes);
    List<Lane> result = new ArrayList<>();
    for (int low = 0; low < parts.size() * from; low += to) {
      Deque<String> pieces = new ArrayDeque<>();
      List<Lane> used = parts.subList(low / from, (low + to - 1) / from + 1);
      for (int i = low / from; i * from < low + to; i++) {
        int first = Math.max(low - i * from, 0);
        int last = Math.min(low + to - i * from, from) - 1;
        pieces.push(
            last - first + 1 == from
                ? parts.get(i).bits()
                : extract(parts.get(i).bits(), last, first));
      }
      String anyValue = and(used.stream().map(lane -> lane.leeway().anyValue()).toList());
      result.add(
          terms.share(
              new Lane(
                      pieces.size() == 1 ? pieces.pop() : of("concat", String.join(" ", pieces)),
                      or(used.stream().map(Lane::poison).toList()),
                      used.get(0).object(),
                      new Lane.Leeway(anyValue, FALSE, FALSE))
                  .computedFrom(used)));
    }
    return lowestFirst(result);
  }

  private List<Lane> lowestFirst(List<Lane> lanes) {
    List<Lane> ordered = new ArrayList<>(lanes);
    if (shapes.layout.isBigEndian()) {
      Collections.reverse(ordered);
    }
    return ordered;
  }

  /** The bytes that a store writes; padding is undef. */
  List<Octet> toBytes(List<Lane> value, Type type) {
    int size = (int) shapes.storeSize(type);
    if (type.isAggregate()) {
      List<Octet> bytes = new ArrayList<>(Collections.nCopies(size, Octet.UNDEF));
      for (int i = 0, leaf = 0; i < shapes.count(type); i++) {
        Type member = type.elementType(i);
        int leaves = shapes.leaves(member).size();
        int offset = (int) shapes.offsetOf(type, i);
        Collections.copy(
            bytes.subList(offset, size), toBytes(value.subList(leaf, leaf + leaves), member));
        leaf += leaves;
      }
      return bytes;
    }
    int width = shapes.width(type);
    List<Lane> lanes = value;
    if (width * value.size() != size * Byte.SIZE) {
      Lane whole = recut(value, width, width * value.size()).get(0);
      String spare =
          choices.next("spare bits", size * Byte.SIZE - width * value.size(), whole.bits());
      lanes =
          List.of(new Lane(of("concat", spare, whole.bits()), whole.poison()).with(whole.leeway()));
      width = size * Byte.SIZE;
    }
    boolean isPointer = type.isPointerOrPointerVector();
    return recut(lanes, width, Byte.SIZE).stream()
        .map(
            part ->
                new Octet(
                    part.bits(),
                    part.poison(),
                    part.leeway().anyValue(),
                    isPointer ? part.object() : Octet.NUMBER))
        .toList();
  }

  List<Lane> fromBytes(List<Octet> bytes, Type type) {
    if (type.isAggregate()) {
      List<Lane> lanes = new ArrayList<>();
      for (int i = 0; i < shapes.count(type); i++) {
        int offset = (int) shapes.offsetOf(type, i);
        lanes.addAll(
            fromBytes(
                bytes.subList(offset, offset + (int) shapes.storeSize(type.elementType(i))),
                type.elementType(i)));
      }
      return lanes;
    }
    int width = shapes.width(type);
    int total = width * shapes.count(type);
    List<Lane> parts = bytes.stream().map(this::asLane).toList();
    List<Lane> lanes;
    if (total == bytes.size() * Byte.SIZE) {
      lanes = recut(parts, Byte.SIZE, width);
    } else {
      Lane whole = recut(parts, Byte.SIZE, bytes.size() * Byte.SIZE).get(0);
      lanes =
          recut(
              List.of(
                  new Lane(terms.share(extract(whole.bits(), total - 1, 0)), whole.poison())
                      .with(whole.leeway())
                      .computedFrom(List.of(whole))),
              total,
              width);
    }
    return lanes.stream()
        .map(
            lane ->
                terms.share(
                    new Lane(
                        lane.bits(),
                        lane.poison(),
                        objectOf(lane, type),
                        lane.leeway(),
                        lane.fromUndef())))
        .toList();
  }

  private Lane asLane(Octet octet) {
    String bits =
        octet.undef().equals(FALSE)
            ? octet.bits()
            : ite(octet.undef(), choices.next(Choices.UNDEF, Byte.SIZE, octet), octet.bits());
    return new Lane(
        bits, octet.poison(), octet.object(), new Lane.Leeway(octet.undef(), FALSE, FALSE));
  }

  private String objectOf(Lane lane, Type type) {
    if (!type.isPointerOrPointerVector()) {
      return Allocations.NONE;
    }
    String isNumber = terms.same(lane.object(), Octet.NUMBER);
    return isNumber.equals(FALSE)
        ? lane.object()
        : ite(isNumber, universe.objects.at(lane.bits(), type), lane.object());
  }
}
