/** Views of files and modules: dumps, summaries, differences and graphs. */
@NullMarked
package dev.bitloom.api.internal.inspect;

import org.jspecify.annotations.NullMarked;
