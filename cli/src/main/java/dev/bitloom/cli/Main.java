package dev.bitloom.cli;

import dev.bitloom.api.internal.TemporaryFiles;
import dev.bitloom.cli.internal.batch.Worker;
import dev.bitloom.cli.internal.command.Cli;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.fuzz.internal.campaign.Tool;
import java.util.List;

/** The entry point of the {@code bitloom} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread() {
              @Override
              public void run() {
                Tool.stopAll();
                TemporaryFiles.discardAll();
              }
            });
    int[] status = {ExitStatus.FAILED};
    Thread command =
        new Worker() {
          @Override
          public void run() {
            status[0] = Cli.run(List.of(arguments), Console.system());
          }
        };
    command.start();
    command.join();
    System.exit(status[0]);
  }
}
