package dev.bitloom.passes.internal.sroa;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.SsaBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replaces allocas with SSA values. */
final class Promoter {
  private final FunctionContext context;
  private final Consumer<MemoryAccess> revisit;
  private @Nullable SsaBuilder builder;
  private @Nullable ValueFacts facts;

  // The current alloca's loads, stores and fresh starts, and its other users.
  private final List<Instruction> accesses = new ArrayList<>();
  private final List<Instruction> leftovers = new ArrayList<>();

  private final ArrayDeque<MemoryAccess> waiting = new ArrayDeque<>();
  private final BitSet met = new BitSet();
  private final List<Value> loaded = new ArrayList<>();
  private final Set<Phi> newPhis = new LinkedHashSet<>();
  private final Set<MemoryAccess> exposed = new LinkedHashSet<>();

  /** {@code revisit} is told of each alloca whose address was kept in one that is gone now. */
  Promoter(FunctionContext context, Consumer<MemoryAccess> revisit) {
    this.context = context;
    this.revisit = revisit;
  }

  /** Does nothing, and says so, unless the alloca is only ever loaded and stored as its type. */
  boolean promote(MemoryAccess alloca) {
    waiting.push(alloca);
    while (!waiting.isEmpty()) {
      MemoryAccess next = waiting.element();
      if (!next.isAttached() || !collect(next)) {
        waiting.pop();
      } else if (!putSourcesFirst(next)) {
        rewrite(waiting.pop());
      }
    }
    return !alloca.isAttached();
  }

  /** Against the flow of values, a chain of moves would carry all its uses along each link. */
  private boolean putSourcesFirst(MemoryAccess alloca) {
    int before = waiting.size();
    met.set(alloca.id());
    for (Instruction access : accesses) {
      if (access.opcode() == Opcode.STORE && access.operand(0).opcode() == Opcode.LOAD) {
        Value source = access.operand(0).operand(0);
        if (Allocas.isCandidate(source) && !met.get(source.id())) {
          met.set(source.id());
          waiting.push((MemoryAccess) source);
        }
      }
    }
    return waiting.size() > before;
  }

  private void rewrite(MemoryAccess alloca) {
    DominatorTree tree = context.dominators();
    if (builder == null) {
      builder = new SsaBuilder(tree);
    }
    dropUnreachable(tree);
    sortByDominance(accesses);
    define(builder, alloca, tree);
    findLoadedValues(builder, alloca);
    DebugVariables.describeValues(alloca, accesses, builder.phis(), context.layout());
    newPhis.addAll(builder.phis());
    replaceLoads(alloca);
    for (Instruction access : accesses) {
      if (access.opcode() == Opcode.STORE && access.operand(0).type().isPointer()) {
        Value object = Pointers.underlyingObject(access.operand(0));
        if (Allocas.isCandidate(object)) {
          exposed.add((MemoryAccess) object);
        }
      }
      access.erase();
    }
    for (int i = leftovers.size() - 1; i >= 0; i--) {
      leftovers.get(i).erase();
    }
    alloca.erase();
  }

  private boolean collect(MemoryAccess alloca) {
    accesses.clear();
    leftovers.clear();
    if (!((IntConstant) alloca.operand(0)).value().isOne()) {
      return false;
    }
    for (Use use = alloca.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      if (user.opcode() == Opcode.LOAD || user.opcode() == Opcode.STORE) {
        MemoryAccess access = (MemoryAccess) user;
        // No other thread can know the address, so an atomic access orders nothing.
        if (use.index() != access.pointerIndex()
            || access.isVolatile()
            || access.accessType() != alloca.accessType()) {
          return false;
        }
        accesses.add(access);
      } else if (!collectMarkerOrCast(user, alloca)) {
        return false;
      }
    }
    for (int i = 0; i < leftovers.size(); i++) {
      for (Use use = leftovers.get(i).firstUse(); use != null; use = use.next()) {
        if (!collectMarkerOrCast(use.user(), alloca)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean collectMarkerOrCast(Instruction user, MemoryAccess alloca) {
    if (!Allocas.isLifetimeMarker(user)) {
      leftovers.add(user);
      return user.opcode() == Opcode.ADDRSPACECAST || Pointers.stripCasts(user) != user;
    }
    Call marker = (Call) user;
    boolean restarts =
        Intrinsic.of(marker) == Intrinsic.LIFETIME_START
            && Allocas.marksWhole(marker, Pointers.objectSize(alloca, context.layout()));
    (restarts ? accesses : leftovers).add(marker);
    return true;
  }

  private void dropUnreachable(DominatorTree tree) {
    int kept = 0;
    for (int i = 0; i < accesses.size(); i++) {
      Instruction access = accesses.get(i);
      if (tree.isReachable(access.block())) {
        accesses.set(kept++, access);
      } else {
        if (access.hasUses()) {
          access.replaceAllUsesWith(access.type().poison());
        }
        access.erase();
      }
    }

    accesses.subList(kept, accesses.size()).clear();
  }

  private void sortByDominance(List<? extends Instruction> instructions) {
    DominatorTree tree = context.dominators();
    ControlFlowGraph graph = tree.graph();
    instructions.sort(
        (a, b) ->
            a.block() != b.block()
                ? tree.placeOf(graph.node(a.block())) - tree.placeOf(graph.node(b.block()))
                : a == b ? 0 : a.comesBefore(b) ? -1 : 1);
  }

  /** What a store or the start of a lifetime leaves in the alloca. */
  static Value written(Instruction write, MemoryAccess alloca) {
    return write.opcode() == Opcode.STORE ? write.operand(0) : alloca.accessType().undef();
  }

  private void define(SsaBuilder ssa, MemoryAccess alloca, DominatorTree tree) {
    ssa.begin(alloca.accessType().undef(), alloca.name());
    for (Instruction access : accesses) {
      if (access.opcode() != Opcode.LOAD) {
        ssa.define(access.block(), written(access, alloca));
      }
    }
    if (!accesses.isEmpty() && accesses.get(0).opcode() != Opcode.LOAD) {
      BasicBlock first = accesses.get(0).block();
      if (tree.dominates(first, accesses.get(accesses.size() - 1).block())) {
        ssa.confineTo(first);
      }
    }
  }

  private void findLoadedValues(SsaBuilder ssa, MemoryAccess alloca) {
    loaded.clear();
    BasicBlock block = null;
    Value current = null;
    for (Instruction access : accesses) {
      if (access.opcode() != Opcode.LOAD) {
        current = written(access, alloca);
      } else if (current == null || access.block() != block) {
        current = ssa.valueAtStart(access.block());
      }
      block = access.block();
      loaded.add(current);
    }
  }

  /** A load may give what an earlier load of the same alloca gave, which is replaced by then. */
  private void replaceLoads(MemoryAccess alloca) {
    Map<Value, Value> storedAgain = null;
    for (int i = 0; i < accesses.size(); i++) {
      Instruction access = accesses.get(i);
      if (access.opcode() == Opcode.STORE && isLoadOf(access.operand(0), alloca)) {
        storedAgain = storedAgain == null ? new HashMap<>() : storedAgain;
        storedAgain.put(access.operand(0), access.operand(0));
      }
    }
    for (int i = 0; i < accesses.size(); i++) {
      Instruction access = accesses.get(i);
      if (access.opcode() == Opcode.LOAD) {
        Value value = loaded.get(i);
        if (storedAgain != null) {
          value = storedAgain.getOrDefault(value, value);
          storedAgain.replace(access, value);
        }
        access.replaceAllUsesWith(value);
      }
    }
  }

  private static boolean isLoadOf(Value value, MemoryAccess alloca) {
    return value.opcode() == Opcode.LOAD && value.operand(0) == alloca;
  }

  /**
   * Removes the new phis that choose nothing, then reports the allocas that deserve another look.
   */
  void finishRound() {
    List<Phi> ordered = new ArrayList<>(newPhis);
    ordered.removeIf(phi -> !phi.isAttached());
    if (!ordered.isEmpty()) {
      sortByDominance(ordered);
    }
    ArrayDeque<Phi> pending = new ArrayDeque<>(ordered);
    for (Phi phi = pending.poll(); phi != null; phi = pending.poll()) {
      Value only = phi.isAttached() ? onlyValue(phi) : null;
      if (only != null) {
        for (Use use = phi.firstUse(); use != null; use = use.next()) {
          if (use.user() instanceof Phi user && newPhis.contains(user)) {
            pending.add(user);
          }
        }
        phi.replaceAllUsesWith(only);
        phi.erase();
      }
    }
    newPhis.clear();
    exposed.forEach(revisit);
    exposed.clear();
  }

  private @Nullable Value onlyValue(Phi phi) {
    Value only = null;
    boolean hasUndef = false;
    for (int i = 0; i < phi.operandCount(); i++) {
      Value value = phi.operand(i);
      if (value instanceof UndefConstant) {
        hasUndef |= !Constants.isPoison(value);
      } else if (value != phi && value != only) {
        if (only != null) {
          return null;
        }
        only = value;
      }
    }
    if (only == null) {
      return hasUndef ? phi.type().undef() : phi.type().poison();
    }
    if (facts == null) {
      facts = new ValueFacts(context.function(), context::dominators);
    }
    // Undef may become any value but poison.
    return context.dominators().dominates(only, phi)
            && !Effects.mayTrap(only)
            && (!hasUndef || facts.isNotPoison(only, null))
        ? only
        : null;
  }
}
