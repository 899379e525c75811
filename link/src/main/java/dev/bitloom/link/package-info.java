/** Links modules, and copies and cuts out their globals. */
@NullMarked
package dev.bitloom.link;

import org.jspecify.annotations.NullMarked;
