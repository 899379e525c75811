/** Proves that one function refines another, or finds an input on which it does not. */
@NullMarked
package dev.bitloom.prove;

import org.jspecify.annotations.NullMarked;
