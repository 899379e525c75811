/** The text form of the IR. */
@NullMarked
package dev.bitloom.ir.internal.text;

import org.jspecify.annotations.NullMarked;
