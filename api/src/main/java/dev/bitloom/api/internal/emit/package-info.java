/** Writes modules that were made outside a job. */
@NullMarked
package dev.bitloom.api.internal.emit;

import org.jspecify.annotations.NullMarked;
