package dev.bitloom.cli.internal.server;

import com.google.common.base.Splitter;
import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.fuzz.ModuleGenerator;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** What builds run, on generated modules: for a server's warm-up, and for a class-data archive. */
public final class Rehearsal {
  private static final List<String> COMMANDS =
      List.of(
          "opt -passes=instcombine in.bc -o out.bc",
          "opt -O1 in.bc -o out.bc",
          "opt -O2 in.bc -o out.bc",
          "dis out.bc -o out.ll",
          "as out.ll -o out.bc",
          "link out.bc -o out.bc");

  private Rehearsal() {}

  /** Makes one module in a folder, and gives the runner each command line for it. */
  public static void run(long seed, Path folder, Consumer<List<String>> runner) throws IOException {
    // Much bitcode in use has typed pointers and a summary.
    boolean isOld = seed % 3 == 2;
    IrModule module =
        ModuleGenerator.RUNNABLE.generate(
            isOld ? Release.LLVM_14 : Release.NEWEST, seed, ModuleGenerator.DEFAULT_SIZE);
    module.setHasSummary(isOld);
    Bitloom.write(module, Format.BITCODE, folder.resolve("in.bc"));
    for (String command : COMMANDS) {
      runner.accept(
          Splitter.on(' ')
              .splitToStream(command)
              .map(word -> word.contains(".") ? folder.resolve(word).toString() : word)
              .toList());
    }
  }
}
