package dev.bitloom.passes.internal.rules;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Value;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.Settings;
import dev.bitloom.prove.FunctionProver;
import dev.bitloom.prove.Proof;
import dev.bitloom.rules.generate.Generator;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.lang.reflect.Constructor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Runs the Java of each rule on an instance of its pattern, so that it cannot drift from the proof.
 */
class CompiledRulesTest {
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
    failures.forEach(System.out::println);
    assertWithMessage("rewrites that failed, which are printed above")
        .that(failures.size())
        .isEqualTo(0);
  }

  private static String run(Rule rule, int family, int number) throws ReflectiveOperationException {
    Optional<String> example = AllRules.example(rule);
    if (example.isEmpty()) {
      return "has no example";
    }
    IrFunction function = parse(example.get());
    Instruction root = (Instruction) Evaluation.returned(function);
    Value result = rewriterAt(root).apply(family, number, root);
    if (result == null) {
      return "did not fire";
    }
    String fault =
        rule.hasPointers()
                || rule.hasParts()
                || result == root
                || example.get().contains("llvm.assume")
            ? prove(parse(example.get()), function, result)
            : compare(rule, function, root, result);
    Instruction untouched = (Instruction) Evaluation.returned(parse(example.get()));
    Rewriter rewriter = rewriterAt(untouched);
    Candidates rules = Candidates.of(untouched);
    boolean dispatched =
        rules.simplify(rewriter, untouched) != null || rules.combine(rewriter, untouched) != null;
    return dispatched || rule.made().size() > 1 || rule.text().contains("oneuse")
        ? fault
        : "the index does not lead to it";
  }

  private static IrFunction parse(String example) {
    // With every width native, no change of width is undesirable.
    return IrParser.parse("target datalayout = \"n4:8:16:32:64\"\n" + example, Release.LLVM_22)
        .function("source");
  }

  private static Rewriter rewriterAt(Instruction root) throws ReflectiveOperationException {
    IrFunction function = root.block().function();
    Consumer<String> notes = note -> {};
    ModuleContext context =
        construct(ModuleContext.class, function.module(), Settings.PLAIN, notes);
    Combiner combiner = new Combiner(context.start(function), instruction -> null);
    combiner.build().before(root);
    return new Rewriter(combiner);
  }

  /** For what folding cannot judge: pointers, lanes, assumptions, and a root changed in place. */
  private static String prove(IrFunction before, IrFunction after, Value result) {
    after.entryBlock().terminator().setOperand(0, result);
    try (FunctionProver prover = new FunctionProver(Duration.ofMinutes(2))) {
      Proof proof = prover.prove(before, after, input -> true);
      return proof.outcome() == Proof.Outcome.PROVED ? "" : proof.toString();
    }
  }

  private static <T> T construct(Class<T> type, Object... arguments)
      throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return type.cast(constructor.newInstance(arguments));
  }

  private static String compare(Rule rule, IrFunction function, Value before, Value after) {
    if (before.type() != after.type()) {
      return "changed the type to " + after.type();
    }
    Random random = new Random(rule.text().hashCode());
    return isDeterministic(rule) ? Evaluation.difference(function, before, after, random) : "";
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
}
