/** Control flow and dominance, for the verifier and the passes. */
@NullMarked
package dev.bitloom.ir.internal.cfg;

import org.jspecify.annotations.NullMarked;
