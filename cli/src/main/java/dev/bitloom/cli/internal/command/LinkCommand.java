package dev.bitloom.cli.internal.command;

import dev.bitloom.api.internal.LinkRun;
import dev.bitloom.cli.internal.batch.Batch;
import dev.bitloom.cli.internal.batch.Planner;
import dev.bitloom.cli.internal.batch.Task;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.link.LinkException;
import dev.bitloom.link.Linker;
import dev.bitloom.passes.Conversion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.cli.Option;

/** {@code bitloom link}. */
final class LinkCommand implements Command {
  private static final Option ONLY_NEEDED =
      Arguments.flag("only-needed", "take from each input after the first only what is needed");
  private static final Option INTERNALIZE =
      Arguments.flag("internalize", "make local what the inputs after the first give");
  private static final Option OVERRIDE =
      Arguments.valued("override", "FILE", "link this last, and let its definitions win");
  private static final Option RELEASE =
      Arguments.valued(
          "release", "N", "convert the result to this release (default: the newest input's)");

  @Override
  public String synopsis() {
    return "[OPTIONS] IN... [-o OUT]";
  }

  @Override
  public String examples() {
    return """
        bitloom link main.bc build/ libparts.a -o program.bc
        bitloom link kernel.bc libdevice.bc --only-needed --internalize -o kernel.all.bc
        """;
  }

  @Override
  public List<Option> options() {
    return List.of(
        SingleOutput.OUTPUT,
        Batch.TEXT,
        ONLY_NEEDED,
        INTERNALIZE,
        OVERRIDE,
        RELEASE,
        ConvertCommand.LOSSY,
        Batch.JOBS,
        SingleOutput.FORCE);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    Release release = arguments.release(RELEASE);
    SingleOutput output = new SingleOutput(arguments, console);
    int threads = Batch.threads(arguments);
    Consumer<String> notes = note -> console.note("link", note);
    try {
      IrModule module = new LinkRun(threads, notes).link(sources(arguments, output, console));
      module.setSourceFileName("bitloom-link");
      if (release != null) {
        (arguments.has(ConvertCommand.LOSSY)
                ? Conversion.to(release).allowingLossy()
                : Conversion.to(release))
            .run(module, notes);
      }
      return output.writeValid(module, threads);
    } catch (LinkRun.BadInput bad) {
      return console.failure(bad.name, bad.trouble);
    } catch (LinkException clashing) {
      clashing.clashes().forEach(clash -> console.error("link", clash));
      return ExitStatus.FAILED;
    } catch (IrException e) {
      return console.failure("link", e);
    }
  }

  /**
   * The options for later inputs apply to the files of a folder as to the members of an archive.
   */
  private static List<LinkRun.Source> sources(
      Arguments arguments, SingleOutput output, Console console) throws IOException {
    List<LinkRun.Source> sources = new ArrayList<>();
    Set<Linker.Option> options = EnumSet.noneOf(Linker.Option.class);
    List<String> inputs = arguments.inputs(console);
    List<String> words = new ArrayList<>(inputs);
    words.addAll(arguments.values(OVERRIDE));
    for (int i = 0; i < words.size(); i++) {
      if (i >= inputs.size()) {
        options.add(Linker.Option.OVERRIDE);
      }
      List<Task> files = new ArrayList<>(Planner.inputsOnly(List.of(words.get(i)), console));
      if (Planner.isBatch(List.of(words.get(i)))) {
        // An earlier result in the folder would define everything twice.
        files.removeIf(file -> output.isAt(file.source()));
      }
      files.sort(Comparator.comparing(Task::title));
      sources.add(
          new LinkRun.Source(
              words.get(i),
              files.stream().map(file -> Map.entry(file.title(), file.input())).toList(),
              Set.copyOf(options)));
      if (arguments.has(ONLY_NEEDED)) {
        options.add(Linker.Option.ONLY_NEEDED);
      }
      if (arguments.has(INTERNALIZE)) {
        options.add(Linker.Option.INTERNALIZE);
      }
    }
    return sources;
  }
}
