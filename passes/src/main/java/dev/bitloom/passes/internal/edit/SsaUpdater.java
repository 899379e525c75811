package dev.bitloom.passes.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives one variable SSA form while the control flow is being changed. Unlike {@link SsaBuilder} it
 * needs no dominators, and costs as much as the blocks between the questions and the definitions.
 */
public final class SsaUpdater {
  private final Type type;
  private final String name;
  private final Map<BasicBlock, Value> definitions = new HashMap<>();

  /**
   * What reaches the start of each block so far asked about. While solving, a block stands for its
   * phi.
   */
  private final Map<BasicBlock, Value> atStarts = new HashMap<>();

  private final Map<Value, Value> removedPhis = new HashMap<>();

  public SsaUpdater(Type type, String name) {
    this.type = type;
    this.name = name;
  }

  /** Says what the variable is at the end of a block. All definitions precede all questions. */
  public void define(BasicBlock block, Value value) {
    definitions.put(block, value);
  }

  /** How many blocks it has looked at. */
  public int work() {
    return atStarts.size();
  }

  public Value atEnd(BasicBlock block) {
    Value defined = definitions.get(block);
    return defined != null ? defined : atStart(block);
  }

  public Value atStart(BasicBlock block) {
    if (!atStarts.containsKey(block)) {
      List<BasicBlock> region = unsolvedAbove(block);
      solve(region);
      makePhis(region);
    }
    return current(requireNonNull(atStarts.get(block)));
  }

  /** Makes the uses of an instruction outside its own block see the variable. */
  public void rewriteUsesOf(Instruction original) {
    List<Use> uses = new ArrayList<>();
    for (Use use = original.firstUse(); use != null; use = use.next()) {
      if (blockOf(use) != original.block()) {
        uses.add(use);
      }
    }
    for (Use use : uses) {
      rewrite(use);
    }
    for (DebugRecord record : original.debugUsers()) {
      Instruction place = record.instruction();
      if (place != null && place.block() != original.block()) {
        // No phi is made for a record, or debug info would change the code.
        Value known = atStarts.get(place.block());
        record.mapValues(
            value -> value != original ? value : known != null ? current(known) : type.poison());
      }
    }
  }

  /** For a use that no definition precedes within its block. */
  public void rewrite(Use use) {
    use.user()
        .setOperand(
            use.index(), use.user() instanceof Phi ? atEnd(blockOf(use)) : atStart(blockOf(use)));
  }

  /** Where a use needs its value: for a phi, at the end of the block that the edge leaves. */
  public static BasicBlock blockOf(Use use) {
    return use.user() instanceof Phi phi ? phi.incomingBlock(use.index()) : use.user().block();
  }

  private Value current(Value value) {
    Value result = value;
    for (Value next; (next = removedPhis.get(result)) != null; ) {
      result = next;
    }
    return result;
  }

  /** The blocks whose starts matter to this one's, predecessors first where there is no cycle. */
  private List<BasicBlock> unsolvedAbove(BasicBlock start) {
    List<BasicBlock> order = new ArrayList<>();
    Set<BasicBlock> seen = new HashSet<>(List.of(start));
    ArrayDeque<BasicBlock> path = new ArrayDeque<>(List.of(start));
    ArrayDeque<Iterator<BasicBlock>> edges =
        new ArrayDeque<>(List.of(start.predecessors().iterator()));
    while (!path.isEmpty()) {
      if (!edges.element().hasNext()) {
        edges.pop();
        order.add(path.pop());
        continue;
      }
      BasicBlock from = edges.element().next();
      if (!definitions.containsKey(from) && !atStarts.containsKey(from) && seen.add(from)) {
        path.push(from);
        edges.push(from.predecessors().iterator());
      }
    }
    return order;
  }

  /** Assumes that no block needs a phi, until two values are seen to reach it. */
  private void solve(List<BasicBlock> region) {
    Set<BasicBlock> members = new HashSet<>(region);
    Set<BasicBlock> pending = new LinkedHashSet<>(region);
    while (!pending.isEmpty()) {
      BasicBlock block = pending.iterator().next();
      pending.remove(block);
      Value old = atStarts.get(block);
      Value met = old == block ? block : meet(block);
      if (met != null && met != old) {
        atStarts.put(block, met);
        for (BasicBlock next :
            definitions.containsKey(block) ? List.<BasicBlock>of() : block.successors()) {
          if (members.contains(next)) {
            pending.add(next);
          }
        }
      }
    }
  }

  private @Nullable Value meet(BasicBlock block) {
    Value met = block.hasUses() ? null : type.poison();
    for (Use edge = block.firstUse(); edge != null; edge = edge.next()) {
      Value value = endSoFar(edge.user().block());
      if (met != null && value != null && value != met) {
        return block;
      }
      met = value != null ? value : met;
    }
    return met;
  }

  private @Nullable Value endSoFar(BasicBlock block) {
    Value value = definitions.getOrDefault(block, atStarts.get(block));
    return value == null ? null : current(value);
  }

  private void makePhis(List<BasicBlock> region) {
    Map<Value, Phi> phis = new LinkedHashMap<>();
    for (BasicBlock block : region) {
      if (atStarts.get(block) == block) {
        phis.put(block, block.prepend(Instructions.phi(type)));
      }
    }
    for (BasicBlock block : region) {
      Value value = atStarts.getOrDefault(block, type.poison());
      atStarts.put(block, phis.containsKey(value) ? phis.get(value) : value);
    }
    for (Phi phi : phis.values()) {
      phi.setName(name);
      for (BasicBlock from : phi.block().predecessors()) {
        phi.addIncoming(requireNonNull(endSoFar(from)), from);
      }
    }
    removeTrivial(new HashSet<>(phis.values()), new ArrayDeque<>(phis.values()));
  }

  /** The order of solving can leave a phi where one value turned out to arrive on every edge. */
  private void removeTrivial(Set<Phi> made, ArrayDeque<Phi> pending) {
    for (Phi phi = pending.poll(); phi != null; phi = pending.poll()) {
      Value only = phi.isAttached() ? Blocks.onlyIncoming(phi) : null;
      if (only != null) {
        for (Instruction user : phi.users()) {
          if (user instanceof Phi other && made.contains(other)) {
            pending.add(other);
          }
        }
        phi.replaceAllUsesWith(only);
        phi.erase();
        removedPhis.put(phi, only);
      }
    }
  }
}
