package dev.bitloom.passes.internal.rules;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.text.parse.IrParser;
import dev.bitloom.passes.PipelineOptions;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.rules.generate.Generator;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Runs the Java of each rule on an instance of its pattern, so that it cannot drift from the proof.
 */
class CompiledRulesTest {
  private static final int SAMPLES = 24;

  @Test
  void everyRuleFiresOnItsExampleAndRefinesIt() throws ReflectiveOperationException {
    Set<Rule> selected = new HashSet<>(AllRules.selected());
    List<String> failures = new ArrayList<>();
    int family = 0;
    for (List<Rule> members : Generator.layout(AllRules.RULES).values()) {
      for (int i = 0; i < members.size(); i++) {
        Rule rule = members.get(i);
        String fault = selected.contains(rule) ? run(rule, family, i) : "";
        if (!fault.isEmpty()) {
          failures.add(rule + "\n" + fault + "\n" + AllRules.example(rule).orElse(""));
        }
      }
      family++;
    }
    assertWithMessage(String.join("\n", failures)).that(failures.size()).isEqualTo(0);
  }

  private static String run(Rule rule, int family, int number) throws ReflectiveOperationException {
    Optional<String> example = AllRules.example(rule);
    if (example.isEmpty()) {
      return "has no example";
    }
    // With every width native, no change of width is undesirable.
    IrModule module =
        IrParser.parse("target datalayout = \"n4:8:16:32:64\"\n" + example.get(), Release.LLVM_22);
    IrFunction function = module.function("source");
    Instruction root = (Instruction) function.entryBlock().terminator().operand(0);
    Combiner combiner = combinerFor(module, function);
    combiner.build().before(root);
    Rewriter rewriter = new Rewriter(combiner);
    Value result = rewriter.apply(family, number, root);
    if (result == null) {
      return "did not fire";
    }
    String fault = compare(rule, function, root, result, combiner.folder());
    boolean dispatched = rewriter.simplify(root) != null || rewriter.combine(root) != null;
    return dispatched || rule.made().size() > 1 || rule.text().contains("oneuse")
        ? fault
        : "the index does not lead to it";
  }

  private static Combiner combinerFor(IrModule module, IrFunction function)
      throws ReflectiveOperationException {
    Consumer<String> notes = note -> {};
    ModuleContext context = construct(ModuleContext.class, module, PipelineOptions.DEFAULT, notes);
    return construct(Combiner.class, context.start(function));
  }

  private static <T> T construct(Class<T> type, Object... arguments)
      throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return type.cast(constructor.newInstance(arguments));
  }

  private static String compare(
      Rule rule, IrFunction function, Value before, Value after, ConstantFold folder) {
    if (before.type() != after.type()) {
      return "changed the type to " + after.type();
    }
    Random random = new Random(rule.text().hashCode());
    for (int sample = 0; sample < SAMPLES && isDeterministic(rule); sample++) {
      Map<Value, Constant> inputs = new LinkedHashMap<>();
      for (int i = 0; i < function.argumentCount(); i++) {
        inputs.put(function.argument(i), sample(function.argument(i).type(), random));
      }
      Constant expected = evaluate(before, inputs, folder);
      Constant actual = evaluate(after, inputs, folder);
      if (expected != null && actual != null && !refines(expected, actual)) {
        return "on " + inputs.values() + " gave " + actual + " for " + expected;
      }
    }
    return "";
  }

  /** Where the pattern has a choice, folding it shows only one of its values. */
  private static boolean isDeterministic(Rule rule) {
    List<Operation> free =
        List.of(Operation.FREEZE, Operation.FMULADD, Operation.MINNUM, Operation.MAXNUM);
    for (Term term : rule.matched()) {
      boolean relaxed =
          List.of(Flag.NSZ, Flag.REASSOC, Flag.ARCP).stream().anyMatch(term.flags()::containsKey);
      if (relaxed || term.is(Term.Kind.UNDEF) || free.stream().anyMatch(term::is)) {
        return false;
      }
    }
    return true;
  }

  private static Constant sample(Type type, Random random) {
    int width = type.scalarBits();
    ApInt bits =
        switch (random.nextInt(3)) {
          case 0 -> ApInt.of(width, random.nextInt(9) - 1);
          case 1 -> ApInt.signedMin(width).add(random.nextInt(3) - 1);
          default -> ApInt.of(width, random.nextLong());
        };
    return Lanes.constant(type, bits);
  }

  private static Constant evaluate(Value value, Map<Value, Constant> inputs, ConstantFold folder) {
    if (!(value instanceof Instruction instruction)) {
      return value instanceof Constant constant ? constant : inputs.get(value);
    }
    Constant[] operands = new Constant[instruction.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = evaluate(instruction.operand(i), inputs, folder);
      boolean isNan = operands[i] != null && isNan(operands[i]);
      boolean showsNanBits =
          instruction.opcode() == Opcode.BITCAST
              || Matchers.intrinsic(instruction) == Intrinsic.COPYSIGN;
      if (operands[i] == null || (isNan && showsNanBits)) {
        return null;
      }
    }
    return folder.fold(instruction, operands);
  }

  private static boolean refines(Constant expected, Constant actual) {
    return expected == actual || expected.isPoison() || (isNan(expected) && isNan(actual));
  }

  private static boolean isNan(Constant constant) {
    return constant instanceof FloatConstant && Lanes.floatLane(constant, 0).isNaN();
  }
}
