/** The bitloom command. Each subcommand is one class, listed in {@code Commands}. */
@NullMarked
package dev.bitloom.cli;

import org.jspecify.annotations.NullMarked;
