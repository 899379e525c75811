package dev.bitloom.bitcode;

import dev.bitloom.bitcode.internal.format.Wire;
import dev.bitloom.bitcode.internal.read.FileReader;
import dev.bitloom.bitstream.internal.ByteBufs;
import dev.bitloom.bitstream.internal.WrapperHeader;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Reads LLVM bitcode. A module keeps the release that wrote it; only one from before the oldest
 * supported release, or from a development build, is upgraded as it is read.
 *
 * <p>Input is untrusted. What is damaged gives an {@link InvalidIrException} and what is unknown an
 * {@link UnsupportedIrException}, with the bit offset, function and record. Reading checks types
 * and references, but does not verify the module. The input is copied, so it may be reused at once.
 */
public final class BitcodeReader {
  private BitcodeReader() {}

  /** Whether the bytes start as bitcode does, bare or in a wrapper. */
  public static boolean isBitcode(byte[] bytes) {
    if (bytes.length < Integer.BYTES) {
      return false;
    }
    int magic = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
    return magic == Wire.MAGIC || magic == WrapperHeader.MAGIC;
  }

  /** Reads a module whole. */
  public static IrModule read(byte[] bytes) {
    IrModule module = open(bytes).module();
    module.loadBodies();
    return module;
  }

  /** Reads all but the function bodies, each of which loads when needed, on any thread. */
  public static BitcodeFile open(byte[] bytes) {
    return open(ByteBuffer.wrap(bytes));
  }

  /** The same, labelling the module with a release, if one is given, without converting it. */
  public static BitcodeFile open(byte[] bytes, @Nullable Release release) {
    return open(ByteBuffer.wrap(bytes), release);
  }

  /** The same for the remaining bytes of a buffer. */
  public static BitcodeFile open(ByteBuffer bytes, @Nullable Release release) {
    return new BitcodeFile(new FileReader(bytes, release, false));
  }

  /**
   * The same, but loads every body and keeps the use-list order for {@link BitcodeWriter#rewrite}.
   */
  public static BitcodeFile openWithUseListOrder(byte[] bytes, @Nullable Release release) {
    return new BitcodeFile(new FileReader(ByteBuffer.wrap(bytes), release, true));
  }

  /** Opens the remaining bytes of a buffer, which may be a mapped file. */
  public static BitcodeFile open(ByteBuffer bytes) {
    return new BitcodeFile(new FileReader(bytes, null, false));
  }

  /** Opens the readable bytes of a Netty buffer, whose indices are left alone. */
  public static BitcodeFile open(ByteBuf bytes) {
    return open(ByteBufs.view(bytes));
  }
}
