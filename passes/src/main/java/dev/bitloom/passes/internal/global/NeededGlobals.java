package dev.bitloom.passes.internal.global;

import dev.bitloom.analysis.internal.global.Internalizer;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.internal.Remapper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows references between globals. Debug info needs nothing; all other metadata does. */
final class NeededGlobals extends Remapper {
  private final IrModule module;
  private final Set<GlobalValue> unreached = new HashSet<>();
  private final ArrayDeque<GlobalValue> pending = new ArrayDeque<>();
  private final Map<Comdat, List<GlobalValue>> groups = new HashMap<>();

  NeededGlobals(IrModule module) {
    this.module = module;
  }

  /** The candidates that cannot be reached from the rest of the module. */
  Set<GlobalValue> unneeded(Set<? extends GlobalValue> candidates) {
    unreached.addAll(candidates);
    for (GlobalValue global : module.globals()) {
      Comdat comdat = Internalizer.comdatOf(global);
      if (comdat != null) {
        groups.computeIfAbsent(comdat, key -> new ArrayList<>()).add(global);
      }
      if (!candidates.contains(global)) {
        pending.add(global);
      }
    }
    remapNamedMetadata(module);
    for (GlobalValue global = pending.poll(); global != null; global = pending.poll()) {
      List<GlobalValue> group = groups.remove(Internalizer.comdatOf(global));
      if (group != null) {
        group.forEach(this::global);
      }
      mapContent(global, global);
      if (global instanceof IrFunction function) {
        followBody(function);
      }
    }
    return unreached;
  }

  private void followBody(IrFunction function) {
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (!(at.operand(i) instanceof LocalValue)) {
            value(at.operand(i));
          }
        }
        attachments(at.attachments());
      }
    }
  }

  @Override
  protected Constant global(GlobalValue global) {
    if (unreached.remove(global)) {
      pending.add(global);
    }
    return global;
  }

  @Override
  protected Distinct treatment(MdNode distinct) {
    return distinct.kind() == NodeKind.TUPLE ? Distinct.UPDATE : Distinct.KEEP;
  }
}
