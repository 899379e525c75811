/** Passes that remove and merge loads and stores. */
@NullMarked
package dev.bitloom.passes.internal.memory;

import org.jspecify.annotations.NullMarked;
