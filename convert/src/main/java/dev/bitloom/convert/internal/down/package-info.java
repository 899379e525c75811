/** Converts a module to an older release, in small steps that each undo one kind of change. */
@NullMarked
package dev.bitloom.convert.internal.down;

import org.jspecify.annotations.NullMarked;
