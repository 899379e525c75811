/** Proves rules with an SMT solver. */
@NullMarked
package dev.bitloom.rules.prove;

import org.jspecify.annotations.NullMarked;
