/** Runs one command line for another process, in that process's folder. */
@NullMarked
package dev.bitloom.cli.internal.server.call;

import org.jspecify.annotations.NullMarked;
