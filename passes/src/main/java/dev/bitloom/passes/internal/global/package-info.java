/** Passes that remove globals, names and debug info. */
@NullMarked
package dev.bitloom.passes.internal.global;

import org.jspecify.annotations.NullMarked;
