package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.passes.internal.manager.Parameters;

/**
 * The parameters of {@code simplifycfg}.
 *
 * @param bonus what the second of two joined conditions may cost beyond its compare
 */
record CfgOptions(
    boolean hoists, boolean sinks, boolean buildsTables, boolean speculates, int bonus) {
  static CfgOptions of(Parameters parameters) {
    parameters.accept(
        "no-forward-switch-cond",
        "no-switch-range-to-icmp",
        "no-keep-loops",
        "simplify-cond-branch",
        "no-speculate-unpredictables",
        "no-hoist-loads-stores-with-cond-faulting");
    return new CfgOptions(
        parameters.flag("hoist-common-insts", true),
        parameters.flag("sink-common-insts", false),
        parameters.flag("switch-to-lookup", false),
        parameters.flag("speculate-blocks", true),
        parameters.number("bonus-inst-threshold", 1));
  }
}
