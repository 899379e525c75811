/** Folds that regroup, negate or invert whole expression trees. */
@NullMarked
package dev.bitloom.passes.internal.combine.algebra;

import org.jspecify.annotations.NullMarked;
