package dev.bitloom.fuzz.internal.change;

import dev.bitloom.fuzz.internal.generate.Dice;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.verify.internal.Verifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Random changes to one function. A change that the verifier objects to is taken back. */
public final class Mutations {
  private static final int NEARBY = 16;

  private final IrFunction function;
  private final Dice dice;
  private final List<Runnable> undo = new ArrayList<>();

  public Mutations(IrFunction function, Dice dice) {
    this.function = function;
    this.dice = dice;
  }

  /** Tries one change, and returns whether it was made. */
  public boolean attempt() {
    List<Instruction> instructions = new ArrayList<>();
    function.forEach(block -> block.forEach(instructions::add));
    Instruction target = dice.pick(instructions);
    undo.clear();
    switch (dice.below(10)) {
      case 0, 1 -> changeFlags(target);
      case 2, 3 -> changeOperation(target);
      case 4 -> swapOperands(target);
      case 5 -> moveBlock(target.block());
      case 6 -> wrapOperand(target);
      default -> changeOperand(target);
    }
    if (!undo.isEmpty() && !new Verifier(function.module()).checkBody(function).isEmpty()) {
      Collections.reverse(undo);
      undo.forEach(Runnable::run);
      return false;
    }
    return !undo.isEmpty();
  }

  private void changeFlags(Instruction target) {
    int old = target.flags();
    int flags = dice.flags(target.opcode(), target.type());
    if (flags != old) {
      target.setFlags(flags);
      undo.add(() -> target.setFlags(old));
    }
  }

  private void changeOperation(Instruction target) {
    Opcode old = target.opcode();
    if (old.isCompare()) {
      Predicate before = target.predicate();
      target.setPredicate(
          dice.pick(Predicate.values(), other -> other.opcode() == old && other != before));
      undo.add(() -> target.setPredicate(before));
    } else if (old.isBinary()) {
      Opcode opcode =
          dice.pick(
              Opcode.values(),
              other ->
                  other != old && other.isBinary() && other.isFloatBinary() == old.isFloatBinary());
      replace(target, Instructions.binary(opcode, target.operand(0), target.operand(1)));
    } else if (old == Opcode.ZEXT || old == Opcode.SEXT) {
      replace(
          target,
          Instructions.cast(
              old == Opcode.ZEXT ? Opcode.SEXT : Opcode.ZEXT, target.operand(0), target.type()));
    }
  }

  private void replace(Instruction old, Instruction replacement) {
    replacement.setFlags(Flags.restrict(replacement.opcode(), replacement.type(), old.flags()));
    replacement.setDebugLocation(old.debugLocation());
    exchange(old, replacement);
    undo.add(() -> exchange(replacement, old));
  }

  private static void exchange(Instruction leaving, Instruction coming) {
    coming.insertBefore(leaving);
    coming.takeName(leaving);
    leaving.replaceAllUsesWith(coming);
    leaving.remove();
  }

  private void setOperand(Instruction user, int index, Value value) {
    Value old = user.operand(index);
    if (old != value) {
      user.setOperand(index, value);
      undo.add(() -> user.setOperand(index, old));
    }
  }

  private void swapOperands(Instruction target) {
    int last = target.operandCount() - 1;
    if (last > 0
        && isFree(target, last)
        && isFree(target, last - 1)
        && target.operand(last).type() == target.operand(last - 1).type()) {
      Value moved = target.operand(last);
      setOperand(target, last, target.operand(last - 1));
      setOperand(target, last - 1, moved);
    }
  }

  /** Whether any value of its type could be this operand, as far as the instruction's form goes. */
  static boolean isFree(Instruction user, int index) {
    Value operand = user.operand(index);
    return operand.type().isSized()
        && switch (user.opcode()) {
          case SWITCH -> index == 0;
          case SHUFFLEVECTOR -> index < 2;
          case GETELEMENTPTR -> index < 2 || !(operand instanceof Constant);
          case LANDINGPAD -> false;
          default -> !(user instanceof Call call) || index < call.argumentCount();
        };
  }

  private void moveBlock(BasicBlock block) {
    BasicBlock before = block.previous();
    BasicBlock after = dice.pick(function.blocks());
    if (before != null && after != block && after != before) {
      move(block, after);
      undo.add(() -> move(block, before));
    }
  }

  private void move(BasicBlock block, BasicBlock after) {
    function.removeBlock(block);
    function.insertBlock(block, after);
  }

  private int freeOperand(Instruction target) {
    int index = target.operandCount() == 0 ? -1 : dice.below(target.operandCount());
    return index >= 0 && isFree(target, index) ? index : -1;
  }

  private void changeOperand(Instruction target) {
    int index = freeOperand(target);
    if (index >= 0) {
      Value old = target.operand(index);
      setOperand(
          target,
          index,
          old instanceof Constant constant && !dice.oneIn(4)
              ? nudged(constant)
              : other(old.type(), target));
    }
  }

  /** Passes an operand through one more operation. */
  private void wrapOperand(Instruction target) {
    int index = freeOperand(target);
    Type type = index < 0 ? null : target.operand(index).type();
    if (type == null
        || target instanceof Phi
        || !(type.isIntOrIntVector() || type.isFloatOrFloatVector())) {
      return;
    }
    Opcode opcode =
        dice.pick(
            Opcode.values(),
            other ->
                other.isBinary()
                    && !other.isDivision()
                    && other.isFloatBinary() == type.isFloatOrFloatVector());
    Instruction added = Instructions.binary(opcode, target.operand(index), other(type, target));
    added.insertBefore(target);
    undo.add(added::erase);
    setOperand(target, index, added);
  }

  /** An argument, a result from just before an instruction, or a constant. */
  private Value other(Type type, Instruction point) {
    List<Value> options =
        new ArrayList<>(
            List.of(
                nudged(
                    type.isAggregate() || type instanceof TargetType
                        ? type.poison()
                        : type.zero())));
    for (int i = 0; i < function.argumentCount(); i++) {
      options.add(function.argument(i));
    }
    Instruction earlier = point.previous();
    for (int i = 0; earlier != null && i < NEARBY; i++, earlier = earlier.previous()) {
      options.add(earlier);
    }
    options.removeIf(option -> option.type() != type);
    return dice.pick(options);
  }

  private Constant nudged(Constant constant) {
    Type type = constant.type();
    if (!type.isIntOrIntVector() && !type.isFloatOrFloatVector()) {
      return constant;
    }
    if (type.kind() == TypeKind.FIXED_VECTOR
        && type.elementCount() <= NEARBY
        && constant.element(0) != null
        && dice.oneIn(3)) {
      Constant[] lanes = new Constant[(int) type.elementCount()];
      Arrays.setAll(lanes, constant::element);
      int lane = dice.below(lanes.length);
      lanes[lane] = dice.oneIn(3) ? lanes[lane].type().poison() : nudged(lanes[lane]);
      return Constants.vector(lanes);
    }
    if (type.scalarType() instanceof FloatType real) {
      return Constants.floating(type, dice.real(real.format()));
    }
    ApInt old = Constants.intValue(constant);
    ApInt fresh = dice.integer(type.scalarBits());
    return Constants.integer(
        type,
        old == null
            ? fresh
            : dice.pick(
                fresh,
                fresh,
                old.add(1),
                old.add(-1),
                old.not(),
                old.negate(),
                old.shl(1),
                old.lshr(1)));
  }
}
