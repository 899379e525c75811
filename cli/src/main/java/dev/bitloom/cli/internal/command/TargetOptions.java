package dev.bitloom.cli.internal.command;

import com.google.common.primitives.Ints;
import dev.bitloom.api.Job;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.ModuleFlagBehavior;
import dev.bitloom.ir.internal.NodeOperands;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.cli.Option;

/** The options that set what a back end insists on. */
final class TargetOptions {
  private static final Option TRIPLE =
      Arguments.valued("mtriple", "TRIPLE", "set the target triple");
  private static final Option LAYOUT =
      Arguments.valued("data-layout", "LAYOUT", "set the data layout");
  private static final Option FLAG =
      Arguments.valued(
          "module-flag", "[BEHAVIOR:]KEY=VALUE", "set a module flag to a number or a string");

  static final List<Option> OPTIONS = List.of(TRIPLE, LAYOUT, FLAG);

  private TargetOptions() {}

  /** Adds the step that sets the triple, if one is given. */
  static Job withTriple(Arguments arguments, Job job) {
    String triple = arguments.value(TRIPLE);
    return triple == null
        ? job
        : withEdit(job, module -> module.setTargetTriple(ByteStrings.fromText(triple)));
  }

  /** Adds the steps that set the layout and the flags. */
  static Job withLayoutAndFlags(Arguments arguments, Job job) {
    Job edited = job;
    String text = arguments.value(LAYOUT);
    if (text != null) {
      DataLayout layout = layout(text);
      edited = withEdit(edited, module -> module.setDataLayout(layout));
    }
    for (String flag : arguments.values(FLAG)) {
      edited = withEdit(edited, flagSetter(flag));
    }
    return edited;
  }

  private static DataLayout layout(String text) {
    try {
      return DataLayout.parse(text);
    } catch (IrException e) {
      throw new UsageException("--data-layout: " + e.getMessage());
    }
  }

  private static Consumer<IrModule> flagSetter(String text) {
    Matcher parts =
        Pattern.compile("(?s)(?:(error|warning|override|max|min):)?([^=]+)=(.*)")
            .matcher(ByteStrings.fromText(text));
    if (!parts.matches()) {
      throw new UsageException(
          "--module-flag needs KEY=VALUE, after an optional error:, warning:, override:, max: or min:");
    }
    String key = parts.group(2);
    Integer number = Ints.tryParse(parts.group(3));
    return module -> {
      ModuleFlagBehavior behavior =
          parts.group(1) != null
              ? ModuleFlagBehavior.valueOf(parts.group(1).toUpperCase(Locale.ROOT))
              : behaviorOf(module, key);
      if (number != null) {
        module.setModuleFlag(behavior, key, number);
      } else {
        module.setModuleFlag(behavior, key, MdString.of(module.context(), parts.group(3)));
      }
    };
  }

  /** A flag that is there already keeps its own. */
  private static ModuleFlagBehavior behaviorOf(IrModule module, String key) {
    for (MdNode flag : module.namedMetadata().getOrDefault("llvm.module.flags", List.of())) {
      for (ModuleFlagBehavior behavior : ModuleFlagBehavior.values()) {
        if (flag.operandCount() == 3
            && key.equals(flag.string(1))
            && NodeOperands.number(flag, 0) == behavior.code()) {
          return behavior;
        }
      }
    }
    return ModuleFlagBehavior.ERROR;
  }

  private static Job withEdit(Job job, Consumer<IrModule> edit) {
    return job.withTransform(
        (module, threads, notes) -> {
          edit.accept(module);
          return module;
        });
  }
}
