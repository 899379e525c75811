/** Passes on loops. */
@NullMarked
package dev.bitloom.passes.internal.loop;

import org.jspecify.annotations.NullMarked;
