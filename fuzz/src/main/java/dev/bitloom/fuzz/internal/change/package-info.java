/** Changes to existing modules: at random for the mutator, and towards less for the reducer. */
@NullMarked
package dev.bitloom.fuzz.internal.change;

import org.jspecify.annotations.NullMarked;
