package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Structured control flow: choices, switches and counted loops, with phis where paths meet. */
final class ControlFlow {
  /** What fills the blocks. */
  interface Filler {
    /** Adds a little code; it may end in another block than it began in. */
    void statement();

    /** A type for a phi. */
    Type type();

    /** Finds or computes a value. */
    Value value(Type type);

    /** A type for the condition of a switch. */
    IntType switchType();
  }

  private static final int DEEPEST = 3;

  private final Body body;
  private final Dice dice;
  private final Filler filler;

  ControlFlow(Body body, Dice dice, Filler filler) {
    this.body = body;
    this.dice = dice;
    this.filler = filler;
  }

  /** Adds about so many statements, and leaves the last block open. */
  void fill(int statements) {
    region(statements, 0);
  }

  private void region(int statements, int depth) {
    for (int left = statements; left > 0; left--) {
      if (depth == DEEPEST || !dice.oneIn(5)) {
        filler.statement();
        continue;
      }
      int inner = dice.below(Math.min(left, 8));
      left -= inner;
      switch (dice.below(5)) {
        case 0 -> loop(inner, depth + 1);
        case 1 -> arms(switchOn(), inner, depth + 1);
        default -> arms(branch(), inner, depth + 1);
      }
    }
  }

  private Instruction branch() {
    Value condition = filler.value(body.context().boolType());
    return body.add(Instructions.branch(condition, body.newBlock(), body.newBlock()));
  }

  private Instruction switchOn() {
    IntType type = filler.switchType();
    Value condition = filler.value(type);
    Instruction choice = Instructions.switchOn(condition, body.newBlock());
    Set<ApInt> cases = new HashSet<>();
    for (int i = dice.below(6); i > 0; i--) {
      ApInt value = dice.flip() ? ApInt.of(type.width(), i) : dice.integer(type.width());
      if (cases.add(value)) {
        BasicBlock target =
            dice.oneIn(3) ? choice.successor(dice.below(choice.successorCount())) : body.newBlock();
        choice.addCase(IntConstant.of(body.context(), value), target);
      }
    }
    return body.add(choice);
  }

  /** Fills the new blocks that a terminator leads to, and joins them. The last always joins. */
  private void arms(Instruction terminator, int statements, int depth) {
    Set<BasicBlock> arms = new LinkedHashSet<>();
    for (int i = 0; i < terminator.successorCount(); i++) {
      arms.add(terminator.successor(i));
    }
    BasicBlock join = body.newBlock();
    List<Phi> phis = new ArrayList<>();
    for (int i = dice.below(3); i > 0; i--) {
      phis.add(Instructions.phi(filler.type()));
    }
    int left = arms.size();
    for (BasicBlock arm : arms) {
      boolean leaves = --left > 0 && dice.oneIn(8);
      body.moveTo(arm);
      body.scoped(
          () -> {
            region(dice.below(statements + 1), depth);
            if (!leaves) {
              jump(join, phis);
            } else if (dice.oneIn(3)) {
              body.add(Instructions.unreachable(body.context()));
            } else {
              body.addReturn(filler::value);
            }
          });
    }
    body.moveTo(join);
    phis.forEach(body::add);
  }

  private void jump(BasicBlock target, List<Phi> phis) {
    feed(phis);
    body.add(Instructions.branch(target));
  }

  private void feed(List<Phi> phis) {
    for (Phi phi : phis) {
      Value incoming = filler.value(phi.type());
      phi.addIncoming(incoming, body.block());
    }
  }

  private void loop(int statements, int depth) {
    IntType counterType = body.context().intType(dice.pick(8, 32, 64));
    Phi counter = Instructions.phi(counterType);
    List<Phi> carried = List.of(Instructions.phi(filler.type()));
    BasicBlock header = body.newBlock();
    jump(header, carried);
    counter.addIncoming(counterType.zero(), body.block());
    body.moveTo(header);
    body.add(counter);
    carried.forEach(body::add);
    region(statements, depth);
    feed(carried);
    Instruction next =
        body.add(Instructions.binary(Opcode.ADD, counter, IntConstant.of(counterType, 1)));
    next.setFlags(dice.flags(Opcode.ADD, counterType));
    counter.addIncoming(next, body.block());
    Value again =
        body.add(
            Instructions.compare(
                dice.pick(Predicate.ULT, Predicate.SLT, Predicate.NE),
                next,
                IntConstant.of(counterType, dice.between(1, 4))));
    BasicBlock exit = body.newBlock();
    body.add(Instructions.branch(again, header, exit));
    body.moveTo(exit);
  }
}
