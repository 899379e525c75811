package dev.bitloom.cli.internal.command;

import dev.bitloom.api.internal.BuildFiles;
import dev.bitloom.api.internal.Loaded;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.api.internal.inspect.SymbolTable;
import dev.bitloom.cli.internal.batch.Planner;
import dev.bitloom.cli.internal.batch.Task;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code bitloom nm}. */
final class NmCommand implements Command {
  private static final Option DEFINED =
      Arguments.flag("U", "defined-only", "leave out what is only declared");
  private static final Option UNDEFINED =
      Arguments.flag("u", "undefined-only", "leave out what is defined");
  private static final Option EXTERNAL =
      Arguments.flag("g", "extern-only", "leave out what is local");
  private static final Option NAMES =
      Arguments.flag("j", "just-symbol-name", "show the names alone");
  private static final Option UNSORTED = Arguments.flag("p", "no-sort", "keep the module's order");

  @Override
  public String synopsis() {
    return "[OPTIONS] IN...";
  }

  @Override
  public String examples() {
    return """
        bitloom nm app.bc
        bitloom nm --defined-only -j libparts.a
        """;
  }

  @Override
  public List<Option> options() {
    return List.of(DEFINED, UNDEFINED, EXTERNAL, NAMES, UNSORTED);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    List<Task> files = new ArrayList<>();
    for (String word : arguments.inputs(console)) {
      files.addAll(
          Planner.inputsOnly(List.of(word), console).stream()
              .sorted(Comparator.comparing(Task::title))
              .toList());
    }
    int status = ExitStatus.OK;
    for (Task file : files) {
      try {
        for (BuildFiles.Member member : BuildFiles.members(file.input().read())) {
          String suffix = member.suffix();
          if (!suffix.isEmpty() || files.size() > 1) {
            console.println(
                "\n"
                    + Visible.line(
                        suffix.isEmpty() ? file.title() : suffix.substring(1, suffix.length() - 1))
                    + ":");
          }
          show(Loaded.open(member.contents(), null, note -> {}).module(), arguments, console);
        }
      } catch (IrException | IOException e) {
        status = console.failure(file.title(), e);
      }
    }
    return status;
  }

  private static void show(IrModule module, Arguments arguments, Console console)
      throws IOException {
    List<SymbolTable.Entry> entries = new ArrayList<>(SymbolTable.of(module));
    if (!arguments.has(UNSORTED)) {
      entries.sort(Comparator.comparing(SymbolTable.Entry::name));
    }
    int digits =
        module.targetTriple().isEmpty() || module.dataLayout().pointerBits(0) < Long.SIZE ? 8 : 16;
    for (SymbolTable.Entry entry : entries) {
      if (!arguments.has(entry.isDefined() ? UNDEFINED : DEFINED)
          && !(arguments.has(EXTERNAL) && entry.isLocal())) {
        String name = Visible.line(ByteStrings.toText(entry.name()));
        console.println(
            arguments.has(NAMES)
                ? name
                : (entry.isDefined() ? "-" : " ").repeat(digits)
                    + " "
                    + entry.letter()
                    + " "
                    + name);
      }
    }
  }
}
