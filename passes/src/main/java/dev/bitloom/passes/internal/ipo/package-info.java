/** Passes that look across functions. */
@NullMarked
package dev.bitloom.passes.internal.ipo;

import org.jspecify.annotations.NullMarked;
