package dev.bitloom.analysis.internal.global;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hides a module's definitions from all other modules. */
public final class Internalizer {
  /** Back ends make code that names these. */
  private static final Set<String> RUNTIME =
      Set.of("__stack_chk_fail", "__stack_chk_guard", "__ssp_canary_word");

  private Internalizer() {}

  /**
   * Returns whether any became local. A comdat with one member that stays visible stays so as a
   * whole.
   */
  public static boolean run(IrModule module, java.util.function.Predicate<GlobalValue> isPublic) {
    Set<GlobalValue> used =
        module.global("llvm.used") instanceof GlobalVariable list && list.initializer() != null
            ? new HashSet<>(new Mentions().in(list.initializer()))
            : Set.of();
    java.util.function.Predicate<GlobalValue> stays =
        global ->
            !global.linkage().isLocal()
                && (global.isDeclaration()
                    || global.linkage() == Linkage.AVAILABLE_EXTERNALLY
                    || global.linkage() == Linkage.APPENDING
                    || global.dllStorage() == GlobalValue.DllStorage.DLLEXPORT
                    || (global instanceof GlobalVariable variable
                        && variable.isExternallyInitialized())
                    || global.name().startsWith("llvm.")
                    || RUNTIME.contains(global.name())
                    || used.contains(global)
                    || isPublic.test(global));
    Map<Comdat, List<GlobalValue>> groups = new HashMap<>();
    Set<Comdat> visible = new HashSet<>();
    for (GlobalValue global : module.globals()) {
      Comdat comdat = comdatOf(global);
      if (comdat != null) {
        groups.computeIfAbsent(comdat, unused -> new ArrayList<>()).add(global);
        if (stays.test(global)) {
          visible.add(comdat);
        }
      }
    }
    boolean changed = false;
    for (GlobalValue global : module.globals()) {
      Comdat comdat = comdatOf(global);
      if (stays.test(global) || visible.contains(comdat)) {
        continue;
      }
      if (comdat != null && global instanceof GlobalObject object) {
        // The group must no longer give way to another module's of the same name.
        if (groups.getOrDefault(comdat, List.of()).size() > 1
            && module.release().compareTo(Release.LLVM_13) >= 0
            && !module.targetTriple().startsWith("wasm")) {
          comdat.setSelection(Comdat.Selection.NODEDUPLICATE);
        } else {
          object.setComdat(null);
        }
      }
      if (!global.linkage().isLocal()) {
        global.setVisibility(GlobalValue.Visibility.DEFAULT);
        global.setLinkage(Linkage.INTERNAL);
        changed = true;
      }
    }
    return changed;
  }

  /** An alias goes with the object that it points into. */
  public static @Nullable Comdat comdatOf(GlobalValue global) {
    Value object = global;
    for (int i = 0; object instanceof GlobalAlias alias && i < Limits.CONSTANT_DEPTH; i++) {
      object = Pointers.stripSteps(alias.aliasee());
    }
    return object instanceof GlobalObject member ? member.comdat() : null;
  }
}
