/** Who refers to each global, and who calls whom. */
@NullMarked
package dev.bitloom.analysis.internal.global;

import org.jspecify.annotations.NullMarked;
