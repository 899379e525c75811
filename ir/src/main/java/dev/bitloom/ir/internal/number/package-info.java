/** Exact floating-point arithmetic on bit patterns, with the same answers on every host. */
@NullMarked
package dev.bitloom.ir.internal.number;

import org.jspecify.annotations.NullMarked;
