/** Formulas as text, and the solver that reads them. */
@NullMarked
package dev.bitloom.prove.internal.smt;

import org.jspecify.annotations.NullMarked;
