/** Finds rewrite rules: shorter equals of the commonest expressions in optimized modules. */
@NullMarked
package dev.bitloom.harvest;

import org.jspecify.annotations.NullMarked;
