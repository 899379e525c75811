package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Output;
import dev.bitloom.api.internal.Extraction;
import dev.bitloom.cli.internal.batch.Batch;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.IrException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** {@code bitloom extract}. */
final class ExtractCommand implements Command {
  private static final Option OUTPUT =
      Arguments.valued("o", "output", "OUT", "a folder; for a single module, also a .bc file or -");
  private static final Option LIST = Arguments.flag("list", "show the names, and write nothing");

  @Override
  public String synopsis() {
    return "IN... (-o OUT | --list), or --func NAME... IN [-o OUT]";
  }

  @Override
  public String examples() {
    return """
        bitloom extract libapp.a -o modules/
        bitloom extract app.o -o app.bc      # compiled with -fembed-bitcode
        bitloom extract --func parse --recursive app.bc -o parse.bc
        """;
  }

  @Override
  public List<Option> options() {
    List<Option> options = new ArrayList<>(List.of(OUTPUT, LIST));
    options.addAll(Selection.OPTIONS);
    options.addAll(List.of(Batch.TEXT, SingleOutput.FORCE));
    return options;
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    if (Selection.isAskedFor(arguments)) {
      return Selection.extract(arguments, console);
    }
    if (arguments.has(Batch.TEXT)) {
      throw new UsageException("-S goes with --func and its like; for whole modules, use dis");
    }
    List<String> inputs = arguments.inputs(console);
    String output = arguments.value(OUTPUT);
    if ((output == null) != arguments.has(LIST)) {
      throw new UsageException("give either -o OUT or --list");
    }
    Extraction extraction =
        new Extraction(output == null || isOneFile(output) ? null : Arguments.path(output));
    if (output != null && isOneFile(output)) {
      checkOneFile(inputs, output, console);
    }
    int status = ExitStatus.OK;
    for (String word : inputs) {
      try {
        String name = word.equals(Arguments.STANDARD_STREAM) ? "stdin" : word;
        deliver(extraction.modulesOf(name, console.input(word).read()), output, console);
      } catch (IrException | IOException e) {
        status = console.failure(Console.title(word), e);
      }
    }
    return status;
  }

  private static boolean isOneFile(String output) {
    return output.equals(Arguments.STANDARD_STREAM)
        || (output.endsWith(".bc") && !Files.isDirectory(Arguments.path(output)));
  }

  private static void checkOneFile(List<String> inputs, String output, Console console)
      throws IOException {
    if (inputs.size() > 1) {
      throw new UsageException("several inputs need a folder for their modules: -o FOLDER");
    }
    if (output.equals(Arguments.STANDARD_STREAM) && console.isOutputTerminal()) {
      throw new UsageException("bitcode would garble this terminal; use -o FILE");
    }
    Path target = Arguments.path(output);
    Path source = Arguments.path(inputs.get(0));
    if (Files.exists(target) && Files.exists(source) && Files.isSameFile(source, target)) {
      throw new UsageException(
          "the module would replace the file that it is taken from; use another -o");
    }
  }

  private static void deliver(Map<String, byte[]> modules, @Nullable String output, Console console)
      throws IOException {
    if (output != null && isOneFile(output) && modules.size() > 1) {
      throw new IOException("its " + modules.size() + " modules need a folder: -o FOLDER");
    }
    for (Map.Entry<String, byte[]> module : modules.entrySet()) {
      if (output == null) {
        console.println(module.getKey());
      } else {
        target(output, module.getKey(), console).write(stream -> stream.write(module.getValue()));
      }
    }
  }

  private static Output target(String output, String name, Console console) {
    if (output.equals(Arguments.STANDARD_STREAM)) {
      return Output.to(console.out());
    }
    Path path = Arguments.path(output);
    return Output.to(isOneFile(output) ? path : path.resolve(name));
  }
}
