/** The run-time support of compiled rules, which the build generates into this package. */
@NullMarked
package dev.bitloom.passes.internal.rules;

import org.jspecify.annotations.NullMarked;
