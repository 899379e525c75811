package dev.bitloom.fuzz.internal.change;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;

/** Makes any number of independent copies of a module, as it was at one moment. */
public final class Copies {
  private final byte[] bytes;
  private final Release release;

  private Copies(byte[] bytes, Release release) {
    this.bytes = bytes;
    this.release = release;
  }

  /** Keeps the module as bitcode or, since the codec may be the very thing that fails, as text. */
  public static Copies of(IrModule module) {
    String text = Bitloom.toText(module);
    try {
      Copies bitcode = new Copies(Bitloom.toBitcode(module), module.release());
      if (Bitloom.toText(bitcode.next()).equals(text)) {
        return bitcode;
      }
    } catch (RuntimeException faultyCodec) {
      // Text is the other way.
    }
    return new Copies(ByteStrings.bytes(text), module.release());
  }

  public IrModule next() {
    return Bitloom.read(bytes, release);
  }
}
