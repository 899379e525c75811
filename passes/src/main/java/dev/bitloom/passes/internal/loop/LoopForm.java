package dev.bitloom.passes.internal.loop;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.control.Loops;
import dev.bitloom.analysis.internal.induction.ScalarEvolution;
import dev.bitloom.analysis.internal.memory.Scopes;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.edit.SsaUpdater;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives loops the shape that loop passes rely on. */
public final class LoopForm {
  /** Closing each loop of a nest costs the depth times its size; no real nest is this deep. */
  private static final int MOST_DEPTH = 200;

  private LoopForm() {}

  /**
   * {@code loop-simplify}: a preheader, one latch, and exits that only the loop enters, where edges
   * can be split.
   */
  public static Change simplify(FunctionContext context) {
    Change change = DeadBlocks.deleteUnreachable(context);
    Change exits = Change.controlFlowIf(dedicateExits(context));
    context.invalidate(exits);
    boolean split = false;
    for (Loop loop : context.loops().innermostFirst()) {
      split |= gatherEdges(loop);
    }
    context.invalidate(Change.controlFlowIf(split));
    return change.and(exits).and(Change.controlFlowIf(split));
  }

  /**
   * The edges that leave one innermost loop for a block get a block of their own, unless they are
   * all that enter it.
   */
  private static boolean dedicateExits(FunctionContext context) {
    Loops loops = context.loops();
    ControlFlowGraph graph = context.dominators().graph();
    boolean changed = false;
    for (int node = 0; node < graph.size(); node++) {
      BasicBlock block = graph.block(node);
      Map<Loop, List<BasicBlock>> leaving = null;
      for (int i = 0; graph.predecessorCount(node) > 1 && i < graph.predecessorCount(node); i++) {
        BasicBlock from = graph.block(graph.predecessor(node, i));
        Loop loop = loops.of(from);
        if (loop != null && !loop.contains(block)) {
          leaving = leaving == null ? new LinkedHashMap<>() : leaving;
          leaving.computeIfAbsent(loop, unused -> new ArrayList<>()).add(from);
        }
      }
      for (List<BasicBlock> sources :
          leaving == null ? List.<List<BasicBlock>>of() : leaving.values()) {
        if (sources.size() < graph.predecessorCount(node) && canSplit(sources, block)) {
          moveLoopId(sources, block, Blocks.splitPredecessors(block, sources, ""), loops);
          changed = true;
        }
      }
    }
    return changed;
  }

  /**
   * An edge that leaves an inner loop may be the way back of an outer one, whose metadata it then
   * hands on.
   */
  private static void moveLoopId(
      List<BasicBlock> sources, BasicBlock target, BasicBlock middle, Loops loops) {
    for (BasicBlock source : loops.headedBy(target) == null ? List.<BasicBlock>of() : sources) {
      Loop inner = loops.of(source);
      if (inner != null && !source.successors().contains(inner.header())) {
        takeLoopId(source, middle);
      }
    }
  }

  static void takeLoopId(BasicBlock from, BasicBlock to) {
    MdNode id = from.terminator().attachments().get(MetadataKinds.LOOP);
    if (id != null) {
      from.terminator().attach(MetadataKinds.LOOP, null);
      to.terminator().attach(MetadataKinds.LOOP, id);
    }
  }

  private static boolean canSplit(List<BasicBlock> sources, BasicBlock block) {
    return !sources.isEmpty()
        && sources.stream().allMatch(source -> Blocks.canSplit(source, block));
  }

  private static boolean gatherEdges(Loop loop) {
    BasicBlock header = loop.header();
    List<BasicBlock> entries = new ArrayList<>();
    List<BasicBlock> latches = new ArrayList<>();
    for (BasicBlock from : header.predecessors()) {
      (loop.contains(from) ? latches : entries).add(from);
    }
    boolean needsPreheader =
        (entries.size() != 1 || !Blocks.isJump(entries.get(0).terminator()))
            && canSplit(entries, header);
    if (needsPreheader) {
      Blocks.splitPredecessors(header, entries, "");
    }
    boolean needsLatch = latches.size() > 1 && canSplit(latches, header);
    if (needsLatch) {
      BasicBlock latch = Blocks.splitPredecessors(header, latches, "");
      // What one way back promises, such as progress, does not hold for the others.
      boolean agree =
          latches.stream()
                  .map(old -> old.terminator().attachments().get(MetadataKinds.LOOP))
                  .distinct()
                  .count()
              == 1;
      latches.forEach(old -> takeLoopId(old, latch));
      if (!agree) {
        latch.terminator().attach(MetadataKinds.LOOP, null);
      }
    }
    return needsPreheader || needsLatch;
  }

  /** {@code lcssa}: what the loop defines is used outside it only through phis in its exits. */
  public static boolean closeSsa(Loop loop, DominatorTree tree) {
    List<BasicBlock> exits = loop.exits();
    boolean changed = false;
    for (BasicBlock block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        changed |= at.type().kind() != TypeKind.TOKEN && closeSsa(at, loop, exits, tree);
      }
    }
    return changed;
  }

  private static boolean closeSsa(
      Instruction value, Loop loop, List<BasicBlock> exits, DominatorTree tree) {
    List<Use> outside = new ArrayList<>();
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (!loop.contains(SsaUpdater.blockOf(use)) && tree.isReachable(SsaUpdater.blockOf(use))) {
        outside.add(use);
      }
    }
    if (outside.isEmpty()) {
      return false;
    }
    SsaUpdater updater = new SsaUpdater(value.type(), value.name());
    Map<BasicBlock, Phi> phis = new LinkedHashMap<>();
    for (BasicBlock exit : exits) {
      if (tree.dominates(value, exit.firstNonPhi())) {
        Phi phi = exit.prepend(Instructions.phi(value.type()));
        exit.predecessors().forEach(from -> phi.addIncoming(value, from));
        phis.put(exit, phi);
        updater.define(exit, phi);
      }
    }
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (use.user() == phis.get(use.user().block()) && !loop.contains(SsaUpdater.blockOf(use))) {
        outside.add(use);
      }
    }
    for (Use use : outside) {
      Phi own = phis.get(SsaUpdater.blockOf(use));
      if (own != null) {
        use.user().setOperand(use.index(), own);
      } else {
        updater.rewrite(use);
      }
    }
    phis.values().removeIf(DeadCode::eraseIfUnused);
    for (DebugRecord record : value.debugUsers()) {
      Instruction place = record.instruction();
      if (place == null || loop.contains(place.block())) {
        continue;
      }
      BasicBlock block = place.block();
      for (Phi phi : phis.values()) {
        record.mapValues(
            mentioned ->
                mentioned == value && tree.dominates(phi.block(), block) ? phi : mentioned);
      }
    }
    return true;
  }

  /**
   * Readies a loop to be copied: closes its SSA, and forgets the variables outside that still name
   * its values.
   */
  static void prepareCopying(Loop loop, FunctionContext context) {
    closeSsa(loop, context.dominators());
    for (BasicBlock block : loop.blocks()) {
      for (Instruction value : block) {
        for (DebugRecord record : value.debugUsers()) {
          Instruction place = record.instruction();
          if (place != null && !loop.contains(place.block())) {
            record.mapValues(mentioned -> mentioned == value ? value.type().poison() : mentioned);
          }
        }
      }
    }
  }

  /** Gives the loop that ends at a latch an identity of its own, with one more hint. */
  static void addHint(BasicBlock latch, String hint) {
    IrContext ir = latch.context();
    MdNode old = latch.terminator().attachments().get(MetadataKinds.LOOP);
    List<@Nullable Metadata> operands =
        new ArrayList<>(
            Arrays.asList(
                old == null || old.operandCount() == 0 ? new Metadata[1] : old.operands()));
    operands.removeIf(
        operand ->
            operand != old
                && operand instanceof MdNode node
                && node.kind() == NodeKind.TUPLE
                && node.operandCount() > 0
                && String.valueOf(node.string(0))
                    .startsWith(hint.substring(0, hint.lastIndexOf('.') + 1)));
    operands.add(MdNode.tuple(ir, MdString.of(ir, hint)));
    MdNode id = MdNode.distinctTuple(ir, operands.toArray(new Metadata[0]));
    id.setOperand(0, id);
    latch.terminator().attach(MetadataKinds.LOOP, id);
  }

  static ScalarEvolution evolutionOf(Loop loop, FunctionContext context) {
    return new ScalarEvolution(loop, context.facts(), context.dominators());
  }

  /** The pass {@code loop-simplify}. */
  public static FunctionPass simplifying() {
    return context -> context.loops().innermostFirst().isEmpty() ? Change.NONE : simplify(context);
  }

  /** The pass {@code lcssa}. */
  public static FunctionPass closing() {
    return context -> {
      boolean changed = false;
      long work = (long) MOST_DEPTH * context.dominators().graph().size();
      for (Loop loop : context.loops().innermostFirst()) {
        changed |= (work -= loop.blocks().size()) >= 0 && closeSsa(loop, context.dominators());
      }
      return Change.instructionsIf(changed);
    };
  }

  /**
   * For blocks of a loop that will run at other times, or not at all. Without its declaration a
   * scope would seem to last through the iterations of the loops around, so it goes from all of
   * them.
   */
  static void forgetScopesStartedIn(List<BasicBlock> blocks, Loop loop, FunctionContext context) {
    boolean startsScopes = false;
    for (BasicBlock block : blocks) {
      for (Instruction instruction : block) {
        if (Scopes.declaredBy(instruction) != null) {
          instruction.erase();
          startsScopes = true;
        }
      }
    }
    if (startsScopes) {
      Loop outermost = loop;
      for (Loop around = loop; around != null; around = around.parent()) {
        outermost = around;
      }
      (context.loops().isReducible() ? outermost.blocks() : context.function().blocks())
          .forEach(block -> block.forEach(Merging::dropScopes));
    }
  }
}
