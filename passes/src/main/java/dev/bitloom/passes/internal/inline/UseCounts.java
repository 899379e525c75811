package dev.bitloom.passes.internal.inline;

import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** How often each discardable function is named, kept up to date between waves. */
final class UseCounts {
  private final Mentions mentions = new Mentions();
  private final Map<IrFunction, List<IrFunction>> named = new HashMap<>();
  private final Map<IrFunction, Integer> counts = new HashMap<>();

  /** Those whose last use is gone. */
  final Set<IrFunction> dead = new HashSet<>();

  UseCounts(IrModule module, References references) {
    for (IrFunction function : module.functions()) {
      if (references.isHeldByData(function)) {
        counts.put(function, Integer.MAX_VALUE / 2);
      }
    }
    for (IrFunction function : module.functions()) {
      recount(function);
    }
  }

  /** Whether a function could be removed if one more use went. */
  boolean isNamedOnce(IrFunction function) {
    return counts.getOrDefault(function, 0) == 1;
  }

  /** Takes account of a changed body, and of the functions that nothing needs since. */
  void recount(IrFunction function) {
    if (dead.contains(function)) {
      return;
    }
    List<IrFunction> now = new ArrayList<>();
    for (GlobalValue global : mentions.inBody(function)) {
      if (global instanceof IrFunction target
          && !target.isDeclaration()
          && target.linkage().isDiscardable()) {
        now.add(target);
        counts.merge(target, 1, Integer::sum);
      }
    }
    ArrayDeque<IrFunction> lost =
        new ArrayDeque<>(Objects.requireNonNullElse(named.put(function, now), List.of()));
    for (IrFunction target = lost.poll(); target != null; target = lost.poll()) {
      if (counts.merge(target, -1, Integer::sum) == 0 && dead.add(target)) {
        lost.addAll(Objects.requireNonNullElse(named.remove(target), List.of()));
      }
    }
  }
}
