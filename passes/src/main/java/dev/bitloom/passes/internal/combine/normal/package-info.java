/** Folds that rewrite a whole expression through a normal form. */
@NullMarked
package dev.bitloom.passes.internal.combine.normal;

import org.jspecify.annotations.NullMarked;
