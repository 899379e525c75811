/** Folds that move lanes and members: vectors, shuffles and aggregates. */
@NullMarked
package dev.bitloom.passes.internal.combine.vector;

import org.jspecify.annotations.NullMarked;
