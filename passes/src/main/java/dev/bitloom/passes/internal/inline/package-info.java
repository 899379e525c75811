/** The {@code inline} and {@code always-inline} passes. */
@NullMarked
package dev.bitloom.passes.internal.inline;

import org.jspecify.annotations.NullMarked;
