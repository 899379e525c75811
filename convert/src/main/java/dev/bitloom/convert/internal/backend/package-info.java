/**
 * What the back ends of each release know, from the tables that {@code tools/target-tables} writes.
 */
@NullMarked
package dev.bitloom.convert.internal.backend;

import org.jspecify.annotations.NullMarked;
