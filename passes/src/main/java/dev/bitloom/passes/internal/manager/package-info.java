/** What a pass is, and the running of passes over a module's functions. */
@NullMarked
package dev.bitloom.passes.internal.manager;

import org.jspecify.annotations.NullMarked;
