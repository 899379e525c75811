/** Small programs that use the library as anyone else would. */
@NullMarked
package dev.bitloom.examples;

import org.jspecify.annotations.NullMarked;
