/** Tools for testing code that reads, writes or rewrites IR. */
@NullMarked
package dev.bitloom.fuzz;

import org.jspecify.annotations.NullMarked;
