/** Folds of the float operations that mind the rounding mode and the exception flags. */
@NullMarked
package dev.bitloom.passes.internal.combine.strict;

import org.jspecify.annotations.NullMarked;
