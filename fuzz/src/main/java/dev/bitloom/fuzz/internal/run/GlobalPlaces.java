package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the globals of two modules addresses, the same one to those that have the same name. */
final class GlobalPlaces {
  /** The size taken for a global that does not state one. */
  private static final int UNSTATED_SIZE = 256;

  private static final int GAP = 256;
  private static final Align LARGE_OBJECT = Align.of(16);

  /** Where a global is, and whether both modules have it and can tell what it holds. */
  record Place(String name, long address, long size, Align alignment, boolean inBoth) {}

  /**
   * The last module's local variables that it never reads, so that it may have dropped their
   * stores.
   */
  private final Set<GlobalValue> unread = new HashSet<>();

  private final Map<GlobalValue, Place> places = new HashMap<>();
  private long end = World.FIRST_GLOBAL;

  /** Places the globals of some modules, each given as {@link #byName} does. */
  GlobalPlaces(List<Map<String, GlobalValue>> modules) {
    Map<String, List<GlobalValue>> namesakes = new LinkedHashMap<>();
    Map<String, String> standIns = mergedConstants(modules.get(0), modules.get(modules.size() - 1));
    for (Map<String, GlobalValue> module : modules) {
      for (Map.Entry<String, GlobalValue> entry : module.entrySet()) {
        namesakes
            .computeIfAbsent(
                standIns.getOrDefault(entry.getKey(), entry.getKey()), name -> new ArrayList<>())
            .add(entry.getValue());
      }
    }
    findUnread(modules.get(modules.size() - 1).values());
    namesakes.forEach(this::place);
  }

  private void findUnread(Collection<GlobalValue> globals) {
    References references = null;
    for (GlobalValue global : globals) {
      if (global instanceof GlobalVariable variable
          && !variable.isConstant()
          && variable.linkage().isLocal()) {
        references = references != null ? references : References.asPassesSee(global.module());
        if (!references.isHeldByData(global)
            && references.sitesOf(global).stream()
                .allMatch(site -> onlyWrites(site.user(), site.index()))) {
          unread.add(global);
        }
      }
    }
  }

  private static boolean onlyWrites(Instruction user, int operand) {
    if (user.opcode() != Opcode.GETELEMENTPTR && user.opcode() != Opcode.BITCAST) {
      return user.opcode() == Opcode.STORE && operand == 1;
    }
    for (Use use = user.firstUse(); use != null; use = use.next()) {
      if (use.user().opcode() != Opcode.STORE || use.index() != 1) {
        return false;
      }
    }
    return true;
  }

  /** Places each global of one module when it is first asked for. */
  GlobalPlaces() {}

  /** A module's globals by their names in text. */
  static Map<String, GlobalValue> byName(IrModule module) {
    IrPrinter printer = IrPrinter.isolated(module);
    Map<String, GlobalValue> globals = new LinkedHashMap<>();
    for (GlobalValue global : module.globals()) {
      globals.put(printer.name(global), global);
    }
    return globals;
  }

  /** The same, but a module that has only lost some names gets those of its original. */
  static Map<String, GlobalValue> byName(IrModule module, Map<String, GlobalValue> originals) {
    List<GlobalValue> globals = module.globals();
    if (globals.size() != originals.size()) {
      return byName(module);
    }
    Map<String, GlobalValue> renamed = new LinkedHashMap<>();
    for (Map.Entry<String, GlobalValue> original : originals.entrySet()) {
      GlobalValue global = globals.get(renamed.size());
      if (!global.name().isEmpty() && !global.name().equals(original.getValue().name())) {
        return byName(module);
      }
      renamed.put(original.getKey(), global);
    }
    return renamed;
  }

  /** For each constant whose address means nothing and that is gone, an equal one that is left. */
  private static Map<String, String> mergedConstants(
      Map<String, GlobalValue> before, Map<String, GlobalValue> after) {
    Map<Constant, String> left = new HashMap<>();
    Map<String, Constant> gone = new HashMap<>();
    before.forEach(
        (name, global) -> {
          Constant contents =
              global instanceof GlobalVariable variable && variable.isConstant()
                  ? variable.definitiveInitializer()
                  : null;
          if (contents != null && after.containsKey(name)) {
            left.putIfAbsent(contents, name);
          } else if (contents != null
              && global.unnamedAddress() != GlobalValue.UnnamedAddress.NONE) {
            gone.put(name, contents);
          }
        });
    Map<String, String> standIns = new HashMap<>();
    gone.forEach((name, contents) -> standIns.put(name, left.getOrDefault(contents, name)));
    return standIns;
  }

  private void place(String name, List<GlobalValue> globals) {
    Align alignment = Align.ONE;
    long room = 0;
    for (GlobalValue global : globals) {
      alignment = alignment.max(alignment(global));
      room = Math.max(room, size(global));
    }
    long address = World.barelyAligned(end, alignment);
    end = address + room + GAP;
    for (GlobalValue global : globals) {
      places.put(
          global,
          new Place(
              name,
              address,
              size(global),
              alignment,
              globals.size() > 1 && Collections.disjoint(globals, unread) && !isRecoded(globals)));
    }
  }

  /** A local variable with few values may have become a flag. */
  private static boolean isRecoded(List<GlobalValue> namesakes) {
    GlobalValue last = namesakes.get(namesakes.size() - 1);
    return last.linkage().isLocal()
        && last.valueType().isInteger(1)
        && !namesakes.get(0).valueType().isInteger(1);
  }

  private static boolean isSized(GlobalValue global) {
    return global instanceof GlobalVariable && global.valueType().isSized();
  }

  private static long size(GlobalValue global) {
    long size = isSized(global) ? global.module().dataLayout().allocSize(global.valueType()) : 0;
    return size == 0 && global.isDeclaration()
        ? UNSTATED_SIZE
        : Math.min(size & Long.MAX_VALUE, Integer.MAX_VALUE);
  }

  private static Align alignment(GlobalValue global) {
    Align stated = global instanceof GlobalObject object ? object.alignment() : null;
    if (!isSized(global)) {
      return stated == null ? LARGE_OBJECT : stated.max(LARGE_OBJECT);
    }
    if (stated != null) {
      return stated;
    }
    Align preferred = global.module().dataLayout().preferredAlignment(global.valueType());
    return size(global) > LARGE_OBJECT.bytes() ? preferred.max(LARGE_OBJECT) : preferred;
  }

  Place of(GlobalValue global) {
    if (!places.containsKey(global)) {
      place("@" + global.name(), List.of(global));
    }
    return requireNonNull(places.get(global));
  }

  /** An address above all globals, with room for some that are not yet placed. */
  long end() {
    return Math.max(end, World.FIRST_LOCAL);
  }
}
