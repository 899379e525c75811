package dev.bitloom.cli.internal.server;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.server.call.Call;
import dev.bitloom.cli.internal.server.call.CommandRunner;
import dev.bitloom.cli.internal.server.call.Effects;
import dev.bitloom.fuzz.ModuleGenerator;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs what builds run, so that the first calls find the classes loaded and the code compiled. */
final class WarmUp {
  private static final List<String> COMMANDS =
      List.of(
          "opt -passes=instcombine in.bc -o out.bc",
          "opt -O1 in.bc -o out.bc",
          "opt -O2 in.bc -o out.bc",
          "dis out.bc -o out.ll",
          "as out.ll -o out.bc",
          "link out.bc -o out.bc");

  private WarmUp() {}

  /** Works in a folder that it makes and deletes. */
  static void run(CommandRunner runner, Path scratch, Duration time) throws IOException {
    long deadline = System.nanoTime() + time.toNanos();
    Files.createDirectory(scratch);
    call(runner, scratch, List.of("opt", "-O2", Setting.property("samples"), "-o", "samples"));
    for (long seed = 0; System.nanoTime() - deadline < 0; seed++) {
      IrModule module =
          ModuleGenerator.RUNNABLE.generate(Release.NEWEST, seed, ModuleGenerator.DEFAULT_SIZE);
      Bitloom.write(module, Format.BITCODE, scratch.resolve("in.bc"));
      for (String command : COMMANDS) {
        call(runner, scratch, Splitter.on(' ').splitToList(command));
      }
    }
    ServerFolder.delete(scratch);
  }

  private static void call(CommandRunner runner, Path folder, List<String> words) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Console console = new Console(InputStream.nullInputStream(), nowhere, nowhere, "", Map.of());
    Call call = new Call(folder, new Effects(new Effects.Witness() {}));
    Uninterruptibles.joinUninterruptibly(call.start(runner, words, console, status -> {}));
  }
}
