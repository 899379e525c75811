/**
 * What can be known about a value without running the program. {@link ValueFacts} is the way in.
 */
@NullMarked
package dev.bitloom.analysis.internal.value;

import org.jspecify.annotations.NullMarked;
