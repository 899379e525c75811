package dev.bitloom.passes.internal.combine;

import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.passes.internal.manager.Counters;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.Settings;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Decides which rules may fire in one function, and keeps the user's account of those that did. */
public final class RewriteLog {
  private static final int REMEMBERED = 16;

  private final FunctionContext context;
  private final Settings options;
  private final boolean restricted;
  private final @Nullable RuleInfo[] recent = new RuleInfo[REMEMBERED];
  private int count;
  private long number;

  RewriteLog(FunctionContext context) {
    this.context = context;
    this.options = context.module().options();
    this.restricted = options.isSequential() || !options.disabledRules().isEmpty();
  }

  /** Whether some rewrites may not be allowed. */
  public boolean isRestricted() {
    return restricted;
  }

  public boolean allows(RuleInfo rule) {
    return !restricted || isLeftOn(rule);
  }

  private boolean isLeftOn(RuleInfo rule) {
    return context.module().mayRewrite() && !options.disabledRules().contains(rule.name());
  }

  void record(RuleInfo rule) {
    recent[count++ & (REMEMBERED - 1)] = rule;
    if (options.isSequential()) {
      number = context.module().countRewrite();
    }
    Counters statistics = options.statistics();
    if (statistics != null) {
      statistics.count(rule.name(), rule.isProved());
    }
  }

  /** The rules that fired last, which are those that loop if any do. */
  public Set<String> recentRules() {
    Set<String> names = new TreeSet<>();
    for (RuleInfo rule : recent) {
      if (rule != null) {
        names.add(rule.name());
      }
    }
    return names;
  }

  /** The instruction's text if rewrites are traced, else null. */
  public @Nullable String textIfTraced(Instruction instruction) {
    return options.traces() ? text(instruction) : null;
  }

  /** Shows the last rewrite: what it started from, what it built, and its result. */
  public void trace(String before, Instruction root, List<Instruction> built, Value result) {
    RuleInfo rule = Objects.requireNonNull(recent[(count - 1) & (REMEMBERED - 1)]);
    StringBuilder entry = new StringBuilder();
    entry
        .append('#')
        .append(number)
        .append(' ')
        .append(rule.name())
        .append(" (")
        .append(rule.place())
        .append(") in @")
        .append(ByteStrings.identifier(context.function().name()))
        .append("\n  - ")
        .append(before);
    for (Instruction instruction : built) {
      if (instruction != result && instruction.isAttached()) {
        entry.append("\n  + ").append(text(instruction));
      }
    }
    if (result != root || root.isAttached()) {
      entry
          .append(result == root || built.contains(result) ? "\n  + " : "\n  = ")
          .append(text(result));
    }
    options.log(entry.toString());
  }

  private String text(Value value) {
    IrPrinter printer = IrPrinter.isolated(context.function().module());
    return value instanceof Instruction instruction
        ? printer.instruction(instruction).strip()
        : printer.operand(value);
  }
}
