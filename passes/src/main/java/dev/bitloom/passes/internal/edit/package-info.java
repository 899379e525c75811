/** Ways of changing a function that the passes share. */
@NullMarked
package dev.bitloom.passes.internal.edit;

import org.jspecify.annotations.NullMarked;
