/** Constant propagation and the removal of dead code. */
@NullMarked
package dev.bitloom.passes.internal.scalar;

import org.jspecify.annotations.NullMarked;
