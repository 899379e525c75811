/** Bitcode alone, with function bodies that load on demand. */
@NullMarked
package dev.bitloom.bitcode;

import org.jspecify.annotations.NullMarked;
