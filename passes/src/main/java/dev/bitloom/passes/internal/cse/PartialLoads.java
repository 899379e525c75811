package dev.bitloom.passes.internal.cse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.memory.MemorySsa;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.edit.SsaUpdater;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a load with a phi of what each path to it has loaded or stored, and loads on the one
 * path that has not.
 */
final class PartialLoads {
  private static final int MOST_PREDECESSORS = 32;
  private static final int MOST_BLOCKS = 48;
  private static final int MOST_ADDRESS_DEPTH = 4;
  private static final int WORK_PER_INSTRUCTION = 6;

  private final FunctionContext context;
  private final DominatorTree tree;
  private final KnownMemory memory;
  private final CriticalEdges edges;
  private final boolean mayInsert;

  /** Addresses that were built for a search, and go again unless a new load uses them. */
  private final List<Value> scratch = new ArrayList<>();

  private long work;

  PartialLoads(FunctionContext context, CriticalEdges edges, boolean mayInsert) {
    this.context = context;
    this.tree = context.dominators();
    this.memory = new KnownMemory(context, EarlyCse.LONG_SEARCH / 2);
    this.edges = edges;
    this.mayInsert = mayInsert && Permissions.mayAddLoads(context.function());
    this.work = (long) WORK_PER_INSTRUCTION * context.function().instructionCount() + 2000;
  }

  boolean removeAll() {
    List<MemoryAccess> loads = new ArrayList<>();
    for (BasicBlock block :
        tree.graph().size() == 1 ? List.<BasicBlock>of() : tree.graph().reversePostOrder()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() == Opcode.LOAD
            && at instanceof MemoryAccess load
            && load.isSimple()
            && load.hasUses()
            && !Pointers.isSwiftError(load.pointer())) {
          loads.add(load);
          memory.noteLoad(load);
        }
      }
    }
    boolean changed = false;
    for (MemoryAccess load : loads) {
      changed |= work > 0 && remove(load);
      Lists.reverse(scratch)
          .forEach(
              value -> {
                if (value instanceof Instruction address && !address.hasUses()) {
                  address.erase();
                }
              });
      scratch.clear();
    }
    return changed;
  }

  private boolean remove(MemoryAccess load) {
    Location location = context.aliases().locationOf(load);
    MemorySsa.State clobber = memory.clobber(context.memory().before(load), location);
    BasicBlock join = load.block();
    boolean isAnticipated = continuesUpTo(join, load);
    while (!isWrittenIn(clobber, join) && join.singlePredecessor() != null && --work > 0) {
      join = requireNonNull(join.singlePredecessor());
      isAnticipated =
          isAnticipated
              && Blocks.isJump(join.terminator())
              && continuesUpTo(join, join.terminator());
    }
    if (isWrittenIn(clobber, join) || join.useCount() < 2 || join.useCount() > MOST_PREDECESSORS) {
      return false;
    }
    Map<BasicBlock, Search> searches = new LinkedHashMap<>();
    BasicBlock lacking = null;
    Value lackingAddress = null;
    for (BasicBlock from : new LinkedHashSet<>(join.predecessors())) {
      Value address = translate(load.pointer(), join, from, MOST_ADDRESS_DEPTH);
      Search search = new Search(load, join);
      if (address != null && search.findsAll(from, location.at(address), null)) {
        searches.put(from, search);
      } else if (lacking != null || address == null || !mayInsert || !isAnticipated) {
        return false;
      } else {
        lacking = from;
        lackingAddress = address;
      }
    }
    if (lacking != null && !edges.isOpen(lacking, join, tree)) {
      return false;
    }
    Map<BasicBlock, Value> values = new HashMap<>();
    searches.forEach((from, search) -> values.put(from, search.valueAtEnd(from)));
    if (lacking != null) {
      values.put(
          lacking, reload(load, materialize(requireNonNull(lackingAddress), lacking), lacking));
    }
    Phi phi = join.prepend(Instructions.phi(load.type()));
    phi.takeName(load);
    join.predecessors().forEach(from -> phi.addIncoming(requireNonNull(values.get(from)), from));
    context.remark(
        load,
        true,
        lacking == null
            ? "removed a load whose value every path has"
            : "moved a load to the one path that lacks its value");
    load.replaceAllUsesWith(phi);
    load.erase();
    return true;
  }

  private static boolean isWrittenIn(MemorySsa.State state, BasicBlock block) {
    return state.write() != null && state.block() == block;
  }

  private boolean continuesUpTo(BasicBlock block, Instruction end) {
    int steps = 0;
    for (Instruction at = end.previous(); at != null; at = at.previous()) {
      if (++steps > EarlyCse.LONG_SEARCH || !Effects.alwaysContinues(at)) {
        return false;
      }
    }
    return !block.firstNonPhi().opcode().isExceptionPad();
  }

  private Value reload(MemoryAccess load, Value address, BasicBlock block) {
    MemoryAccess copy = (MemoryAccess) load.copy();
    copy.setOperand(0, address);
    copy.attach(MetadataKinds.ACCESS_GROUP, null);
    Merging.dropScopes(copy);
    copy.insertBefore(block.terminator());
    memory.noteLoad(copy);
    return copy;
  }

  /**
   * An address as it will be in a block that is entered from another; null if it cannot be known
   * there.
   */
  private @Nullable Value translate(Value value, BasicBlock block, BasicBlock from, int depth) {
    if (!(value instanceof Instruction step)
        || (step.block() != block && tree.dominates(step.block(), block))) {
      return value;
    }
    if (step instanceof Phi phi) {
      Value incoming = phi.block() == block ? phi.incomingValue(from) : null;
      return incoming == from.terminator() ? null : incoming;
    }
    boolean isArithmetic =
        switch (step.opcode()) {
          case GETELEMENTPTR, BITCAST, ADD, SUB, SHL, MUL, SEXT, ZEXT, OR -> true;
          default -> false;
        };
    if (depth == 0 || !isArithmetic) {
      return null;
    }
    Value[] operands = step.operands();
    for (int i = 0; i < operands.length; i++) {
      Value translated = translate(operands[i], block, from, depth - 1);
      if (translated == null || Effects.mayTrap(translated)) {
        return null;
      }
      operands[i] = translated;
    }
    if (Arrays.equals(operands, step.operands())) {
      return step;
    }
    Value[] available =
        Arrays.stream(operands).map(operand -> materialize(operand, from)).toArray(Value[]::new);
    return emit(step, available, from);
  }

  /** The same arithmetic at the end of a block that it does not dominate. */
  private Value materialize(Value value, BasicBlock block) {
    if (!(value instanceof Instruction step) || tree.dominates(step.block(), block)) {
      return value;
    }
    return emit(
        step,
        Arrays.stream(step.operands())
            .map(operand -> materialize(operand, block))
            .toArray(Value[]::new),
        block);
  }

  private Value emit(Instruction model, Value[] operands, BasicBlock block) {
    Value copy =
        new FoldingBuilder(context)
            .before(block.terminator())
            .emit(model.copy(UnaryOperator.identity(), operands), model.flags());
    scratch.add(copy);
    return copy;
  }

  /** A search backwards from the end of one block, for the value on every path there. */
  private final class Search {
    private final MemoryAccess load;
    private final BasicBlock join;
    private final Map<BasicBlock, KnownMemory.Source> sources = new LinkedHashMap<>();
    private final Map<BasicBlock, Object> addresses = new HashMap<>();

    Search(MemoryAccess load, BasicBlock join) {
      this.load = load;
      this.join = join;
    }

    /** {@code known} is the location's clobber at the end of the block, if the caller has it. */
    boolean findsAll(BasicBlock block, Location location, MemorySsa.@Nullable State known) {
      Object key = context.aliases().keyOf(location.pointer());
      Object earlier = addresses.putIfAbsent(block, key);
      if (earlier != null) {
        return earlier.equals(key);
      }
      if (addresses.size() > MOST_BLOCKS || --work < 0) {
        return false;
      }
      // Round a loop the load meets the accesses of another iteration, of which its scopes say
      // nothing.
      Location seen = tree.dominates(join, block) ? unscoped(location) : location;
      MemorySsa.State clobber =
          known != null && seen.tags().size() == location.tags().size()
              ? known
              : memory.clobber(context.memory().atEnd(block), seen);
      KnownMemory.Source source = memory.find(clobber, seen, load.type(), block.terminator());
      if (source != null) {
        sources.put(block, source);
        return true;
      }
      if (isWrittenIn(clobber, block)
          || block == join
          || !block.hasUses()
          || block.useCount() > MOST_PREDECESSORS) {
        return false;
      }
      for (BasicBlock from : block.predecessors()) {
        Value address = translate(location.pointer(), block, from, MOST_ADDRESS_DEPTH);
        boolean isBackEdge = tree.dominates(block, from);
        // What has left the location alone up to here has left it alone up to each predecessor.
        boolean isSame = !isBackEdge && address == location.pointer() && clobber.block() != block;
        if (address == null
            || !findsAll(
                from, (isBackEdge ? unscoped(seen) : seen).at(address), isSame ? clobber : null)) {
          return false;
        }
      }
      return true;
    }

    private Location unscoped(Location location) {
      return new Location(
          location.pointer(), location.size(), location.tags().only(MetadataKinds.TBAA));
    }

    Value valueAtEnd(BasicBlock block) {
      SsaUpdater updater = new SsaUpdater(load.type(), load.name());
      sources.forEach((where, source) -> updater.define(where, KnownMemory.take(source, load)));
      return updater.atEnd(block);
    }
  }
}
