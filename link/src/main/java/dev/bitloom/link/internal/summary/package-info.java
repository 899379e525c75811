/** Computes and prints the summaries that ThinLTO and LTO read. */
@NullMarked
package dev.bitloom.link.internal.summary;

import org.jspecify.annotations.NullMarked;
