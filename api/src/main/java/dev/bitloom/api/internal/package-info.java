/** Plumbing that the library and the command share. */
@NullMarked
package dev.bitloom.api.internal;

import org.jspecify.annotations.NullMarked;
