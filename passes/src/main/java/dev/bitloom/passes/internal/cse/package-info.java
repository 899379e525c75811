/** Removes computations and memory accesses that repeat earlier ones. */
@NullMarked
package dev.bitloom.passes.internal.cse;

import org.jspecify.annotations.NullMarked;
