package dev.bitloom.passes.internal.rules;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Value;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.Settings;
import dev.bitloom.rules.generate.Generator;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.lang.reflect.Constructor;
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
    // With every width native, no change of width is undesirable.
    IrModule module =
        IrParser.parse("target datalayout = \"n4:8:16:32:64\"\n" + example.get(), Release.LLVM_22);
    IrFunction function = module.function("source");
    Instruction root = (Instruction) Evaluation.returned(function);
    Combiner combiner = combinerFor(module, function);
    combiner.build().before(root);
    Rewriter rewriter = new Rewriter(combiner);
    Value result = rewriter.apply(family, number, root);
    if (result == null) {
      return "did not fire";
    }
    String fault = compare(rule, function, root, result);
    Candidates rules = Candidates.of(root);
    boolean dispatched =
        rules.simplify(rewriter, root) != null || rules.combine(rewriter, root) != null;
    return dispatched || rule.made().size() > 1 || rule.text().contains("oneuse")
        ? fault
        : "the index does not lead to it";
  }

  private static Combiner combinerFor(IrModule module, IrFunction function)
      throws ReflectiveOperationException {
    Consumer<String> notes = note -> {};
    Settings plain = Settings.PLAIN;
    ModuleContext context = construct(ModuleContext.class, module, plain, notes);
    return new Combiner(context.start(function), instruction -> null);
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
