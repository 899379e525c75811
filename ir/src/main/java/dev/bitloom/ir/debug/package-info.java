/**
 * Describes a program's source to a debugger: start at {@link
 * dev.bitloom.ir.debug.DebugInfoBuilder}. The same calls serve every release.
 *
 * <p>Names hold one byte in each char, as everywhere in the IR; see {@link
 * dev.bitloom.ir.ByteStrings}. Sizes and offsets are in bits. Lines and columns count from 1, and 0
 * stands for none. What is made for one module cannot be used in another, and is for one thread at
 * a time.
 */
@NullMarked
package dev.bitloom.ir.debug;

import org.jspecify.annotations.NullMarked;
