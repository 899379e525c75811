/** What the project's other modules need of the IR beyond its public API. */
@NullMarked
package dev.bitloom.ir.internal;

import org.jspecify.annotations.NullMarked;
