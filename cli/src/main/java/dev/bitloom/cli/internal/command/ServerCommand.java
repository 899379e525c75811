package dev.bitloom.cli.internal.command;

import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.cli.internal.server.Control;
import dev.bitloom.cli.internal.server.Server;
import dev.bitloom.cli.internal.server.ServerFolder;
import dev.bitloom.cli.internal.server.ServerOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** {@code bitloom server}. */
final class ServerCommand implements Command {
  private static final Option IDLE =
      Arguments.valued("idle", "T", "end after T without a call (default 30m)");
  private static final Option WARM_UP =
      Arguments.valued("warm-up", "T", "rehearse for T before the first call (default 4s)");

  @Override
  public String synopsis() {
    return "start | run | status | stop [OPTIONS]";
  }

  @Override
  public String examples() {
    return """
        bitloom server start && make -j8     # each call of bitloom now goes to the server
        bitloom server run --idle 24h        # in the foreground, for a service manager
        bitloom server stop
        """;
  }

  @Override
  public List<Option> options() {
    return List.of(IDLE, WARM_UP);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    String action = String.join(" ", arguments.operands());
    if (!List.of("start", "run", "status", "stop").contains(action)) {
      throw new UsageException("expected start, run, status or stop");
    }
    ServerOptions options = new ServerOptions(given(arguments, IDLE), given(arguments, WARM_UP));
    ServerFolder folder = ServerFolder.chosen();
    if (action.equals("stop")) {
      Control.clearDead(folder);
    }
    Long pid = folder.running();
    if (action.equals("run") && pid == null) {
      new Server(folder, Cli::run, options).run();
      return ExitStatus.OK;
    }
    if (action.equals("start") && pid == null) {
      List<String> words = new ArrayList<>(List.of("server", "run"));
      for (Option option : options()) {
        arguments.values(option).forEach(value -> words.add(Arguments.name(option) + "=" + value));
      }
      pid = Control.start(folder, words);
    }
    if (action.equals("start") && pid != null && !options.areMetBy(folder, pid)) {
      console.note(
          "bitloom",
          "these options are ignored, since a server is running with others;"
              + " run 'bitloom server stop' first");
    }
    if (pid == null) {
      console.println("no server is running");
    } else if (!action.equals("stop")) {
      console.println(Control.describe(pid));
    } else if (Control.stop(folder, pid)) {
      console.println("the server has stopped");
    } else {
      console.println("the server takes no more calls, and stops when those that it has are done");
    }
    boolean hasFailed = action.equals("run") || (action.equals("status") && pid == null);
    return hasFailed ? ExitStatus.FAILED : ExitStatus.OK;
  }

  private static @Nullable Duration given(Arguments arguments, Option option) {
    return arguments.has(option) ? Durations.of(arguments, option, Duration.ZERO) : null;
  }
}
