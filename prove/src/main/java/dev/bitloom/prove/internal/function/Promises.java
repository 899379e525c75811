package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.NodeOperands;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What attributes and metadata say of a value: where it is poison, and where behaviour is
 * undefined.
 */
final class Promises {
  private final Execution run;
  private final Allocations objects;
  private final Shapes shapes;

  Promises(Execution run) {
    this.run = run;
    this.objects = run.universe.objects;
    this.shapes = run.universe.shapes;
  }

  List<Lane> keep(List<Lane> value, Type type, AttributeSet attributes) {
    Attribute range = attributes.find(AttributeKind.RANGE);
    Type copied = attributes.type(AttributeKind.BY_VAL);
    return keep(
        value,
        type,
        new Promise(
            range == null ? List.of() : range.bounds(),
            attributes.has(AttributeKind.NON_NULL),
            attributes.number(AttributeKind.ALIGN),
            attributes.number(AttributeKind.NO_FP_CLASS),
            copied != null
                ? shapes.allocSize(copied)
                : attributes.number(AttributeKind.DEREFERENCEABLE),
            attributes.number(AttributeKind.DEREFERENCEABLE_OR_NULL),
            attributes.has(AttributeKind.NO_UNDEF)));
  }

  List<Lane> keep(List<Lane> value, Instruction instruction) {
    Attachments attached = instruction.attachments();
    MdNode range = attached.get(MetadataKinds.RANGE);
    List<ApInt> bounds =
        range == null
            ? List.of()
            : IntStream.range(0, range.operandCount())
                .mapToObj(
                    i -> requireNonNull(Constants.intValue(requireNonNull(range.constant(i)))))
                .toList();
    List<Lane> kept =
        keep(
            value,
            instruction.type(),
            new Promise(
                bounds,
                attached.has(MetadataKinds.NONNULL),
                number(attached, MetadataKinds.ALIGN),
                0,
                number(attached, MetadataKinds.DEREFERENCEABLE),
                number(attached, MetadataKinds.DEREFERENCEABLE_OR_NULL),
                attached.has(MetadataKinds.NOUNDEF)));
    if (!Feature.NONNULL_GIVES_POISON.isIn(instruction.context().release())) {
      for (int i = 0; i < kept.size(); i++) {
        run.trap(
            kept.get(i).poison().equals(value.get(i).poison())
                ? FALSE
                : and(kept.get(i).poison(), not(value.get(i).poison())));
      }
    }
    return kept;
  }

  private static long number(Attachments attached, int kind) {
    MdNode node = attached.get(kind);
    return node == null ? 0 : NodeOperands.number(node, 0);
  }

  private record Promise(
      List<ApInt> bounds,
      boolean isNonNull,
      long alignment,
      long excludedClasses,
      long bytes,
      long bytesUnlessNull,
      boolean isDefined) {}

  private List<Lane> keep(List<Lane> value, Type type, Promise promise) {
    List<Type> leaves = shapes.leaves(type);
    List<Lane> kept = new ArrayList<>();
    for (int i = 0; i < value.size(); i++) {
      Type leaf = leaves.get(i);
      Lane lane = run.terms.share(value.get(i).poisonedIf(breaks(value.get(i), leaf, promise)));
      if (promise.isDefined || promise.bytes > 0 || promise.bytesUnlessNull > 0) {
        run.demand(lane);
      }
      if (leaf.isPointer()) {
        run.trap(promise.bytes > 0 ? not(objects.holds(lane, leaf, promise.bytes)) : FALSE);
        run.trap(
            promise.bytesUnlessNull > 0
                ? not(or(isNull(lane, leaf), objects.holds(lane, leaf, promise.bytesUnlessNull)))
                : FALSE);
      }
      kept.add(lane);
    }
    return kept;
  }

  private String breaks(Lane lane, Type type, Promise promise) {
    if (type.isPointer()) {
      return or(
          promise.isNonNull ? isNull(lane, type) : FALSE,
          not(
              Allocations.isAligned(
                  lane.bits(), shapes.width(type), Math.max(1, promise.alignment))));
    } else if (type.isFloat()) {
      return promise.excludedClasses == 0
          ? FALSE
          : run.intrinsics.isInClass(lane, type, promise.excludedClasses);
    }
    List<String> within = new ArrayList<>();
    for (int i = 0; i < promise.bounds.size(); i += 2) {
      ApInt lower = promise.bounds.get(i);
      within.add(
          of(
              "bvult",
              of("bvsub", lane.bits(), literal(lower)),
              literal(promise.bounds.get(i + 1).sub(lower))));
    }
    return within.isEmpty() ? FALSE : not(or(within));
  }

  String isNull(Lane pointer, Type type) {
    return run.terms.same(pointer.bits(), literal(0, shapes.width(type)));
  }
}
