/** Turns stack slots into SSA values: sroa and mem2reg. */
@NullMarked
package dev.bitloom.passes.internal.sroa;

import org.jspecify.annotations.NullMarked;
