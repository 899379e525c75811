/**
 * Turns the forms of older releases into those of newer ones. Each step exists once, for the
 * parser, the reader and conversion; {@link dev.bitloom.ir.internal.upgrade.Upgrader} puts them in
 * order.
 */
@NullMarked
package dev.bitloom.ir.internal.upgrade;

import org.jspecify.annotations.NullMarked;
