/** Evaluates operations on constants. {@link ConstantFold} is the way in. */
@NullMarked
package dev.bitloom.passes.internal.fold;

import org.jspecify.annotations.NullMarked;
