package dev.bitloom.link.internal;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.global.Internalizer;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides, one input after another, which definition each name gets and what else must come along.
 * It copies nothing.
 */
final class Resolver {
  /** The comdat that the result has under some name, and the input that it came from. */
  record Group(Unit unit, Comdat.Selection selection) {}

  /** Every global of the result, in order. */
  final List<Symbol> symbols = new ArrayList<>();

  final Map<String, Group> groups = new HashMap<>();
  private final Map<String, Symbol> visible = new HashMap<>();
  private final List<String> clashes;

  Resolver(List<String> clashes) {
    this.clashes = clashes;
  }

  void add(Unit unit) {
    new Step(unit).run();
  }

  private static boolean isLinkOnce(Linkage linkage) {
    return linkage == Linkage.LINKONCE || linkage == Linkage.LINKONCE_ODR;
  }

  private static boolean isWeak(Linkage linkage) {
    return linkage == Linkage.WEAK || linkage == Linkage.WEAK_ODR;
  }

  private static boolean mayGiveWay(Linkage linkage) {
    return isLinkOnce(linkage) || isWeak(linkage) || linkage == Linkage.COMMON;
  }

  private static long sizeOf(GlobalValue global) {
    return global.module().dataLayout().allocSize(global.valueType());
  }

  /** The adding of one input. */
  private final class Step {
    private final Unit unit;
    private final Set<Comdat> lostGroups = new HashSet<>();
    private final Map<Comdat, List<GlobalValue>> members = new HashMap<>();
    private final Set<GlobalValue> taken = new HashSet<>();
    private final ArrayDeque<GlobalValue> pending = new ArrayDeque<>();

    Step(Unit unit) {
      this.unit = unit;
    }

    void run() {
      unit.module.comdats().forEach(this::choose);
      List<GlobalValue> globals = unit.module.globals();
      for (GlobalValue global : globals) {
        Comdat comdat = Internalizer.comdatOf(global);
        if (comdat != null) {
          members.computeIfAbsent(comdat, unused -> new ArrayList<>()).add(global);
        }
        Symbol known = namesake(global);
        if (known != null) {
          unit.symbols.put(global, known);
        }
      }
      for (GlobalValue global : globals) {
        consider(global);
      }
      follow();
      for (GlobalValue global : globals) {
        if (global.linkage() == Linkage.APPENDING) {
          append((GlobalVariable) global);
        }
      }
      follow();
      for (GlobalValue global : unit.internalizes ? globals : List.<GlobalValue>of()) {
        if (taken.contains(global)
            && !global.linkage().isLocal()
            && global.linkage() != Linkage.AVAILABLE_EXTERNALLY) {
          requireNonNull(unit.symbols.get(global)).isInternalized = true;
        }
      }
    }

    private @Nullable Symbol namesake(GlobalValue global) {
      return global.linkage().isLocal() || global.name().isEmpty()
          ? null
          : visible.get(global.name());
    }

    private void clash(String what, Unit other) {
      clashes.add(what + " in " + other.name + " and " + unit.name);
    }

    private void choose(Comdat comdat) {
      Group known = groups.get(comdat.name());
      if (known == null) {
        return;
      }
      Set<Comdat.Selection> both = EnumSet.of(known.selection, comdat.selection());
      String subject = "the comdat $" + ByteStrings.identifier(comdat.name());
      Comdat.Selection selection =
          both.contains(Comdat.Selection.LARGEST) ? Comdat.Selection.LARGEST : comdat.selection();
      if (both.size() > 1
          && !both.equals(EnumSet.of(Comdat.Selection.ANY, Comdat.Selection.LARGEST))) {
        clash(subject + " has different kinds of selection", known.unit);
      } else if (selection == Comdat.Selection.NODEDUPLICATE) {
        return;
      } else if (selection != Comdat.Selection.ANY) {
        GlobalVariable theirs = leaderOf(known.unit.module, comdat);
        GlobalVariable ours = leaderOf(unit.module, comdat);
        if (theirs == null || ours == null) {
          clash(
              subject + " is selected by its data, but is not named after a variable", known.unit);
        } else if (selection == Comdat.Selection.LARGEST && sizeOf(ours) > sizeOf(theirs)) {
          replaceGroup(comdat, known);
          return;
        } else if (selection != Comdat.Selection.LARGEST
            && (sizeOf(ours) != sizeOf(theirs)
                || (selection == Comdat.Selection.EXACTMATCH
                    && !String.valueOf(ours.initializer())
                        .equals(String.valueOf(theirs.initializer()))))) {
          clash(subject + " must be the same, but differs", known.unit);
        }
      }
      lostGroups.add(comdat);
    }

    private static @Nullable GlobalVariable leaderOf(IrModule module, Comdat comdat) {
      GlobalValue leader = module.global(comdat.name());
      return (leader instanceof GlobalAlias alias ? Pointers.stripSteps(alias.aliasee()) : leader)
              instanceof GlobalVariable variable
          ? variable
          : null;
    }

    private void replaceGroup(Comdat comdat, Group old) {
      for (Symbol symbol : symbols) {
        Comdat own =
            symbol.unit == old.unit && symbol.isDefined
                ? Internalizer.comdatOf(symbol.source)
                : null;
        if (own != null && own.name().equals(comdat.name()) && !symbol.linkage.isLocal()) {
          symbol.isDefined = false;
          symbol.linkage = Linkage.EXTERNAL;
        }
      }
      groups.remove(comdat.name());
    }

    private void consider(GlobalValue global) {
      Symbol known = namesake(global);
      if (known != null
          && (known.linkage == Linkage.APPENDING) != (global.linkage() == Linkage.APPENDING)
          && known.isDefined
          && !global.isDeclaration()) {
        clash(global + " is appending in only one of its definitions,", known.unit);
        return;
      }
      if (global.linkage() == Linkage.APPENDING
          || (unit.onlyNeeded && (known == null || known.isDefined))) {
        return;
      }
      if (known != null) {
        known.meet(global);
      }
      boolean waitsForUse = known == null && !unit.overrides && global.linkage().isDiscardable();
      if (!waitsForUse
          && !global.isDeclaration()
          && !lostGroups.contains(Internalizer.comdatOf(global))
          && (known == null || wins(global, known))) {
        take(global);
      }
    }

    private boolean wins(GlobalValue global, Symbol known) {
      Linkage linkage = global.linkage();
      if (unit.overrides || linkage == Linkage.AVAILABLE_EXTERNALLY || known.isWanted()) {
        return unit.overrides || linkage != Linkage.AVAILABLE_EXTERNALLY || !known.isDefined;
      }
      if (linkage == Linkage.COMMON && known.linkage == Linkage.COMMON) {
        Align ours = ((GlobalObject) global).alignment();
        Align larger =
            ours == null
                ? known.alignment
                : known.alignment == null ? ours : ours.max(known.alignment);
        boolean isLarger = sizeOf(global) > sizeOf(known.source);
        if (isLarger) {
          take(global);
        }
        known.alignment = larger;
        return false;
      }
      if (mayGiveWay(linkage)) {
        return linkage == Linkage.COMMON
            ? mayGiveWay(known.linkage)
            : isLinkOnce(known.linkage) && isWeak(linkage);
      }
      if (!mayGiveWay(known.linkage)) {
        clash(global + " is defined both", known.unit);
      }
      return mayGiveWay(known.linkage);
    }

    private Symbol symbolFor(GlobalValue global) {
      Symbol symbol = unit.symbols.get(global);
      if (symbol == null) {
        symbol = new Symbol(unit, global);
        symbols.add(symbol);
        unit.symbols.put(global, symbol);
        if (!global.linkage().isLocal() && !global.name().isEmpty()) {
          visible.put(global.name(), symbol);
        }
      }
      return symbol;
    }

    /** Brings a definition in, with the rest of its group. */
    private void take(GlobalValue global) {
      if (!taken.add(global)) {
        return;
      }
      symbolFor(global).define(unit, global);
      pending.add(global);
      Comdat comdat = Internalizer.comdatOf(global);
      if (comdat != null && !lostGroups.contains(comdat)) {
        groups.putIfAbsent(comdat.name(), new Group(unit, comdat.selection()));
        for (GlobalValue member :
            Objects.requireNonNullElse(members.remove(comdat), List.<GlobalValue>of())) {
          Symbol known = namesake(member);
          if (member.linkage().isDiscardable() && (known == null || known.isWanted())) {
            take(member);
          }
        }
      }
    }

    private void follow() {
      for (GlobalValue global = pending.poll(); global != null; global = pending.poll()) {
        boolean isAlias = global instanceof GlobalAlias || global instanceof GlobalIFunc;
        for (GlobalValue needed : unit.needsOf(global)) {
          require(needed);
          if (isAlias && !needed.isDeclaration() && !taken.contains(needed)) {
            copyPrivately(needed);
          }
        }
      }
    }

    private void require(GlobalValue global) {
      Symbol symbol = symbolFor(global);
      boolean comesOnDemand = global.linkage().isDiscardable() || unit.onlyNeeded;
      boolean isBetter =
          !symbol.isDefined
              || (symbol.isWanted() && global.linkage() != Linkage.AVAILABLE_EXTERNALLY);
      if (!global.isDeclaration()
          && global.linkage() != Linkage.APPENDING
          && comesOnDemand
          && isBetter) {
        take(global);
      } else if (!symbol.isDefined
          && symbol.linkage == Linkage.EXTERN_WEAK
          && global.linkage() != Linkage.EXTERN_WEAK) {
        // One strong reference is enough to need a definition.
        symbol.linkage = Linkage.EXTERNAL;
      }
    }

    /**
     * An alias is another name for the very bytes beside it, whatever becomes of their own name.
     */
    private void copyPrivately(GlobalValue loser) {
      if (!unit.copies.containsKey(loser)) {
        Symbol copy = new Symbol(unit, loser);
        copy.define(unit, loser);
        copy.linkage = Linkage.INTERNAL;
        copy.visibility = GlobalValue.Visibility.DEFAULT;
        symbols.add(copy);
        unit.copies.put(loser, copy);
        pending.add(loser);
      }
    }

    private void append(GlobalVariable list) {
      Symbol symbol = symbolFor(list);
      Constant contents = list.initializer();
      if (symbol.isDefined && symbol.linkage != Linkage.APPENDING || contents == null) {
        return;
      }
      if (symbol.isDefined
          && symbol.source instanceof GlobalVariable first
          && !(first.isConstant() == list.isConstant()
              && first.alignment() == list.alignment()
              && first.visibility() == list.visibility()
              && first.unnamedAddress() == list.unnamedAddress()
              && first.section().equals(list.section())
              && first.type().addressSpace() == list.type().addressSpace())) {
        clash("the appending variable " + list + " has different properties", symbol.unit);
      }
      if (!symbol.isDefined) {
        symbol.define(unit, list);
      }
      boolean hasKeys =
          list.name().equals("llvm.global_ctors") || list.name().equals("llvm.global_dtors");
      for (int i = 0; i < contents.type().elementCount(); i++) {
        Constant element = requireNonNull(contents.element(i));
        // A constructor goes with the variable that it sets up.
        if (hasKeys
            && element.type().elementCount() > 2
            && Pointers.stripCasts(requireNonNull(element.element(2))) instanceof GlobalValue key
            && !taken.contains(key)
            && !key.linkage().isLocal()) {
          Symbol known = namesake(key);
          if (key.isDeclaration()
              || (known != null && !known.isWanted())
              || !(key.linkage().isDiscardable() || unit.onlyNeeded)) {
            continue;
          }
        }
        symbol.elements.add(Map.entry(unit, element));
        unit.mentions.in(element).forEach(this::require);
      }
    }
  }
}
