/** Files that hold bitcode: archives, object files, and streams of several modules. */
@NullMarked
package dev.bitloom.bitcode.internal.container;

import org.jspecify.annotations.NullMarked;
