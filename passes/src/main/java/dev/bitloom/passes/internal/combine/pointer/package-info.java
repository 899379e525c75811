/** Folds of addresses, and of the casts and compares of pointers. */
@NullMarked
package dev.bitloom.passes.internal.combine.pointer;

import org.jspecify.annotations.NullMarked;
