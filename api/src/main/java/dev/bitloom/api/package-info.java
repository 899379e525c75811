/**
 * The front door: {@link dev.bitloom.api.Bitloom} for single steps, {@link dev.bitloom.api.Job} for
 * whole files.
 */
@NullMarked
package dev.bitloom.api;

import org.jspecify.annotations.NullMarked;
