/** Passes that leave plainer IR, for analysers and synthesis tools. */
@NullMarked
package dev.bitloom.passes.internal.lower;

import org.jspecify.annotations.NullMarked;
