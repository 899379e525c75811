/** The {@code simplifycfg} pass. */
@NullMarked
package dev.bitloom.passes.internal.flow;

import org.jspecify.annotations.NullMarked;
