package dev.bitloom.passes;

import dev.bitloom.ir.internal.Suggestions;
import dev.bitloom.passes.internal.combine.InstCombine;
import dev.bitloom.passes.internal.cse.EarlyCse;
import dev.bitloom.passes.internal.global.GlobalDce;
import dev.bitloom.passes.internal.global.Strip;
import dev.bitloom.passes.internal.global.StripDebug;
import dev.bitloom.passes.internal.inline.Inliner;
import dev.bitloom.passes.internal.manager.Inspection;
import dev.bitloom.passes.internal.manager.Pass;
import dev.bitloom.passes.internal.scalar.Adce;
import dev.bitloom.passes.internal.scalar.Dce;
import dev.bitloom.passes.internal.scalar.Sccp;
import dev.bitloom.passes.internal.simplifycfg.SimplifyCfg;
import dev.bitloom.passes.internal.sroa.Mem2Reg;
import dev.bitloom.passes.internal.sroa.Sroa;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The passes, by LLVM's names. Each row lists LLVM's parameters that may be given, and change
 * nothing.
 */
enum KnownPass {
  VERIFY("verify", "checks the module"),
  MEM2REG("mem2reg", "turns allocas that are only loaded and stored into values"),
  SROA(
      "sroa",
      "splits allocas into the pieces that are used, and turns those into values",
      "modify-cfg",
      "preserve-cfg"),
  EARLY_CSE("early-cse", "reuses earlier operations, loads and stored values", "memssa"),
  INSTCOMBINE(
      "instcombine",
      "combines instructions into fewer and simpler ones",
      "no-verify-fixpoint",
      "no-use-loop-info"),
  INSTSIMPLIFY("instsimplify", "replaces instructions with values that exist already"),
  SIMPLIFYCFG(
      "simplifycfg", "removes, merges and bypasses blocks, and turns branches into selects"),
  SCCP("sccp", "replaces what is constant on every path that can run"),
  DCE("dce", "erases instructions that have no use and no effect"),
  ADCE("adce", "erases all that no effect depends on, branches too"),
  ALWAYS_INLINE("always-inline", "inlines the functions that are marked alwaysinline"),
  INLINE("inline", "inlines those too that are small or called only once"),
  GLOBALDCE("globaldce", "removes the globals that nothing needs"),
  STRIP_DEBUG("strip-debug", "removes debug info"),
  STRIP("strip", "removes debug info, and the names that the linker does not need");

  /** The default pipeline. */
  static final String O1 =
      "sroa,early-cse,simplifycfg,instcombine,simplifycfg,inline,"
          + "sroa,early-cse,sccp,simplifycfg,instcombine,adce,simplifycfg,globaldce";

  /** LLVM's commoner passes that bitloom lacks, which should not be taken for misspellings. */
  private static final String LACKING =
      " aggressive-instcombine argpromotion bdce break-crit-edges called-value-propagation"
          + " consthoist constmerge constraint-elimination correlated-propagation deadargelim"
          + " div-rem-pairs dse float2int function-attrs globalopt gvn gvn-hoist gvn-sink indvars"
          + " infer-address-spaces inferattrs instnamer internalize ipsccp jump-threading lcssa licm"
          + " loop-deletion loop-idiom loop-reduce loop-rotate loop-simplify loop-unroll"
          + " loop-vectorize lower-expect lower-invoke lower-switch memcpyopt mergefunc mergereturn"
          + " mldst-motion newgvn reassociate reg2mem scalarizer simple-loop-unswitch sink"
          + " slp-vectorizer strip-dead-prototypes tailcallelim vector-combine ";

  final String passName;
  final String description;
  private final String parameters;

  KnownPass(String passName, String description, String... parameters) {
    this.passName = passName;
    this.description = description;
    this.parameters = String.join(";", parameters);
  }

  /** A switch, so that only the passes that are asked for get loaded. */
  Pass create() {
    return switch (this) {
      case VERIFY -> Inspection.VERIFY;
      case MEM2REG -> new Mem2Reg();
      case SROA -> new Sroa();
      case EARLY_CSE -> new EarlyCse();
      case INSTCOMBINE -> InstCombine.combining();
      case INSTSIMPLIFY -> InstCombine.simplifying();
      case SIMPLIFYCFG -> new SimplifyCfg();
      case SCCP -> new Sccp();
      case DCE -> new Dce();
      case ADCE -> new Adce();
      case ALWAYS_INLINE -> Inliner.forced();
      case INLINE -> Inliner.bySize();
      case GLOBALDCE -> new GlobalDce();
      case STRIP_DEBUG -> new StripDebug();
      case STRIP -> new Strip();
    };
  }

  static @Nullable KnownPass find(String name) {
    for (KnownPass pass : values()) {
      if (pass.passName.equals(name)) {
        return pass;
      }
    }
    return null;
  }

  /** The error for a name that is neither built in nor a custom pass's. */
  static IllegalArgumentException unknown(String name) {
    if (LACKING.contains(" " + name + " ")) {
      return new IllegalArgumentException(
          "'" + name + "' is an LLVM pass that bitloom does not have");
    }
    return new IllegalArgumentException(
        "bitloom has no pass '"
            + name
            + "'"
            + Suggestions.didYouMean(name, Pipeline.passes().keySet()));
  }

  /** This pass, once its parameters have been checked. */
  KnownPass accepting(String given) {
    List<String> accepted = List.of(parameters.split(";", -1));
    for (String parameter : given.split(";", -1)) {
      if (!parameter.isEmpty() && !accepted.contains(parameter)) {
        throw new IllegalArgumentException(
            "bitloom's " + passName + " has no parameter '" + parameter + "'");
      }
    }
    return this;
  }
}
