package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.RuleInfo;
import dev.bitloom.passes.internal.combine.algebra.OperandCse;
import dev.bitloom.passes.internal.edit.Sinking;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.manager.Parameters;
import dev.bitloom.passes.internal.manager.Visits;
import dev.bitloom.passes.internal.rules.Candidates;
import dev.bitloom.passes.internal.rules.Rewriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The driver of {@code instcombine} and {@code instsimplify}. It visits the live instructions in
 * reverse post-order, and again whenever a rewrite may have enabled another, until nothing applies
 * or the bound on work is reached.
 */
public final class InstCombine implements FunctionPass {
  /**
   * A sweep catches what the worklist cannot see: dead edges, and changes several operands away.
   */
  private static final int MAX_SWEEPS = 6;

  /** Another sweep is worth its time if at least one visit in this many changed something. */
  private static final int VISITS_PER_CHANGE = 12;

  private static final int VISITS_PER_INSTRUCTION = 200;
  private static final int SPARE_VISITS = 2000;

  private static final RuleInfo SINK = new RuleInfo("sink-into-arm", "InstCombine.java", 0);

  private final boolean createsInstructions;
  private final int mostSweeps;
  private final boolean mustConverge;

  private final boolean isIncremental;

  private InstCombine(
      boolean createsInstructions, int mostSweeps, boolean mustConverge, boolean isIncremental) {
    this.isIncremental = isIncremental;
    this.mostSweeps = mostSweeps;
    this.mustConverge = mustConverge;
    this.createsInstructions = createsInstructions;
  }

  public static InstCombine combining(Parameters parameters) {
    parameters.accept("no-use-loop-info");
    return new InstCombine(
        true,
        parameters.number("max-iterations", MAX_SWEEPS),
        parameters.flag("verify-fixpoint", false),
        parameters.flag("incremental", false));
  }

  /** The subset that creates no instruction. */
  public static InstCombine simplifying() {
    return new InstCombine(false, MAX_SWEEPS, false, false);
  }

  /** Where each rule and fold is written, by name. */
  public static Map<String, String> rules() {
    Map<String, String> places = new TreeMap<>();
    for (List<RuleInfo> some : List.of(Rewriter.rules(), List.of(Dispatcher.CONSTANT_FOLD, SINK))) {
      some.forEach(rule -> places.put(rule.name(), rule.place()));
    }
    return places;
  }

  @Override
  public boolean simplifies() {
    return true;
  }

  @Override
  public Change run(FunctionContext context) {
    Run run = new Run(context);
    int sweeps = 1;
    while ((run.sweep() || (mustConverge && !run.wasIdle)) && sweeps < mostSweeps) {
      sweeps++;
    }
    if (mustConverge && !run.wasIdle) {
      run.sweep();
      if (!run.wasIdle) {
        context.note("instcombine did not reach a fixpoint in " + mostSweeps + " iteration(s)");
      }
    }
    if (run.wasIdle && (mustConverge || isIncremental)) {
      context.noteFixpoint();
    }
    if (run.visitsLeft < 0) {
      context.note(
          "instcombine stopped at its bound on work; the last rules were "
              + String.join(", ", run.combiner.log().recentRules()));
    }
    return run.changes > 0 ? Change.INSTRUCTIONS : Change.NONE;
  }

  /** The work on one function. */
  private final class Run {
    final Dispatcher dispatcher;
    final Combiner combiner;
    long visitsLeft;
    long changes;
    boolean wasIdle;
    boolean visitsAll = !isIncremental || mustConverge;

    Run(FunctionContext context) {
      dispatcher = new Dispatcher(context);
      combiner = dispatcher.combiner;
      visitsLeft = (long) VISITS_PER_INSTRUCTION * context.function().valueIdLimit() + SPARE_VISITS;
    }

    /** Returns whether another sweep is likely to find more. */
    boolean sweep() {
      if (visitsLeft < 0) {
        return false;
      }
      LiveBlocks blocks = new LiveBlocks(combiner);
      changes += blocks.prune() ? 1 : 0;
      combiner.facts().forget();
      blocks.schedule(
          combiner.worklist,
          new Fingerprints(combiner.context()),
          createsInstructions ? Visits.Kind.COMBINING : Visits.Kind.SIMPLIFYING,
          visitsAll);
      visitsAll = mustConverge;
      long changesBefore = changes;
      long visitsBefore = visitsLeft;
      for (Instruction instruction;
          (instruction = combiner.worklist.pop()) != null && --visitsLeft >= 0; ) {
        changes += blocks.isLive(instruction.block()) && visit(instruction) ? 1 : 0;
      }
      long made = changes - changesBefore;
      wasIdle = made == 0 && visitsLeft >= 0;
      return made > 0
          && (made * VISITS_PER_CHANGE >= visitsBefore - visitsLeft || blocks.hasNewDeadEdges());
    }

    private boolean visit(Instruction instruction) {
      if (Effects.isTriviallyDead(instruction)) {
        combiner.erase(instruction);
        return true;
      }
      if (instruction instanceof Call call && call.tailKind() == Call.TailKind.MUSTTAIL) {
        return false;
      }
      combiner.built.clear();
      combiner.facts().focusOn(instruction);
      combiner
          .build()
          .before(instruction instanceof Phi ? firstPlace(instruction) : instruction)
          .locatedAt(instruction.debugLocation());
      String before = combiner.log().textIfTraced(instruction);
      Candidates candidates = Candidates.of(instruction);
      Value result = instruction.hasUses() ? dispatcher.simplify(instruction, candidates) : null;
      if (result == null && createsInstructions) {
        result = dispatcher.combine(instruction, candidates);
      }
      if (result == null) {
        return createsInstructions && sink(instruction);
      }
      combiner.facts().forget();
      if (before != null) {
        combiner.log().trace(before, instruction, combiner.built, result);
      }
      if (result != instruction) {
        combiner.replace(instruction, result);
      } else if (instruction.isAttached()) {
        combiner.revisitUsers(instruction);
        combiner.revisit(instruction);
      }
      for (int i = 0; i < combiner.built.size(); i++) {
        if (combiner.built.get(i).isAttached()) {
          OperandCse.reuseExisting(combiner, combiner.built.get(i));
        }
      }
      return true;
    }

    /** Moves an operation that only one arm of a branch needs into that arm. */
    private boolean sink(Instruction instruction) {
      BasicBlock block = instruction.block();
      Use use = instruction.firstUse();
      BasicBlock target =
          use == null || use.next() != null || use.user() instanceof Phi
              ? block
              : use.user().block();
      if (target == block
          || target.singlePredecessor() != block
          || !Blocks.isChoice(block.terminator())
          || !Sinking.canLeaveBlock(instruction)
          || !combiner.fire(SINK)) {
        return false;
      }
      Sinking.moveBefore(instruction, target.firstNonPhi());
      combiner.facts().forget();
      for (int i = 0; i < instruction.operandCount(); i++) {
        combiner.revisit(instruction.operand(i));
      }
      combiner.revisit(instruction);
      return true;
    }

    /** Where code that replaces a phi goes. In a catchswitch's block, only phis may be built. */
    private static Instruction firstPlace(Instruction phi) {
      Instruction place = phi.block().firstInsertionPoint();
      return place != null ? place : phi;
    }
  }
}
