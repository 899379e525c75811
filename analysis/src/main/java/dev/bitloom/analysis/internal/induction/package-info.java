/** Scalar evolution and trip counts. */
@NullMarked
package dev.bitloom.analysis.internal.induction;

import org.jspecify.annotations.NullMarked;
