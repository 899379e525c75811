/**
 * Turns the forms of older releases into those of newer ones. Each step exists once, for the
 * parser, the reader and conversion; {@link dev.bitloom.convert.internal.up.Upgrader} puts them in
 * order.
 */
@NullMarked
package dev.bitloom.convert.internal.up;

import org.jspecify.annotations.NullMarked;
