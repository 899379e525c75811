package dev.bitloom.bitcode.internal.read;

import dev.bitloom.ir.UnsupportedIrException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory that a few bits can ask for: a very wide integer, a long splat, a far
 * parameter's attribute. Everything else that the reader builds is linear in its input.
 */
final class Budget {
  private static final long BASE_BYTES = 64 << 20;
  private static final long BYTES_PER_INPUT_BIT = 4;

  private final AtomicLong bytesLeft;

  Budget(long inputBits) {
    bytesLeft = new AtomicLong(BASE_BYTES + BYTES_PER_INPUT_BIT * inputBits);
  }

  /** Accounts for fewer than 2^60 bytes, before they are allocated. */
  void spend(long bytes) {
    if (bytesLeft.addAndGet(-bytes) < 0) {
      throw new UnsupportedIrException(
          "the module would take far more memory than its size warrants");
    }
  }

  void spendReferences(long count) {
    spend(count * Long.BYTES);
  }

  void spendInteger(int width) {
    if (width > Long.SIZE) {
      spend(width / Byte.SIZE);
    }
  }
}
