/** The rule language: reads rule files into checked, ordered rules. */
@NullMarked
package dev.bitloom.rules.language;

import org.jspecify.annotations.NullMarked;
