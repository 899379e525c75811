/** Compiles rules to Java. */
@NullMarked
package dev.bitloom.rules.generate;

import org.jspecify.annotations.NullMarked;
