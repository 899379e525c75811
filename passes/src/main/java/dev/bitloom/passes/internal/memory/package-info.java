/** The passes that take values out of memory: mem2reg, sroa and early-cse. */
@NullMarked
package dev.bitloom.passes.internal.memory;

import org.jspecify.annotations.NullMarked;
