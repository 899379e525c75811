package dev.bitloom.api;

import dev.bitloom.api.internal.LinkRun;
import dev.bitloom.api.internal.Loaded;
import dev.bitloom.api.internal.Verdict;
import dev.bitloom.bitcode.BitcodeWriter;
import dev.bitloom.convert.internal.backend.BackEnd;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.link.internal.summary.SummaryNames;
import dev.bitloom.link.internal.summary.SummaryText;
import dev.bitloom.passes.Conversion;
import dev.bitloom.passes.Pipeline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads, verifies, optimizes and writes a module, one step at a time. Input that cannot be used
 * raises an {@link dev.bitloom.ir.IrException}. For all the steps in one, see {@link Job}.
 *
 * <p>Any number of threads may call these methods, each on a module of its own. Local names that
 * clash get a number when a module is verified or written.
 *
 * <pre>{@code
 * IrModule module = Bitloom.read(Path.of("app.bc"));
 * if (Bitloom.verify(module).isEmpty()) {
 *   Bitloom.optimize(module, "instcombine");
 *   Bitloom.write(module, Format.BITCODE, Path.of("app.opt.bc"));
 * }
 * }</pre>
 */
public final class Bitloom {
  private Bitloom() {}

  /** Reads bitcode or text, telling them apart by content. It does not verify. */
  public static IrModule read(Path file) throws IOException {
    return read(Input.of(file));
  }

  /** The same from a stream, a Netty buffer or any other source. */
  public static IrModule read(Input input) throws IOException {
    Loaded loaded = input instanceof BufferInput buffer ? buffer.open(null) : null;
    return loaded != null ? whole(loaded) : read(input.read());
  }

  /** Reads bitcode or text, telling them apart by content. It does not verify. */
  public static IrModule read(byte[] contents) {
    return read(contents, null);
  }

  /** Reads bitcode or text as this release; with null, as the one that it says or seems to be. */
  public static IrModule read(byte[] contents, @Nullable Release release) {
    return whole(Loaded.open(contents, release, note -> {}));
  }

  private static IrModule whole(Loaded loaded) {
    loaded.finish(1, note -> {});
    return loaded.module();
  }

  /** Reads text that a program holds as a string. It does not verify. */
  public static IrModule parse(String text) {
    return read(text.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * Everything in the module that breaks the rules of its release; empty if it is valid. As in
   * LLVM, a fault that lies wholly in debug info does not count; {@link #verifyDebugInfo} gives
   * those.
   */
  public static List<Problem> verify(IrModule module) {
    return Verdict.of(withUniqueNames(module), 1).errors();
  }

  /**
   * The faults that {@link #verify} leaves out, since they lie wholly in debug info. For any of
   * them LLVM warns, drops all the module's debug info and goes on, so a compiler should check that
   * both lists are empty.
   */
  public static List<Problem> verifyDebugInfo(IrModule module) {
    List<Problem> faults = new ArrayList<>(Verdict.of(withUniqueNames(module), 1).debugFaults());
    String dropped = Verdict.whyDebugInfoIsDropped(module);
    if (dropped != null) {
      faults.add(new Problem("", dropped));
    }
    return faults;
  }

  /**
   * Runs passes, written as for {@code opt -passes=}, on a valid module.
   *
   * @return whether they changed it
   * @throws IllegalArgumentException if the text is malformed or names an unknown pass
   */
  public static boolean optimize(IrModule module, String passes) {
    return Pipeline.parse(passes).run(module);
  }

  /**
   * Converts a valid module, in place, to another release. {@link Conversion} has the options.
   *
   * @return notes on what was dropped
   * @throws dev.bitloom.ir.UnsupportedIrException if the release cannot express the same program
   */
  public static List<String> convert(IrModule module, Release target) {
    List<String> notes = new ArrayList<>();
    Conversion.to(target).run(module, notes::add);
    return notes;
  }

  /**
   * Links files that hold bitcode or text, archives and objects too, at the newest of their
   * releases. {@link dev.bitloom.link.Linker} has the options, for modules in memory.
   *
   * @param warnings is told of triples, layouts and module flags that differ
   * @throws dev.bitloom.link.LinkException with every clash
   */
  public static IrModule link(List<Path> files, Consumer<String> warnings) throws IOException {
    try {
      return new LinkRun(1, warnings)
          .link(
              files.stream()
                  .map(
                      file ->
                          new LinkRun.Source(
                              file.toString(),
                              List.of(Map.entry(file.toString(), Input.of(file))),
                              Set.of()))
                  .toList());
    } catch (LinkRun.BadInput bad) {
      if (bad.trouble instanceof IrException invalid) {
        throw invalid.at(bad.name);
      }
      throw (IOException) bad.trouble;
    }
  }

  /** Bitcode of the module's own release. */
  public static byte[] toBitcode(IrModule module) {
    return BitcodeWriter.write(withUniqueNames(module));
  }

  /** The text that the {@code llvm-dis} of the module's release prints. */
  public static String toText(IrModule module) {
    return IrPrinter.text(withUniqueNames(module)) + SummaryText.of(module);
  }

  /**
   * A function with its body, or the line of another global. Like the next method it is meant for
   * messages, and may take time in proportion to the whole module.
   */
  public static String toText(GlobalValue global) {
    return IrPrinter.of(global.module()).definition(global);
  }

  /** An instruction that is in a function, as the module's text spells it. */
  public static String toText(Instruction instruction) {
    return IrPrinter.of(instruction.function().module()).instruction(instruction);
  }

  /** Writes a file, which appears whole or not at all. */
  public static void write(IrModule module, Format format, Path file) throws IOException {
    write(module, format, Output.to(file));
  }

  /** Writes to a Netty buffer or any other target. */
  public static void write(IrModule module, Format format, Output output) throws IOException {
    output.write(stream -> write(module, format, stream));
  }

  /** Writes to a stream, and leaves it open. */
  public static void write(IrModule module, Format format, OutputStream stream) throws IOException {
    if (format == Format.TEXT) {
      IrPrinter.print(withUniqueNames(module), stream);
      stream.write(ByteStrings.bytes(SummaryText.of(module)));
    } else {
      stream.write(toBitcode(module));
    }
  }

  /** Naming a value checks nothing, so a module that a user has changed needs this. */
  static IrModule withUniqueNames(IrModule module) {
    for (IrFunction function : module.functions()) {
      if (!function.isDeclaration()) {
        function.makeNamesUnique();
      }
    }
    SummaryNames.complete(module, "");
    return module;
  }

  /**
   * The data layout that a release's back end has for a triple of x86, AArch64, Arm, NVPTX, AMDGPU,
   * RISC-V, WebAssembly or BPF.
   *
   * @throws IllegalArgumentException for any other
   */
  public static DataLayout dataLayout(String triple, Release release) {
    BackEnd backEnd = BackEnd.of(triple);
    String layout = backEnd == null ? null : backEnd.layoutOf(triple, release);
    if (layout == null) {
      throw new IllegalArgumentException(
          "the data layout of '" + triple + "' in " + release + " is not known");
    }
    return DataLayout.parse(layout);
  }
}
