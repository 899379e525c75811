package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.function.BinaryOperator;

/** Nests of counted loops that walk over objects which may overlap, as loop passes like them. */
final class ArrayLoops {
  /** An outer and an inner count, each below this, stay within an object of 16 elements. */
  private static final int MOST_TRIPS = 4;

  private final Body body;
  private final Dice dice;
  private final Computations computations;
  private final Places places;
  private final Invocations invocations;

  ArrayLoops(
      Body body, Dice dice, Computations computations, Places places, Invocations invocations) {
    this.body = body;
    this.dice = dice;
    this.computations = computations;
    this.places = places;
    this.invocations = invocations;
  }

  void add() {
    Type element = body.context().intType(dice.pick(8, 16, 16));
    Type counter = body.context().intType(dice.pick(8, 32, 32, 64));
    Nest nest = new Nest(element, counter);
    Value start = computations.of(element, 1);
    invocations.observe(
        nest.loop(
            start,
            (outer, sum) ->
                dice.flip()
                    ? nest.work(outer, outer, sum)
                    : nest.loop(sum, (inner, partial) -> nest.work(outer, inner, partial))));
  }

  private final class Nest {
    private final Type element;
    private final Type counter;
    private final Value target;
    private final Value source;
    private final Value invariant;
    private final Value choice;
    private final Value count;

    Nest(Type element, Type counter) {
      this.element = element;
      this.counter = counter;
      Type pointer = body.context().pointerTo(element, 0);
      this.target = body.castPointer(places.object(), pointer);
      this.source = body.castPointer(places.source(), pointer);
      this.invariant = computations.of(element, 1);
      this.choice = computations.of(body.context().boolType(), 1);
      this.count = binary(Opcode.AND, computations.of(counter, 1), number(MOST_TRIPS - 1));
    }

    /** Runs a step for each count, up or down, and gives the sum that it carries. */
    Value loop(Value initial, BinaryOperator<Value> step) {
      boolean isTestedFirst = dice.flip();
      boolean descends = dice.oneIn(4);
      Value limit = dice.flip() ? count : number(dice.below(MOST_TRIPS));
      limit = isTestedFirst ? limit : binary(Opcode.ADD, limit, number(1));
      Value end = descends ? number(0) : limit;
      BasicBlock header = body.newBlock();
      BasicBlock exit = body.newBlock();
      Phi index = Instructions.phi(counter);
      Phi sum = Instructions.phi(element);
      index.addIncoming(descends ? limit : number(0), body.block());
      sum.addIncoming(initial, body.block());
      body.add(Instructions.branch(header));
      body.moveTo(header);
      Value[] result = {sum};
      body.scoped(
          () -> {
            body.add(index);
            body.add(sum);
            if (isTestedFirst) {
              BasicBlock first = body.newBlock();
              body.add(Instructions.branch(goesOn(index, end, descends), first, exit));
              body.moveTo(first);
            }
            Value lower = descends ? binary(Opcode.ADD, index, number(-1)) : index;
            Value total = step.apply(lower, sum);
            Value next = descends ? lower : binary(Opcode.ADD, index, number(1));
            index.addIncoming(next, body.block());
            sum.addIncoming(total, body.block());
            result[0] = isTestedFirst ? sum : total;
            body.add(
                isTestedFirst
                    ? Instructions.branch(header)
                    : Instructions.branch(goesOn(next, end, descends), header, exit));
          });
      body.moveTo(exit);
      return result[0];
    }

    private Value goesOn(Value index, Value end, boolean descends) {
      Predicate order = dice.pick(Predicate.ULT, Predicate.SLT, Predicate.NE);
      return body.add(Instructions.compare(descends ? order.swapped() : order, index, end));
    }

    Value work(Value outer, Value inner, Value sum) {
      Value total = sum;
      for (int left = dice.between(1, 2); left > 0; left--) {
        switch (dice.below(6)) {
          case 0 -> store(dice.flip() ? invariant : element.zero(), outer, inner);
          case 1 -> store(load(source, outer, inner), outer, inner);
          case 2 ->
              store(combine(load(target, outer, inner), computations.of(element, 1)), outer, inner);
          case 3 -> storeSometimes(total, outer, inner);
          case 4 -> total = combine(total, computations.of(element, 1));
          default -> total = combine(total, load(source, outer, inner));
        }
      }
      return total;
    }

    private void storeSometimes(Value value, Value outer, Value inner) {
      BasicBlock taken = body.newBlock();
      BasicBlock after = body.newBlock();
      Value condition = dice.flip() ? choice : computations.of(choice.type(), 1);
      body.add(Instructions.branch(condition, taken, after));
      body.moveTo(taken);
      body.scoped(() -> store(value, outer, inner));
      body.add(Instructions.branch(after));
      body.moveTo(after);
    }

    private Value combine(Value a, Value b) {
      return body.add(
          Instructions.binary(dice.pick(Opcode.ADD, Opcode.ADD, Opcode.XOR, Opcode.MUL), a, b));
    }

    private Value load(Value array, Value outer, Value inner) {
      return body.add(Instructions.load(element, address(array, outer, inner), alignment()));
    }

    private void store(Value value, Value outer, Value inner) {
      body.add(Instructions.store(value, address(target, outer, inner), alignment()));
    }

    private Align alignment() {
      return Align.of(element.scalarBits() / Byte.SIZE);
    }

    private Value address(Value array, Value outer, Value inner) {
      Value index =
          switch (dice.below(8)) {
            case 0 -> number(dice.below(MOST_TRIPS));
            case 1 -> outer;
            case 2 -> binary(Opcode.ADD, inner, number(1));
            case 3, 4 -> binary(Opcode.ADD, binary(Opcode.MUL, outer, number(MOST_TRIPS)), inner);
            default -> inner;
          };
      if (counter.scalarBits() < Long.SIZE && !dice.oneIn(4)) {
        Opcode extension = dice.pick(Opcode.SEXT, Opcode.ZEXT);
        index = body.addHidden(Instructions.cast(extension, index, body.context().intType(64)));
      }
      Instruction gep = body.addHidden(Instructions.gep(element, array, index));
      gep.setFlags(dice.flags(Opcode.GETELEMENTPTR, gep.type()));
      return gep;
    }

    /** Small numbers never wrap as signed ones. */
    private Value binary(Opcode opcode, Value a, Value b) {
      Instruction result = body.add(Instructions.binary(opcode, a, b));
      result.setFlags(Flags.restrict(opcode, counter, dice.flip() ? Flags.NSW : Flags.NONE));
      return result;
    }

    private Value number(int value) {
      return Constants.integer(counter, value);
    }
  }
}
