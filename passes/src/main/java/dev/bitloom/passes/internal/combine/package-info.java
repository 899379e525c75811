/** What every rule and fold of InstCombine works with. */
@NullMarked
package dev.bitloom.passes.internal.combine;

import org.jspecify.annotations.NullMarked;
