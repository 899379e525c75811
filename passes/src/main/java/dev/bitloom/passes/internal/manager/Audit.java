package dev.bitloom.passes.internal.manager;

import com.google.common.collect.ImmutableMultiset;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Holds a pass to what it says that it preserves. It is on when {@code -Dbitloom.audit=true}. */
final class Audit {
  static final boolean IS_ON = Boolean.getBoolean("bitloom.audit");

  private final FunctionContext context;
  private final List<Object> edges;
  private final List<Object> contents;

  Audit(FunctionContext context) {
    this.context = context;
    this.edges = edges(context.function());
    this.contents = contents(context.function());
  }

  /** Checks the claim, and then each analysis that the claim leaves in the cache. */
  void check(String pass, Change claimed) {
    IrFunction function = context.function();
    require(claimed != Change.NONE || contents.equals(contents(function)), pass, "changed nothing");
    require(
        claimed == Change.CONTROL_FLOW || edges.equals(edges(function)),
        pass,
        "kept the control flow");
    DominatorTree cached = context.cachedDominators();
    if (cached != null) {
      DominatorTree fresh = DominatorTree.of(function);
      for (BasicBlock block : function) {
        require(
            cached.graph().node(block) >= 0 && cached.parent(block) == fresh.parent(block),
            pass,
            "kept the dominators");
      }
    }
  }

  private void require(boolean holds, String pass, String claim) {
    if (!holds) {
      throw new IllegalStateException(
          pass + " says that it " + claim + " in " + context.function() + ", which is not so");
    }
  }

  /** The order of a branch's successors is no part of the graph. */
  private static List<Object> edges(IrFunction function) {
    List<Object> edges = new ArrayList<>();
    for (BasicBlock block : function) {
      edges.add(block);
      edges.add(ImmutableMultiset.copyOf(block.successors()));
    }
    return edges;
  }

  private static List<Object> contents(IrFunction function) {
    List<Object> contents = new ArrayList<>();
    for (Instruction instruction : function.instructions()) {
      Collections.addAll(
          contents,
          instruction,
          instruction.block(),
          instruction.flags(),
          instruction.attachments());
      Collections.addAll(contents, (Object[]) instruction.operands());
      if (instruction instanceof Call call) {
        Collections.addAll(contents, call.attributes(), call.tailKind());
      } else if (instruction.opcode().isCompare()) {
        contents.add(instruction.predicate());
      }
    }
    return contents;
  }
}
