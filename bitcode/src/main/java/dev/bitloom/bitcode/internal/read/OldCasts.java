package dev.bitloom.bitcode.internal.read;

import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import org.jspecify.annotations.Nullable;

/** Before addrspacecast existed, a bitcast could change the address space and keep the bits. */
final class OldCasts {
  private OldCasts() {}

  /** The integer type through which such a cast must now go; null for any other cast. */
  static @Nullable Type detour(Opcode opcode, Type from, Type to) {
    boolean crossesSpaces =
        opcode == Opcode.BITCAST
            && from.isPointerOrPointerVector()
            && to.isPointerOrPointerVector()
            && from.addressSpace() != to.addressSpace();
    return crossesSpaces && from.context().release() == Release.OLDEST
        ? from.withScalarType(from.context().intType(Long.SIZE))
        : null;
  }
}
