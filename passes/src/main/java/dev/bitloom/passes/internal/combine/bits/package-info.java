/** Folds that reason about whole expressions by their bits, ranges and float classes. */
@NullMarked
package dev.bitloom.passes.internal.combine.bits;

import org.jspecify.annotations.NullMarked;
