/** Alias analysis and memory SSA. */
@NullMarked
package dev.bitloom.analysis.internal.memory;

import org.jspecify.annotations.NullMarked;
