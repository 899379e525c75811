package dev.bitloom.cli.internal.command;

import com.google.common.collect.Sets;
import dev.bitloom.api.internal.BuildFiles;
import dev.bitloom.api.internal.Loaded;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Suggestions;
import dev.bitloom.link.Mover;
import dev.bitloom.passes.Pipeline;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.cli.Option;

/** The options with which {@code extract} picks globals out of a module. */
final class Selection {
  private static final Option FUNCTION =
      Arguments.valued("func", "NAME", "take this function out of a module");
  private static final Option FUNCTIONS =
      Arguments.valued("rfunc", "REGEX", "take the functions whose names have a match");
  private static final Option VARIABLE = Arguments.valued("glob", "NAME", "take this variable");
  private static final Option VARIABLES =
      Arguments.valued("rglob", "REGEX", "take the variables whose names have a match");
  private static final Option RECURSIVE =
      Arguments.flag("recursive", "take the functions that those call too");
  private static final Option DELETE = Arguments.flag("delete", "take everything but those");

  static final List<Option> OPTIONS =
      List.of(FUNCTION, FUNCTIONS, VARIABLE, VARIABLES, RECURSIVE, DELETE);

  private Selection() {}

  static boolean isAskedFor(Arguments arguments) {
    return OPTIONS.stream().anyMatch(arguments::has);
  }

  static int extract(Arguments arguments, Console console) throws IOException {
    String input = arguments.onlyInput(console);
    SingleOutput output = new SingleOutput(arguments, console);
    try {
      byte[] contents = console.input(input).read();
      if (output.isAt(Arguments.path(input)) && !BuildFiles.isPlainModule(contents)) {
        throw new UsageException(
            "the module would replace the file that it is taken from; use another -o");
      }
      IrModule module = Loaded.open(contents, null, note -> {}).module();
      Set<GlobalValue> chosen = new HashSet<>();
      choose(
          module.functions(),
          "function",
          arguments.values(FUNCTION),
          arguments.values(FUNCTIONS),
          chosen);
      choose(
          module.variables(),
          "variable",
          arguments.values(VARIABLE),
          arguments.values(VARIABLES),
          chosen);
      if (arguments.has(RECURSIVE)) {
        addCallees(chosen);
      }
      Mover.keepOnly(
          module,
          arguments.has(DELETE)
              ? Sets.difference(new HashSet<>(module.globals()), chosen)
              : chosen);
      if (!arguments.has(DELETE)) {
        module.setInlineAsm("");
      }
      Pipeline.parse("strip-dead-prototypes").run(module);
      return output.write(module, 1);
    } catch (IrException | IOException e) {
      return console.failure(input, e);
    }
  }

  private static void choose(
      List<? extends GlobalValue> globals,
      String sort,
      List<String> names,
      List<String> patterns,
      Set<GlobalValue> chosen)
      throws IOException {
    List<String> wanted =
        new ArrayList<>(names.stream().map(name -> "^" + Pattern.quote(name) + "\\z").toList());
    wanted.addAll(patterns);
    for (int i = 0; i < wanted.size(); i++) {
      Pattern pattern;
      try {
        pattern = Pattern.compile(wanted.get(i));
      } catch (PatternSyntaxException e) {
        throw new UsageException(
            "'" + wanted.get(i) + "' is no regular expression: " + e.getDescription());
      }
      List<? extends GlobalValue> found =
          globals.stream()
              .filter(global -> pattern.matcher(ByteStrings.toText(global.name())).find())
              .toList();
      if (found.isEmpty()) {
        throw new IOException(
            i < names.size()
                ? "the module has no "
                    + sort
                    + " '"
                    + names.get(i)
                    + "'"
                    + Suggestions.didYouMean(
                        names.get(i), globals.stream().map(GlobalValue::name).toList())
                : "no " + sort + " matches '" + wanted.get(i) + "'");
      }
      chosen.addAll(found);
    }
  }

  private static void addCallees(Set<GlobalValue> chosen) {
    ArrayDeque<GlobalValue> pending = new ArrayDeque<>(chosen);
    for (GlobalValue global = pending.poll(); global != null; global = pending.poll()) {
      for (Instruction instruction :
          global instanceof IrFunction function
              ? function.instructions()
              : List.<Instruction>of()) {
        if (instruction instanceof Call call
            && call.callee() instanceof IrFunction callee
            && chosen.add(callee)) {
          pending.add(callee);
        }
      }
    }
  }
}
