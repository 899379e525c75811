/** Checks a module against the rules of its LLVM release, with one class for each subject. */
@NullMarked
package dev.bitloom.verify.internal;

import org.jspecify.annotations.NullMarked;
