/** Bitcode records to IR. */
@NullMarked
package dev.bitloom.bitcode.internal.read;

import org.jspecify.annotations.NullMarked;
