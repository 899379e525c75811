package dev.bitloom.link.internal;

import com.google.common.collect.ImmutableSet;
import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrModule;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One module on its way into a link. */
public final class Unit {
  final String name;
  final IrModule module;
  final boolean overrides;
  final boolean onlyNeeded;
  final boolean internalizes;

  /** What each of its globals stands for in the result. */
  final Map<GlobalValue, Symbol> symbols = new HashMap<>();

  /** Private copies of definitions that lost, for the aliases that point into them. */
  final Map<GlobalValue, Symbol> copies = new LinkedHashMap<>();

  final Map<GlobalValue, List<GlobalValue>> needs = new HashMap<>();
  final Mentions mentions = new Mentions();

  /** The name is for messages. */
  public Unit(
      String name, IrModule module, boolean overrides, boolean onlyNeeded, boolean internalizes) {
    this.name = name;
    this.module = module;
    this.overrides = overrides;
    this.onlyNeeded = onlyNeeded;
    this.internalizes = internalizes;
  }

  /**
   * Decodes and scans ahead, on a thread of its own, the bodies that are sure or likely to be
   * wanted.
   */
  void prepare() {
    for (GlobalValue global : onlyNeeded ? List.<GlobalValue>of() : module.globals()) {
      if (!global.isDeclaration()
          && (!global.linkage().isDiscardable() || global.linkage().isLocal())) {
        needs.put(global, ImmutableSet.copyOf(new Needs(mentions).of(global)).asList());
      }
    }
  }

  List<GlobalValue> needsOf(GlobalValue global) {
    List<GlobalValue> known = needs.remove(global);
    return known != null ? known : new Needs(mentions).of(global);
  }
}
