/** InstCombine: its driver, and the folds that are plain Java. */
@NullMarked
package dev.bitloom.passes.internal.combine;

import org.jspecify.annotations.NullMarked;
