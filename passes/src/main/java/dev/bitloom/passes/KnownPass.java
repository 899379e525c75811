package dev.bitloom.passes;

import dev.bitloom.ir.internal.Suggestions;
import dev.bitloom.passes.internal.cse.EarlyCse;
import dev.bitloom.passes.internal.cse.Gvn;
import dev.bitloom.passes.internal.global.ElimAvailExtern;
import dev.bitloom.passes.internal.global.ForceAttributes;
import dev.bitloom.passes.internal.global.GlobalDce;
import dev.bitloom.passes.internal.global.Internalize;
import dev.bitloom.passes.internal.global.Strip;
import dev.bitloom.passes.internal.global.StripDeadPrototypes;
import dev.bitloom.passes.internal.global.StripDebug;
import dev.bitloom.passes.internal.inline.Inliner;
import dev.bitloom.passes.internal.instcombine.InstCombine;
import dev.bitloom.passes.internal.ipo.ArgPromotion;
import dev.bitloom.passes.internal.ipo.ConstMerge;
import dev.bitloom.passes.internal.ipo.DeadArgElim;
import dev.bitloom.passes.internal.ipo.FunctionAttrs;
import dev.bitloom.passes.internal.ipo.GlobalOpt;
import dev.bitloom.passes.internal.ipo.InferAttrs;
import dev.bitloom.passes.internal.ipo.Ipsccp;
import dev.bitloom.passes.internal.ipo.MergeFunctions;
import dev.bitloom.passes.internal.loop.IndVars;
import dev.bitloom.passes.internal.loop.Licm;
import dev.bitloom.passes.internal.loop.LoopDeletion;
import dev.bitloom.passes.internal.loop.LoopForm;
import dev.bitloom.passes.internal.loop.LoopIdiom;
import dev.bitloom.passes.internal.loop.LoopRotate;
import dev.bitloom.passes.internal.loop.LoopUnroll;
import dev.bitloom.passes.internal.loop.LoopUnswitch;
import dev.bitloom.passes.internal.lower.BreakCriticalEdges;
import dev.bitloom.passes.internal.lower.InstNamer;
import dev.bitloom.passes.internal.lower.LowerAtomic;
import dev.bitloom.passes.internal.lower.LowerIntrinsics;
import dev.bitloom.passes.internal.lower.LowerInvoke;
import dev.bitloom.passes.internal.lower.LowerSwitch;
import dev.bitloom.passes.internal.lower.MergeReturn;
import dev.bitloom.passes.internal.lower.Reg2Mem;
import dev.bitloom.passes.internal.lower.Scalarizer;
import dev.bitloom.passes.internal.manager.Inspection;
import dev.bitloom.passes.internal.manager.Parameters;
import dev.bitloom.passes.internal.manager.Pass;
import dev.bitloom.passes.internal.memory.Dse;
import dev.bitloom.passes.internal.memory.MemCpyOpt;
import dev.bitloom.passes.internal.scalar.Adce;
import dev.bitloom.passes.internal.scalar.CorrelatedPropagation;
import dev.bitloom.passes.internal.scalar.Dce;
import dev.bitloom.passes.internal.scalar.JumpThreading;
import dev.bitloom.passes.internal.scalar.LowerConstantIntrinsics;
import dev.bitloom.passes.internal.scalar.LowerExpect;
import dev.bitloom.passes.internal.scalar.Reassociate;
import dev.bitloom.passes.internal.scalar.Sccp;
import dev.bitloom.passes.internal.scalar.TailCallElim;
import dev.bitloom.passes.internal.simplifycfg.SimplifyCfg;
import dev.bitloom.passes.internal.sroa.Mem2Reg;
import dev.bitloom.passes.internal.sroa.Sroa;
import org.jspecify.annotations.Nullable;

/** The passes, by LLVM's names. */
enum KnownPass {
  VERIFY("verify", "checks the module"),
  MEM2REG("mem2reg", "turns allocas that are only loaded and stored into values"),
  SROA("sroa", "splits allocas into the pieces that are used, and turns those into values"),
  EARLY_CSE("early-cse", "reuses earlier operations, loads and stored values"),
  GVN("gvn", "removes operations and loads that all paths, or all but one, have done"),
  INSTCOMBINE("instcombine", "combines instructions into fewer and simpler ones"),
  INSTSIMPLIFY("instsimplify", "replaces instructions with values that exist already"),
  REASSOCIATE("reassociate", "regroups sums and products so that constants and invariants meet"),
  SIMPLIFYCFG(
      "simplifycfg", "removes, merges and bypasses blocks, and turns branches into selects"),
  JUMP_THREADING("jump-threading", "leads an edge past a branch that it decides"),
  CORRELATED_PROPAGATION("correlated-propagation", "simplifies by the ranges that branches imply"),
  SCCP("sccp", "replaces what is constant on every path that can run"),
  DCE("dce", "erases instructions that have no use and no effect"),
  ADCE("adce", "erases all that no effect depends on, branches too"),
  LOWER_SWITCH("lower-switch", "turns switches into branches"),
  LOWER_INVOKE("lower-invoke", "turns invokes into calls, for tools that know no exceptions"),
  LOWER_ATOMIC("lower-atomic", "makes atomic operations plain, for programs with one thread"),
  LOWER_INTRINSICS(
      "lower-intrinsics", "expands the intrinsics that plain instructions can stand for"),
  REG2MEM("reg2mem", "keeps phis, and values that leave their block, in allocas"),
  SCALARIZER("scalarizer", "does vector operations lane by lane"),
  MERGERETURN("mergereturn", "leaves each function one return"),
  BREAK_CRIT_EDGES("break-crit-edges", "puts a block on each critical edge"),
  INSTNAMER("instnamer", "names the values that have only a number"),
  DSE("dse", "erases the writes that nothing sees"),
  MEMCPYOPT("memcpyopt", "removes copies through temporaries, and merges stores into memset"),
  TAILCALLELIM("tailcallelim", "marks tail calls, and turns tail recursion into loops"),
  LOWER_EXPECT("lower-expect", "turns llvm.expect into branch weights"),
  LOWER_CONSTANT_INTRINSICS(
      "lower-constant-intrinsics", "answers llvm.is.constant and llvm.objectsize"),
  LOOP_SIMPLIFY("loop-simplify", "gives each loop a preheader, one latch and exits of its own"),
  LCSSA("lcssa", "lets values leave a loop only through phis in its exits"),
  LOOP_ROTATE("loop-rotate", "moves a loop's test to its bottom"),
  LICM("licm", "moves invariant code out of loops, and keeps memory in registers"),
  SIMPLE_LOOP_UNSWITCH("simple-loop-unswitch", "tests an invariant condition before the loop"),
  INDVARS("indvars", "widens counters, and computes what they imply and leave behind"),
  LOOP_IDIOM("loop-idiom", "turns loops that fill or copy into memset and memcpy"),
  LOOP_DELETION("loop-deletion", "removes loops that have no effect"),
  LOOP_UNROLL("loop-unroll", "unrolls loops completely, in part, or with a loop for the rest"),
  LOOP_UNROLL_FULL("loop-unroll-full", "unrolls short loops completely"),
  ALWAYS_INLINE("always-inline", "inlines the functions that are marked alwaysinline"),
  INLINE("inline", "inlines those too that are cheap or called only once"),
  INFERATTRS("inferattrs", "gives the C library's declarations their attributes"),
  FUNCTION_ATTRS("function-attrs", "infers attributes from bodies"),
  FORCEATTRS("forceattrs", "adds and removes the attributes that the options name"),
  IPSCCP("ipsccp", "carries constants and ranges between functions"),
  GLOBALOPT("globalopt", "makes local globals constant, splits them, and runs simple constructors"),
  DEADARGELIM("deadargelim", "removes the parameters and results that nothing uses"),
  ARGPROMOTION("argpromotion", "passes by value what a local function only loads"),
  CONSTMERGE("constmerge", "merges equal constants"),
  MERGEFUNC("mergefunc", "merges equal functions"),
  ELIM_AVAIL_EXTERN("elim-avail-extern", "drops the bodies of available_externally definitions"),
  INTERNALIZE("internalize", "makes local all definitions but those named as public"),
  GLOBALDCE("globaldce", "removes the globals that nothing needs"),
  STRIP_DEAD_PROTOTYPES("strip-dead-prototypes", "removes the declarations that nothing uses"),
  STRIP_DEBUG("strip-debug", "removes debug info"),
  STRIP("strip", "removes debug info, and the names that the linker does not need");

  /** LLVM's commoner passes that bitloom lacks, which should not be taken for misspellings. */
  private static final String LACKING =
      " aggressive-instcombine bdce called-value-propagation consthoist"
          + " constraint-elimination div-rem-pairs float2int gvn-hoist gvn-sink infer-address-spaces"
          + " loop-reduce loop-vectorize mldst-motion"
          + " newgvn sink slp-vectorizer vector-combine ";

  final String passName;
  final String description;

  KnownPass(String passName, String description) {
    this.passName = passName;
    this.description = description;
  }

  /** A switch, so that only the passes that are asked for get loaded. */
  Pass create(Parameters parameters) {
    return switch (this) {
      case VERIFY -> Inspection.VERIFY;
      case MEM2REG -> new Mem2Reg();
      case SROA -> {
        // It never needs to change the control flow.
        parameters.accept("modify-cfg", "preserve-cfg");
        yield new Sroa();
      }
      case EARLY_CSE -> new EarlyCse(parameters);
      case GVN -> new Gvn(parameters);
      case INSTCOMBINE -> InstCombine.combining(parameters);
      case INSTSIMPLIFY -> InstCombine.simplifying();
      case REASSOCIATE -> new Reassociate();
      case SIMPLIFYCFG -> new SimplifyCfg(parameters);
      case JUMP_THREADING -> new JumpThreading(parameters);
      case CORRELATED_PROPAGATION -> new CorrelatedPropagation();
      case SCCP -> new Sccp();
      case DCE -> new Dce();
      case ADCE -> new Adce();
      case LOWER_SWITCH -> new LowerSwitch();
      case LOWER_INVOKE -> new LowerInvoke();
      case LOWER_ATOMIC -> new LowerAtomic();
      case LOWER_INTRINSICS -> new LowerIntrinsics();
      case REG2MEM -> new Reg2Mem();
      case SCALARIZER -> new Scalarizer(parameters);
      case MERGERETURN -> new MergeReturn();
      case BREAK_CRIT_EDGES -> new BreakCriticalEdges();
      case INSTNAMER -> new InstNamer();
      case DSE -> new Dse();
      case MEMCPYOPT -> new MemCpyOpt();
      case TAILCALLELIM -> new TailCallElim();
      case LOWER_EXPECT -> new LowerExpect();
      case LOWER_CONSTANT_INTRINSICS -> new LowerConstantIntrinsics();
      case LOOP_SIMPLIFY -> LoopForm.simplifying();
      case LCSSA -> LoopForm.closing();
      case LOOP_ROTATE -> new LoopRotate(parameters);
      case LICM -> new Licm(parameters);
      case SIMPLE_LOOP_UNSWITCH -> new LoopUnswitch(parameters);
      case INDVARS -> new IndVars(parameters);
      case LOOP_IDIOM -> new LoopIdiom();
      case LOOP_DELETION -> new LoopDeletion();
      case LOOP_UNROLL -> new LoopUnroll(parameters, false);
      case LOOP_UNROLL_FULL -> new LoopUnroll(parameters, true);
      case ALWAYS_INLINE -> Inliner.forced();
      case INLINE -> Inliner.byCost(parameters);
      case INFERATTRS -> new InferAttrs();
      case FUNCTION_ATTRS -> new FunctionAttrs(parameters);
      case FORCEATTRS -> new ForceAttributes();
      case IPSCCP -> new Ipsccp(parameters);
      case GLOBALOPT -> new GlobalOpt();
      case DEADARGELIM -> new DeadArgElim();
      case ARGPROMOTION -> new ArgPromotion();
      case CONSTMERGE -> new ConstMerge();
      case MERGEFUNC -> new MergeFunctions();
      case ELIM_AVAIL_EXTERN -> new ElimAvailExtern();
      case INTERNALIZE -> new Internalize();
      case GLOBALDCE -> new GlobalDce();
      case STRIP_DEAD_PROTOTYPES -> new StripDeadPrototypes();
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
}
