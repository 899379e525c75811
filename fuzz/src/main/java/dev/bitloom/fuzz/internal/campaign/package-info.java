/** The fuzzing loop: checks on modules, and the grouping and reduction of what fails. */
@NullMarked
package dev.bitloom.fuzz.internal.campaign;

import org.jspecify.annotations.NullMarked;
