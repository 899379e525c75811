/**
 * The parser of LLVM's text form. {@link dev.bitloom.ir.internal.text.parse.IrParser} is its one
 * entry point.
 */
@NullMarked
package dev.bitloom.ir.internal.text.parse;

import org.jspecify.annotations.NullMarked;
