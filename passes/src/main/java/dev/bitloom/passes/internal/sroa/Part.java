package dev.bitloom.passes.internal.sroa;

import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Type;

/**
 * The new alloca that takes over the bytes from {@code begin} up to {@code end} of an old one.
 *
 * @param isValue whether it is only ever loaded and stored whole, so that it can be promoted
 */
record Part(long begin, long end, MemoryAccess alloca, boolean isValue) {
  Type type() {
    return alloca.accessType();
  }
}
