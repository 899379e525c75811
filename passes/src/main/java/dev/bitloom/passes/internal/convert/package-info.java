/** Converts a module to an older release, in small steps that each undo one kind of change. */
@NullMarked
package dev.bitloom.passes.internal.convert;

import org.jspecify.annotations.NullMarked;
