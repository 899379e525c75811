package dev.bitloom.api.internal;

import dev.bitloom.bitcode.BitcodeFile;
import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.bitcode.BitcodeWriter;
import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.parser.internal.IrParser;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A module that was read from bitcode or text, and what else its file said. */
public final class Loaded {
  private final IrModule module;
  private final @Nullable BitcodeFile bitcode;

  private Loaded(IrModule module, @Nullable BitcodeFile bitcode) {
    this.module = module;
    this.bitcode = bitcode;
  }

  public static Loaded of(BitcodeFile file) {
    return new Loaded(file.module(), file);
  }

  /** Tells the format by content. Bitcode's function bodies are not decoded yet. */
  public static Loaded open(byte[] bytes, @Nullable Release release, Consumer<String> notes) {
    return open(bytes, release, false, notes);
  }

  /** The same, perhaps keeping bitcode's use-list order for {@link #toBitcode}. */
  public static Loaded open(
      byte[] bytes, @Nullable Release release, boolean keepUseListOrder, Consumer<String> notes) {
    if (BitcodeReader.isBitcode(bytes)) {
      BitcodeFile file =
          keepUseListOrder
              ? BitcodeReader.openWithUseListOrder(bytes, release)
              : BitcodeReader.open(bytes, release);
      return of(file);
    }
    if (Containers.isContainer(bytes)) {
      byte[] embedded = Containers.onlyModule(bytes);
      notes.accept("took the bitcode out of the file that holds it");
      return open(embedded, release, keepUseListOrder, notes);
    }
    ForeignFiles.requireText(bytes);
    return new Loaded(IrParser.parse(bytes, release, notes), null);
  }

  /** Decodes every body. */
  public void finish(int threads, Consumer<String> notes) {
    if (bitcode == null) {
      return;
    }
    Parallel.forEach(
        module.functions(),
        threads,
        new Consumer<IrFunction>() {
          @Override
          public void accept(IrFunction function) {
            function.loadBody();
          }
        });
    bitcode.notes().forEach(notes);
  }

  public IrModule module() {
    return module;
  }

  /** The bitcode of the module, which must not have changed. */
  public byte[] toBitcode(int threads) {
    return bitcode == null
        ? BitcodeWriter.write(module, threads)
        : BitcodeWriter.rewrite(bitcode, threads);
  }

  public boolean isBitcode() {
    return bitcode != null;
  }

  /** The identification string of bitcode; empty if there is none. */
  public String producer() {
    return bitcode == null ? "" : bitcode.producer();
  }

  /** The blocks that were derived from the module, and are not kept. */
  public List<String> droppedBlocks() {
    return bitcode == null ? List.of() : bitcode.droppedBlocks();
  }

  public boolean wasWrittenByBitloom() {
    return producer().endsWith(BitcodeWriter.PRODUCER_SUFFIX);
  }
}
