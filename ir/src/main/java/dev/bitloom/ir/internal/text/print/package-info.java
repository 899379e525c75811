/** Prints IR as the {@code llvm-dis} of its release does. {@code IrPrinter} is the way in. */
@NullMarked
package dev.bitloom.ir.internal.text.print;

import org.jspecify.annotations.NullMarked;
