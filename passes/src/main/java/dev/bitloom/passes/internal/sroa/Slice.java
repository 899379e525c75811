package dev.bitloom.passes.internal.sroa;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Type;

/**
 * One use of the bytes from {@code begin} up to {@code end} of an object.
 *
 * @param operand which of the user's operands is the address
 * @param pinned whether the use must stay one access to memory
 */
record Slice(Kind kind, Instruction user, int operand, long begin, long end, boolean pinned) {
  enum Kind {
    LOAD,
    STORE,
    /** A memset. */
    FILL,
    /** The destination of a memcpy or memmove. */
    COPY_IN,
    /** The source of one. */
    COPY_OUT
  }

  boolean isLoadOrStore() {
    return kind == Kind.LOAD || kind == Kind.STORE;
  }

  boolean reads() {
    return kind == Kind.LOAD || kind == Kind.COPY_OUT;
  }

  /** What a load or store moves. */
  Type type() {
    return ((MemoryAccess) user).accessType();
  }

  Slice pin() {
    return new Slice(kind, user, operand, begin, end, true);
  }
}
