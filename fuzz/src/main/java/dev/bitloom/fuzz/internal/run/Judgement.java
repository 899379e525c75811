package dev.bitloom.fuzz.internal.run;

import dev.bitloom.fuzz.Verdict;

/**
 * A verdict on one function.
 *
 * @param judged on how many inputs the two were seen to agree
 * @param tried how many inputs were run
 */
public record Judgement(Verdict verdict, int judged, int tried) {}
