package dev.bitloom.api.internal;

import dev.bitloom.bitcode.BitcodeFile;
import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.ir.internal.text.parse.IrParser;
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

  /** Tells the format by content. Bitcode's function bodies are not decoded yet. */
  public static Loaded open(byte[] bytes, @Nullable Release release, Consumer<String> notes) {
    if (BitcodeReader.isBitcode(bytes)) {
      BitcodeFile file = BitcodeReader.open(bytes, release);
      return new Loaded(file.module(), file);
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
}
