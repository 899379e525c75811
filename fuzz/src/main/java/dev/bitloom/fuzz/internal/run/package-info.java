/**
 * An interpreter for IR, and the comparison of two runs.
 *
 * <p>IR is not deterministic: undef, freeze, NaN payloads and the addresses of locals are choices.
 * So the original is run <em>abstractly</em>, with each choice left open as unknown bits, which
 * covers all that it may do. The rewritten function is run <em>concretely</em>, with each choice
 * made at random. If that run falls outside the cover, the rewrite is wrong.
 */
@NullMarked
package dev.bitloom.fuzz.internal.run;

import org.jspecify.annotations.NullMarked;
