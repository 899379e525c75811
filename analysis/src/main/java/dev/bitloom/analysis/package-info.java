/**
 * What can be known about valid IR without running it. Start at {@link
 * dev.bitloom.analysis.FunctionAnalyses} or {@link dev.bitloom.analysis.ModuleAnalyses}.
 */
@NullMarked
package dev.bitloom.analysis;

import org.jspecify.annotations.NullMarked;
