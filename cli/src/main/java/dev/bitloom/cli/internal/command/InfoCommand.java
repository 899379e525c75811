package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.internal.BuildFiles;
import dev.bitloom.api.internal.Loaded;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.api.internal.inspect.ModuleSummary;
import dev.bitloom.cli.internal.batch.Planner;
import dev.bitloom.cli.internal.batch.Task;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.Release;
import dev.bitloom.passes.Conversion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code bitloom info}. */
final class InfoCommand implements Command {
  private static final Option BRIEF = Arguments.flag("brief", "leave out the list of symbols");

  private static final Option OLDEST =
      Arguments.flag("oldest", "find the oldest release that convert can reach; reads every body");

  @Override
  public String synopsis() {
    return "[OPTIONS] IN...";
  }

  @Override
  public String examples() {
    return """
        bitloom info app.bc
        bitloom info --brief --json build/ | jq -r '[.release, .file] | @tsv'
        """;
  }

  @Override
  public List<Option> options() {
    return List.of(BRIEF, OLDEST, Arguments.JSON, Arguments.RELEASE);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {

    List<Task> tasks = new ArrayList<>(Planner.inputsOnly(arguments.inputs(console), console));
    tasks.sort(Comparator.comparing(Task::title));

    int status = ExitStatus.OK;
    for (Task task : tasks) {
      try {
        for (BuildFiles.Member member : BuildFiles.members(task.input().read())) {
          show(task, member.suffix(), member.contents(), arguments, console);
        }
      } catch (IrException | IOException e) {
        status = console.failure(task.title(), e);
      }
    }
    return status;
  }

  private static void show(
      Task task, String member, byte[] bytes, Arguments arguments, Console console)
      throws IOException {
    Release release = arguments.release(Arguments.RELEASE);
    boolean withSymbols = !arguments.has(BRIEF);
    Loaded file = Loaded.open(bytes, release, note -> console.note(task.title() + member, note));
    Release oldest =
        arguments.has(OLDEST) ? Conversion.oldestRelease(() -> Bitloom.read(bytes, release)) : null;
    ModuleSummary summary = new ModuleSummary(file, bytes.length, oldest);
    console.println(
        arguments.has(Arguments.JSON)
            ? summary.toJson(task.name() + member, withSymbols)
            : Visible.line(task.title() + member) + "\n" + summary.toText(withSymbols));
  }
}
