/** Runs pipelines of passes over modules. */
@NullMarked
package dev.bitloom.passes;

import org.jspecify.annotations.NullMarked;
