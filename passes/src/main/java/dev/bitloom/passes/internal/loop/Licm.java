package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.memory.Scopes;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.LoopPass;
import dev.bitloom.passes.internal.manager.Parameters;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves what does not change out of a loop, and keeps in registers the memory that only the loop
 * touches.
 */
public final class Licm implements LoopPass {
  /** Each candidate is held against each write, so a loop with more keeps its loads. */
  static final int MOST_ACCESSES = 250;

  private final boolean maySpeculate;

  public Licm(Parameters parameters) {
    this.maySpeculate = parameters.flag("allowspeculation", true);
  }

  @Override
  public Change run(Loop loop, FunctionContext context, Walk walk) {
    if (Permissions.maySuspend(context.function())) {
      // Across a suspension the thread may change, and the frame may be gone.
      return Change.NONE;
    }
    boolean changed = new Run(loop, context).hoistAll();
    changed |= LoopSinking.sink(loop, context);
    if (new Promotion(loop, context).promoteAll()) {
      context.invalidate(Change.INSTRUCTIONS);
      new Run(loop, context).hoistAll();
      changed = true;
    }
    return Change.instructionsIf(changed);
  }

  /** The hoisting from one loop. */
  private final class Run {
    private final Loop loop;
    private final FunctionContext context;
    private final ValueFacts facts;
    private final Instruction entry;
    private final List<Instruction> writes = new ArrayList<>();
    private boolean startsScopes;

    Run(Loop loop, FunctionContext context) {
      this.loop = loop;
      this.context = context;
      this.facts = context.facts();
      this.entry = requireNonNull(loop.preheader()).terminator();
      for (BasicBlock block : loop.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          startsScopes |= Scopes.declaredBy(at) != null;
          if (Effects.mayWrite(at) && !AliasAnalysis.isMarker(at)) {
            writes.add(at);
          }
        }
      }
    }

    boolean hoistAll() {
      boolean changed = false;
      FirstIteration first = new FirstIteration(loop, context);
      for (BasicBlock block : loop.blocks()) {
        // What an inner loop kept, it had a reason to keep.
        for (Instruction
                at = context.loops().of(block) == loop ? block.firstNonPhi() : block.terminator(),
                next;
            at != block.terminator();
            at = next) {
          next = requireNonNull(at.next());
          if (loop.hasInvariantOperands(at)) {
            changed |= hoist(at, first);
          } else {
            changed |= InvariantParts.split(at, loop, context, entry);
          }
        }
      }
      return changed;
    }

    private boolean hoist(Instruction instruction, FirstIteration first) {
      if (!isSameEachTime(instruction)) {
        return false;
      }
      boolean isCertain = first.runs(instruction);
      if (!isCertain && !(maySpeculate && facts.isSpeculatable(instruction, entry))) {
        if (instruction.opcode() == Opcode.LOAD) {
          context.remark(
              instruction,
              false,
              "did not hoist a load: it may not be safe to run before the loop");
        }
        return false;
      }
      context.remark(instruction, true, "hoisted " + instruction.opcode().keyword());

      if (!isCertain) {
        Merging.dropPromises(instruction);

      } else if (startsScopes) {
        Merging.dropScopes(instruction);
      }
      instruction.remove();
      instruction.setDebugLocation(
          instruction instanceof Call ? Merging.location(instruction.debugLocation(), null) : null);
      instruction.insertBefore(entry);
      return true;
    }

    private boolean isSameEachTime(Instruction instruction) {
      if (instruction instanceof MemoryAccess access) {
        if (!access.isUnordered() || writes.size() > MOST_ACCESSES) {
          return false;
        }
        return access.opcode() == Opcode.LOAD && isUnchanged(access);
      }
      if (!(instruction instanceof Call call)) {
        return Effects.isPure(instruction.opcode());
      }
      if (!Calls.isRepeatable(call)
          || call.hasFunctionAttribute(AttributeKind.CONVERGENT)
          || Effects.hasSideEffects(call)) {
        return false;
      }
      return !Effects.mayRead(call)
          || (writes.size() <= MOST_ACCESSES
              && writes.stream()
                  .noneMatch(
                      write -> context.aliases().mayModifyInputsOf(write, call, loop.header())));
    }

    private boolean isUnchanged(MemoryAccess load) {
      Location location = context.aliases().locationOf(load);
      for (Instruction write :
          load.attachments().has(MetadataKinds.INVARIANT_LOAD) ? List.<Instruction>of() : writes) {
        if (context.aliases().mayModify(write, location, loop.header())) {
          context.remark(load, false, "did not hoist a load: the loop may write to its address");
          return false;
        }
      }
      return true;
    }
  }
}
