/** What each operation means for one lane, for rules and functions alike. */
@NullMarked
package dev.bitloom.prove.internal.meaning;

import org.jspecify.annotations.NullMarked;
