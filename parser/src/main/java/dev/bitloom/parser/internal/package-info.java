/**
 * The parser of LLVM's text form. {@link dev.bitloom.parser.internal.IrParser} is its one entry
 * point.
 */
@NullMarked
package dev.bitloom.parser.internal;

import org.jspecify.annotations.NullMarked;
