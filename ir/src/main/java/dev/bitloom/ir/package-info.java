/**
 * LLVM IR in memory: start at {@link dev.bitloom.ir.IrModule}, and make code with {@link
 * dev.bitloom.ir.IrBuilder}. Names and strings hold one byte in each char; see {@link
 * dev.bitloom.ir.ByteStrings}.
 */
@NullMarked
package dev.bitloom.ir;

import org.jspecify.annotations.NullMarked;
