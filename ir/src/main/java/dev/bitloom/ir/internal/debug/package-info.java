/** DWARF's vocabulary, and questions about debug metadata. */
@NullMarked
package dev.bitloom.ir.internal.debug;

import org.jspecify.annotations.NullMarked;
