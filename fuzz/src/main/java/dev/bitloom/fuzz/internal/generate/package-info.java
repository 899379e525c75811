/** Builds valid modules from a seed: those that cover the IR, and those that can be run. */
@NullMarked
package dev.bitloom.fuzz.internal.generate;

import org.jspecify.annotations.NullMarked;
