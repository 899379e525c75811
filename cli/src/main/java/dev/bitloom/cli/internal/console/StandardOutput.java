package dev.bitloom.cli.internal.console;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output, which remembers whether its reader has gone away. */
final class StandardOutput extends OutputStream {
  private final OutputStream stream;
  private volatile boolean pipeClosed;
  private volatile boolean hasThrown;

  StandardOutput(OutputStream stream) {
    this.stream = new BufferedOutputStream(stream, 1 << 16);
  }

  boolean isPipeClosed() {
    return pipeClosed;
  }

  boolean hasFailed() {
    return hasThrown && !pipeClosed;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      stream.write(bytes, offset, length);
    } catch (IOException e) {
      throw noted(e);
    }
  }

  @Override
  public void flush() throws IOException {
    if (pipeClosed) {
      throw new IOException("standard output is closed");
    }
    try {
      stream.flush();
    } catch (IOException e) {
      throw noted(e);
    }
  }

  /** Only its message tells a closed pipe from a full disk, which must not pass in silence. */
  private IOException noted(IOException error) {
    pipeClosed |= String.valueOf(error.getMessage()).contains("pipe");
    hasThrown = true;
    return new IOException("cannot write to standard output: " + error.getMessage(), error);
  }
}
