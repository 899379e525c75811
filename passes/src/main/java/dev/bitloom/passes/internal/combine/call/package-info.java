/** Folds of calls: the C library, and the float intrinsics that rules have no meaning for. */
@NullMarked
package dev.bitloom.passes.internal.combine.call;

import org.jspecify.annotations.NullMarked;
