/** The {@code simplifycfg} pass. */
@NullMarked
package dev.bitloom.passes.internal.simplifycfg;

import org.jspecify.annotations.NullMarked;
