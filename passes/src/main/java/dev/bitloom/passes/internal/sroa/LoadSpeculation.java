package dev.bitloom.passes.internal.sroa;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns loads through a select or phi of addresses into a select or phi of loads, so that the
 * allocas among the addresses can be taken apart.
 */
final class LoadSpeculation {
  private static final int LONGEST_SCAN = 64;
  private static final int MOST_NEW_LOADS = 1024;

  private final FoldingBuilder build;
  private final DataLayout layout;
  private final ValueFacts facts;

  LoadSpeculation(FunctionContext context, FoldingBuilder build) {
    this.build = build;
    this.layout = context.layout();
    this.facts = new ValueFacts(context.function(), context::dominators);
  }

  /** What is done through a merge, if that is only loads that are safe on every arm; else null. */
  @Nullable Slices loadsThrough(Instruction merge) {
    Slices uses = Slices.of(merge, Slices.LARGEST_OFFSET, layout);
    if (uses == null
        || !uses.merges.isEmpty()
        || !uses.markers.isEmpty()
        || !uses.idle.isEmpty()
        || (long) uses.slices.size() * merge.operandCount() > MOST_NEW_LOADS) {
      return null;
    }
    for (Slice slice : uses.slices) {
      if (slice.kind() != Slice.Kind.LOAD
          || !((MemoryAccess) slice.user()).isSimple()
          || slice.user().operand(0).type().addressSpace() != merge.type().addressSpace()
          || !isSafe(merge, slice)) {
        return null;
      }
    }
    return uses;
  }

  private boolean isSafe(Instruction merge, Slice load) {
    if (!(merge instanceof Phi phi)) {
      return facts.isSafeToLoad(merge.operand(1), load.end(), Align.ONE, load.user())
          && facts.isSafeToLoad(merge.operand(2), load.end(), Align.ONE, load.user());
    }
    for (int i = 0; i < phi.operandCount(); i++) {
      Instruction edge = phi.incomingBlock(i).terminator();
      if ((edge.opcode() != Opcode.BR && edge.opcode() != Opcode.SWITCH)
          || !facts.isSafeToLoad(phi.operand(i), load.end(), Align.ONE, edge)) {
        return false;
      }
    }
    // The load moves up to the edges, so nothing on the way may write.
    Instruction earlier = load.user().previous();
    for (int i = 0;
        i < LONGEST_SCAN && earlier != null && earlier != phi && !Effects.mayWrite(earlier);
        i++) {
      earlier = earlier.previous();
    }
    return earlier == phi;
  }

  void speculate(Instruction merge, Slices loads) {
    for (Slice slice : loads.slices) {
      Instruction load = slice.user();
      build.before(load);
      load.replaceAllUsesWith(
          merge instanceof Phi phi
              ? loadOnEdges(phi, slice)
              : build.select(
                  merge.operand(0),
                  loadArm(merge.operand(1), slice),
                  loadArm(merge.operand(2), slice)));
      load.erase();
    }
    for (int i = loads.addresses.size() - 1; i >= 0; i--) {
      loads.addresses.get(i).erase();
    }
    merge.erase();
  }

  private Phi loadOnEdges(Phi addresses, Slice slice) {
    Phi values = addresses.block().prepend(Instructions.phi(slice.type()));
    Map<BasicBlock, Value> loads = new HashMap<>();
    for (int i = 0; i < addresses.operandCount(); i++) {
      BasicBlock from = addresses.incomingBlock(i);
      Value address = addresses.operand(i);
      build.before(from.terminator());
      values.addIncoming(loads.computeIfAbsent(from, block -> loadArm(address, slice)), from);
    }
    return values;
  }

  private Value loadArm(Value base, Slice slice) {
    Align alignment =
        facts
            .alignment(base, null)
            .atOffset(slice.begin())
            .min(((MemoryAccess) slice.user()).alignment());
    return build.load(
        slice.type(), Offsets.address(build, layout, base, slice.begin(), slice.type()), alignment);
  }
}
