package dev.bitloom.analysis.internal.global;

import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrModule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads {@code llvm.used} and {@code llvm.compiler.used}. */
public final class UsedLists {
  private UsedLists() {}

  /** The globals that must stay as they are, since something out of view names them. */
  public static Set<GlobalValue> members(IrModule module) {
    Set<GlobalValue> members = new HashSet<>();
    for (String name : List.of("llvm.used", "llvm.compiler.used")) {
      if (module.global(name) instanceof GlobalVariable list && list.initializer() != null) {
        members.addAll(new Mentions().in(list.initializer()));
      }
    }
    return members;
  }
}
