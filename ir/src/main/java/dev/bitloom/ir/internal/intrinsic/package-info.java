/** The table of target-independent intrinsics, with their names, signatures and attributes. */
@NullMarked
package dev.bitloom.ir.internal.intrinsic;

import org.jspecify.annotations.NullMarked;
