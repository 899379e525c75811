package dev.bitloom.analysis.internal.value;

import static org.junit.jupiter.api.Assertions.fail;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.ConstantFold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Asks every question of random expressions, under an assumption, and tries every input. */
class ValueFactsTest {
  private static final int WIDTH = 3;
  private static final int PROGRAMS = Integer.getInteger("programs", 400);
  private static final Opcode[] OPERATORS =
      Arrays.stream(Opcode.values()).filter(Opcode::isIntegerBinary).toArray(Opcode[]::new);
  private static final Predicate[] PREDICATES =
      Arrays.stream(Predicate.values()).filter(p -> !p.isFloat()).toArray(Predicate[]::new);
  private static final Intrinsic[] INTRINSICS = {
    Intrinsic.UMIN,
    Intrinsic.UMAX,
    Intrinsic.SMIN,
    Intrinsic.SMAX,
    Intrinsic.UADD_SAT,
    Intrinsic.USUB_SAT,
    Intrinsic.SSUB_SAT
  };

  private interface Claim {
    boolean holds(ApInt a, ApInt b);
  }

  private final IrModule module = new IrModule(Release.NEWEST);
  private final IrContext context = module.context();
  private final Type type = context.intType(WIDTH);
  private final ConstantFold folder = new ConstantFold(DataLayout.DEFAULT);
  private final List<Value> numbers = new ArrayList<>();
  private final List<Map<Value, Constant>> runs = new ArrayList<>();
  private Random random;
  private BasicBlock block;

  @Test
  void everyAnswerHoldsForEveryInput() {
    for (int seed = 0; seed < PROGRAMS; seed++) {
      random = new Random(seed * 7919L);
      IrFunction function =
          new IrFunction(module, "", FunctionType.of(context.voidType(), type, type), 0);
      AttributeSet defined = AttributeSet.of(Attribute.of(AttributeKind.NO_UNDEF));
      function.setAttributes(
          AttributeList.EMPTY.withParameter(0, defined).withParameter(1, defined));
      block = function.appendBlock("");
      numbers.clear();
      numbers.addAll(List.of(function.argument(0), function.argument(1)));
      for (int i = 0; i < 5; i++) {
        numbers.add(block.append(operation()));
      }
      Value premise = condition();
      Value question = condition();
      Value assumed = seed % 2 == 0 ? condition() : Constants.bool(context.boolType(), true);
      block.append(Instructions.call(declare(Intrinsic.ASSUME), assumed));
      Instruction end = block.append(Instructions.retVoid(context));
      runAll(function, assumed);
      ValueFacts facts = new ValueFacts(function, () -> DominatorTree.of(function));
      for (Value a : numbers) {
        checkValue(facts, a, end);
        checkPair(facts, a, operand(), end);
      }
      boolean truth = random.nextBoolean();
      Boolean implied = facts.implies(premise, truth, question);
      check(
          "implies",
          implied != null,
          premise,
          question,
          (x, y) -> x.isOne() != truth || y.isOne() == implied);
    }
  }

  private void checkValue(ValueFacts facts, Value a, Instruction end) {
    KnownBits known = facts.knownBits(a, end);
    IntRange range = facts.range(a, random.nextBoolean(), end);
    int signBits = facts.signBits(a, end);
    check("known bits", true, a, a, (x, y) -> known.allows(x));
    check("range", true, a, a, (x, y) -> range.contains(x));
    check("sign bits", true, a, a, (x, y) -> x.signBits() >= signBits);
    check("non-zero", facts.isNonZero(a, end), a, a, (x, y) -> !x.isZero());
    check("power of two", facts.isPowerOfTwo(a, false, end), a, a, (x, y) -> x.isPowerOfTwo());
    check("at most one bit", facts.isPowerOfTwo(a, true, end), a, a, (x, y) -> x.popCount() <= 1);
    if (facts.isNotPoison(a, end) && runs.stream().anyMatch(run -> run.get(a).isPoison())) {
      fail("poison in " + a.id() + " of " + describe());
    }
  }

  private void checkPair(ValueFacts facts, Value a, Value b, Instruction end) {
    for (Predicate predicate : PREDICATES) {
      Boolean answer = facts.compare(predicate, a, b, end);
      check(
          predicate.keyword(),
          answer != null,
          a,
          b,
          (x, y) -> ConstantFold.holds(predicate, x, y) == answer);
    }
    check("disjoint", facts.haveNoCommonBits(a, b, end), a, b, (x, y) -> !x.intersects(y));
    check(
        "sub nuw",
        facts.neverOverflows(Opcode.SUB, false, a, b, end),
        a,
        b,
        (x, y) -> !x.usubOverflows(y));
    check(
        "add nsw",
        facts.neverOverflows(Opcode.ADD, true, a, b, end),
        a,
        b,
        (x, y) -> !x.saddOverflows(y));
    check(
        "mul nsw",
        facts.neverOverflows(Opcode.MUL, true, a, b, end),
        a,
        b,
        (x, y) -> !x.smulOverflows(y));
  }

  private void check(String what, boolean claimed, Value a, Value b, Claim claim) {
    for (int i = 0; claimed && i < runs.size(); i++) {
      ApInt x = Constants.intValue(valueIn(runs.get(i), a));
      ApInt y = Constants.intValue(valueIn(runs.get(i), b));
      if (x != null && y != null && !claim.holds(x, y)) {
        fail(
            what
                + " of "
                + a
                + "#"
                + a.id()
                + " = "
                + x
                + " and "
                + b
                + "#"
                + b.id()
                + " = "
                + y
                + " in "
                + describe());
      }
    }
  }

  private String describe() {
    StringBuilder text = new StringBuilder();
    for (Instruction instruction : block) {
      text.append("\n#")
          .append(instruction.id())
          .append(" = ")
          .append(instruction)
          .append(" flags ")
          .append(instruction.flags());
      text.append(instruction.opcode().isCompare() ? " " + instruction.predicate() : "");
      for (Value operand : instruction.operands()) {
        text.append(", ").append(operand instanceof Constant ? operand : "#" + operand.id());
      }
    }
    return text.toString();
  }

  /** Keeps the runs that have no undefined behaviour. */
  private void runAll(IrFunction function, Value assumed) {
    runs.clear();
    for (int input = 0; input < 1 << (2 * WIDTH); input++) {
      Map<Value, Constant> run = new HashMap<>();
      run.put(function.argument(0), Constants.integer(type, input));
      run.put(function.argument(1), Constants.integer(type, input >> WIDTH));
      boolean defined = true;
      for (Instruction instruction = block.first();
          !instruction.type().isVoid();
          instruction = instruction.next()) {
        Constant[] operands =
            Arrays.stream(instruction.operands())
                .map(v -> valueIn(run, v))
                .toArray(Constant[]::new);
        Constant result = folder.fold(instruction, operands);
        defined &= !(instruction.opcode().isDivision() && result.isPoison());
        run.put(instruction, result);
      }
      if (defined && Immediates.isAllOnes(valueIn(run, assumed))) {
        runs.add(run);
      }
    }
  }

  private static Constant valueIn(Map<Value, Constant> run, Value value) {
    return value instanceof Constant constant ? constant : run.get(value);
  }

  private Instruction operation() {
    Value first = pick(numbers);
    return switch (random.nextInt(8)) {
      case 0 -> Instructions.select(condition(), first, operand());
      case 1 -> Instructions.call(declare(pick(List.of(INTRINSICS)), type), first, operand());
      case 2 -> {
        Value narrow =
            block.append(withFlags(Instructions.cast(Opcode.TRUNC, first, context.intType(2))));
        yield withFlags(
            Instructions.cast(random.nextBoolean() ? Opcode.ZEXT : Opcode.SEXT, narrow, type));
      }
      case 3 -> withFlags(Instructions.binary(pick(List.of(OPERATORS)), operand(), first));
      default -> withFlags(Instructions.binary(pick(List.of(OPERATORS)), first, operand()));
    };
  }

  private Value condition() {
    Value compare =
        block.append(
            withFlags(Instructions.compare(pick(List.of(PREDICATES)), pick(numbers), operand())));
    return random.nextInt(4) > 0
        ? compare
        : block.append(
            Instructions.binary(
                random.nextBoolean() ? Opcode.AND : Opcode.OR, compare, condition()));
  }

  private Instruction withFlags(Instruction instruction) {
    instruction.setFlags(
        random.nextInt() & Flags.allowed(instruction.opcode(), instruction.type()));
    return instruction;
  }

  private Value operand() {
    return random.nextBoolean() ? pick(numbers) : Constants.integer(type, random.nextInt());
  }

  private IrFunction declare(Intrinsic intrinsic, Type... overloads) {
    return new IrFunction(
        module, intrinsic.mangledName(overloads), intrinsic.type(context, overloads), 0);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
