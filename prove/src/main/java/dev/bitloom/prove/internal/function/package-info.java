/** Whole functions as formulas: control flow, memory and calls. */
@NullMarked
package dev.bitloom.prove.internal.function;

import org.jspecify.annotations.NullMarked;
