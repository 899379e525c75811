package dev.bitloom.api;

import dev.bitloom.api.internal.Loaded;
import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.ir.Release;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A Netty buffer. A module's bitcode is decoded from it without an array in between. */
record BufferInput(ByteBuf buffer) implements Input {
  @Override
  public byte[] read() {
    return ByteBufUtil.getBytes(buffer);
  }

  /** Null unless the buffer holds the bitcode of one module. */
  @Nullable Loaded open(@Nullable Release release) {
    ByteBuffer view = buffer.nioBuffer();
    return Containers.isOneModule(view) ? Loaded.of(BitcodeReader.open(view, release)) : null;
  }

  int size() {
    return buffer.readableBytes();
  }
}
