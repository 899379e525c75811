package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The instructions and constant expressions whose result depends on their operands alone. */
final class Operations {
  private final Universe universe;
  private final Terms terms;
  private final Shapes shapes;
  final Choices choices;
  private final Addresses addresses;
  final Arithmetic arithmetic;
  final Packing packing;

  Operations(Universe universe, Choices choices) {
    this.universe = universe;
    this.terms = universe.terms;
    this.shapes = universe.shapes;
    this.choices = choices;
    this.addresses = new Addresses(universe);
    this.arithmetic = new Arithmetic(universe, choices);
    this.packing = new Packing(universe, choices);
  }

  /** The result's lanes, given those of each operand. */
  List<Lane> apply(Value operation, List<List<Lane>> operands) {
    Type type = operation.type();
    List<Lane> first = operands.get(0);
    return switch (operation.opcode()) {
      case BITCAST ->
          type.isPointerOrPointerVector()
              ? first
              : packing.recut(first, shapes.width(operation.operand(0).type()), shapes.width(type));
      case EXTRACTELEMENT ->
          List.of(laneAt(first, operands.get(1).get(0), operation.operand(1).type(), type));
      case INSERTELEMENT ->
          inserted(
              first, operands.get(1).get(0), operands.get(2).get(0), operation.operand(2).type());
      case SHUFFLEVECTOR -> shuffled(operation, first, operands.get(1));
      case EXTRACTVALUE -> {
        int start = shapes.firstLeaf(operation.operand(0).type(), operation.indices());
        yield first.subList(start, start + shapes.leaves(type).size());
      }
      case INSERTVALUE -> {
        List<Lane> whole = new ArrayList<>(first);
        Collections.copy(
            whole.subList(shapes.firstLeaf(type, operation.indices()), whole.size()),
            operands.get(1));
        yield whole;
      }
      default -> {
        List<Type> leaves = shapes.leaves(type);
        yield IntStream.range(0, leaves.size())
            .mapToObj(
                i ->
                    terms.share(
                        lane(operation, leaves.get(i), across(operands, i))
                            .computedFrom(
                                List.of(across(operands, i)).subList(0, spreading(operation)))))
            .toList();
      }
    };
  }

  /**
   * How many of its first operands spread undef to an operation's result, whatever their values.
   */
  private static int spreading(Value operation) {
    return switch (operation.opcode()) {
      case FREEZE -> 0;
      case SELECT -> 1;
      default -> operation.operandCount();
    };
  }

  /** One lane of each operand; a scalar stands in every lane. */
  static Lane[] across(List<List<Lane>> operands, int index) {
    return operands.stream()
        .map(operand -> operand.get(operand.size() == 1 ? 0 : index))
        .toArray(Lane[]::new);
  }

  private Lane lane(Value operation, Type type, Lane[] operands) {
    Lane first = operands[0];
    Type from = operation.operand(0).type();
    return switch (operation.opcode()) {
      case SELECT ->
          arithmetic.withFlags(
              terms.share(
                  Lane.choose(terms.share(first.isTrue()), operands[1], operands[2])
                      .poisonedIf(first.poison())),
              operation.flags(),
              type);
      case FREEZE -> frozen(first, type);
      case GETELEMENTPTR -> addresses.step(operation, List.of(operands));
      case PTRTOINT, PTRTOADDR -> {
        universe.objects.expose(first, from, TRUE);
        yield new Lane(
            resize(first.bits(), shapes.width(from), shapes.width(type), false), first.poison());
      }
      case INTTOPTR ->
          asPointer(
              terms.share(resize(first.bits(), shapes.width(from), shapes.width(type), false)),
              first.poison(),
              type);
      case ADDRSPACECAST ->
          arithmetic.opaque(
              "addrspacecast " + from.scalarType().addressSpace() + " " + type.addressSpace(),
              type,
              Flags.NONE,
              first);
      default -> {
        if (from.isPointerOrPointerVector()) {
          universe.objects.compareAddresses();
        }
        yield arithmetic.apply(site(operation), operands);
      }
    };
  }

  private Lane asPointer(String address, String poison, Type type) {
    return Lane.pointer(address, poison, universe.objects.at(address, type));
  }

  static Arithmetic.Site site(Value operation) {
    Operation meaning = Arithmetic.operation(operation.opcode());
    if (meaning == null) {
      throw new Undecidable(operation.opcode().keyword() + " is not modelled");
    }
    return new Arithmetic.Site(
        meaning,
        operation.flags(),
        operation.opcode().isCompare() ? operation.predicate() : null,
        operation.operand(0).type(),
        operation.type());
  }

  private Lane frozen(Lane lane, Type type) {
    Lane fixed =
        new Lane(
            lane.bits(),
            FALSE,
            lane.object(),
            new Lane.Leeway(FALSE, lane.leeway().anyNan(), lane.leeway().anyZero()));
    if (lane.poison().equals(FALSE)) {
      return fixed;
    }
    String any = choices.next(Choices.FREEZE, shapes.width(type), lane.poison());
    Lane chosen =
        type.isPointer()
            ? Lane.pointer(any, FALSE, choices.next("object", Allocations.BITS, lane.poison()))
            : new Lane(any, FALSE);
    return Lane.choose(lane.poison(), chosen, fixed);
  }

  Lane poison(Type type) {
    return new Lane(literal(0, shapes.width(type)), TRUE);
  }

  Lane undef(Type type) {
    return new Lane(
        choices.next(Choices.UNDEF, shapes.width(type), new Object()),
        FALSE,
        Allocations.NONE,
        new Lane.Leeway(TRUE, FALSE, FALSE));
  }

  private String isIndex(Lane index, Type type, int lane) {
    int width = shapes.width(type);
    return width < Integer.SIZE && lane >> width != 0
        ? FALSE
        : terms.share(terms.same(index.bits(), literal(lane, width)));
  }

  private Lane laneAt(List<Lane> vector, Lane index, Type indexType, Type type) {
    Lane found = poison(type);
    for (int i = 0; i < vector.size(); i++) {
      found = Lane.choose(isIndex(index, indexType, i), vector.get(i), found);
    }
    return terms.share(found.poisonedIf(index.poison()));
  }

  private List<Lane> inserted(List<Lane> vector, Lane value, Lane index, Type indexType) {
    List<String> hits =
        IntStream.range(0, vector.size()).mapToObj(i -> isIndex(index, indexType, i)).toList();
    String misses = terms.share(or(index.poison(), not(or(hits))));
    return IntStream.range(0, vector.size())
        .mapToObj(
            i -> terms.share(Lane.choose(hits.get(i), value, vector.get(i)).poisonedIf(misses)))
        .toList();
  }

  private List<Lane> shuffled(Value shuffle, List<Lane> left, List<Lane> right) {
    Type type = shuffle.type();
    int[] mask = type.isScalable() ? new int[shapes.count(type)] : ShuffleMasks.lanes(shuffle);
    if (type.isScalable() && shuffle.operand(2) instanceof UndefConstant) {
      Arrays.fill(mask, ShuffleMasks.UNDEFINED);
    }
    boolean givesPoison = Feature.SHUFFLE_MASK_POISON.isIn(type.context().release());
    return Arrays.stream(mask)
        .mapToObj(
            from ->
                from == ShuffleMasks.UNDEFINED
                    ? givesPoison ? poison(type) : undef(type)
                    : from < left.size() ? left.get(from) : right.get(from - left.size()))
        .toList();
  }

  List<Lane> constant(Constant constant) {
    Type type = constant.type();
    if (constant instanceof IntConstant number) {
      return List.of(new Lane(literal(number.value()), FALSE));
    } else if (constant instanceof FloatConstant number) {
      return List.of(new Lane(literal(number.bits()), FALSE));
    } else if (constant instanceof UndefConstant) {
      return shapes.leaves(type).stream()
          .map(leaf -> constant.isPoison() ? poison(leaf) : undef(leaf))
          .toList();
    } else if (constant instanceof NullConstant) {
      return shapes.leaves(type).stream().map(this::zero).toList();
    } else if (constant instanceof GlobalAlias alias && !alias.isInterposable()) {
      return constant(alias.aliasee());
    } else if (constant instanceof GlobalValue global) {
      return List.of(universe.objects.global(global));
    } else if (constant instanceof ConstantExpr) {
      int count = constant.opcode() == Opcode.SHUFFLEVECTOR ? 2 : constant.operandCount();
      return apply(
          constant,
          IntStream.range(0, count).mapToObj(i -> constant(constant.constantOperand(i))).toList());
    } else if (!(constant instanceof AggregateConstant || constant instanceof DataConstant)) {
      throw new Undecidable("the constant " + constant + " is not modelled");
    }
    return IntStream.range(0, shapes.count(type))
        .mapToObj(i -> constant(requireNonNull(constant.element(i))))
        .flatMap(List::stream)
        .toList();
  }

  private Lane zero(Type leaf) {
    String bits = literal(0, shapes.width(leaf));
    return leaf.isPointer() ? asPointer(bits, FALSE, leaf) : new Lane(bits, FALSE);
  }

  /** An initializer's bytes, member by member, since it may have more lanes than a value may. */
  List<Octet> bytesOf(Constant constant) {
    Type type = constant.type();
    if (!type.isAggregate()) {
      return packing.toBytes(constant(constant), type);
    }
    List<Octet> bytes =
        new ArrayList<>(
            Collections.nCopies((int) shapes.storeSize(type), Octet.of(literal(0, Byte.SIZE))));
    for (int i = 0; i < type.elementCount() && !bytes.isEmpty(); i++) {
      Collections.copy(
          bytes.subList((int) shapes.offsetOf(type, i), bytes.size()),
          bytesOf(requireNonNull(constant.element(i))));
    }
    return bytes;
  }
}
