/** A warm JVM that takes command lines from the launcher, or from Bazel. */
@NullMarked
package dev.bitloom.cli.internal.server;

import org.jspecify.annotations.NullMarked;
