/** Folds of loads, stores, allocations and the memory intrinsics. */
@NullMarked
package dev.bitloom.passes.internal.combine.memory;

import org.jspecify.annotations.NullMarked;
