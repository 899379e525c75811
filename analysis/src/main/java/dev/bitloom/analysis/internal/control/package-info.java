/** Loops and post-dominators. */
@NullMarked
package dev.bitloom.analysis.internal.control;

import org.jspecify.annotations.NullMarked;
