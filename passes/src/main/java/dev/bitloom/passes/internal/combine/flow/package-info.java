/** Folds of phis, selects and terminators that hold for any operation. */
@NullMarked
package dev.bitloom.passes.internal.combine.flow;

import org.jspecify.annotations.NullMarked;
