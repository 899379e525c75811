package dev.bitloom.prove.internal.rules;

import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.smt.Solver;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Explains the solver's model as two functions and the input on which they differ. */
final class Counterexample {
  private final Encoding encoding;
  private final IrPrinter printer;

  Counterexample(Encoding encoding, Solver solver) {
    this.encoding = encoding;
    printer = new IrPrinter(encoding, solver, Set.of());
  }

  /**
   * Describes the failure.
   *
   * @param uses how often the target uses each variable, if the failure needs undef; else empty
   */
  String describe(String targetTraps, Meaning after, Map<Term, Integer> uses) {
    Rule rule = encoding.rule;
    List<String> inputs = new ArrayList<>();
    for (Term variable : printer.parameters()) {
      List<String> seen = new ArrayList<>();
      for (int copy = 0; copy < uses.getOrDefault(variable, 1); copy++) {
        seen.add(printer.spell(variable, encoding.variable(variable, copy)));
      }
      boolean undef = Set.copyOf(seen).size() > 1;
      inputs.add(
          "%"
              + variable.name()
              + " = "
              + (undef ? "undef, seen as " + String.join(" and ", seen) : seen.get(0)));
    }
    String target =
        printer.isTrue(targetTraps) ? "undefined behaviour" : printer.spell(rule.result(), after);
    Meaning before = Run.ofCopy(encoding, 0).value(rule.pattern());
    String source = printer.spell(rule.pattern(), before);
    String kind;
    if (!uses.isEmpty()) {
      kind = "a value that may be undef is used again";
    } else if (printer.isTrue(targetTraps)) {
      kind = "new undefined behaviour";
    } else {
      kind = hasNewPoison(before, after) ? "new poison" : "a different value";
    }
    return kind
        + "\n"
        + printer.function("source", rule.pattern())
        + printer.function("target", rule.result())
        + "; with "
        + String.join(", ", inputs)
        + ": @source gives "
        + source
        + ", @target "
        + target;
  }

  private boolean hasNewPoison(Meaning before, Meaning after) {
    List<Meaning> source = encoding.parts.split(encoding.rule.pattern(), before);
    List<Meaning> target = encoding.parts.split(encoding.rule.pattern(), after);
    return IntStream.range(0, source.size())
        .anyMatch(
            i -> printer.isTrue(target.get(i).poison()) && !printer.isTrue(source.get(i).poison()));
  }
}
