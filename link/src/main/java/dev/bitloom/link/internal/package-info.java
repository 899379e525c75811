/** Moves globals between modules, and links modules. */
@NullMarked
package dev.bitloom.link.internal;

import org.jspecify.annotations.NullMarked;
