/** Turns a module into records. */
@NullMarked
package dev.bitloom.bitcode.internal.write;

import org.jspecify.annotations.NullMarked;
