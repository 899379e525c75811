/** The numbers by which bitcode spells IR, shared by the reader, the writer and the dump. */
@NullMarked
package dev.bitloom.bitcode.internal.format;

import org.jspecify.annotations.NullMarked;
