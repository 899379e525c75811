/** Proves rules with an SMT solver. */
@NullMarked
package dev.bitloom.prove.internal.rules;

import org.jspecify.annotations.NullMarked;
