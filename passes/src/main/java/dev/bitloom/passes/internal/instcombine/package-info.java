/** The driver of InstCombine, and the order in which it tries rules and folds. */
@NullMarked
package dev.bitloom.passes.internal.instcombine;

import org.jspecify.annotations.NullMarked;
