package dev.bitloom.passes.internal.ipo;

import dev.bitloom.analysis.internal.global.UsedLists;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Keeps one of each set of equal local constants whose addresses do not matter. */
public final class ConstMerge implements ModulePass {
  @Override
  public boolean run(ModuleContext context) {
    IrModule module = context.module();
    Set<GlobalValue> pinned = UsedLists.members(module);
    Map<List<Object>, GlobalVariable> firsts = new HashMap<>();
    Map<GlobalVariable, GlobalVariable> merged = new LinkedHashMap<>();
    for (GlobalVariable variable : module.variables()) {
      Constant contents = variable.definitiveInitializer();
      if (contents != null
          && variable.isConstant()
          && variable.linkage().isLocal()
          && variable.unnamedAddress() == GlobalValue.UnnamedAddress.UNNAMED_ADDR
          && variable.section().isEmpty()
          && variable.comdat() == null
          && variable.partition().isEmpty()
          && variable.attachments().isEmpty()
          && variable.attributes().isEmpty()
          && variable.threadLocalMode() == GlobalValue.ThreadLocalMode.NONE
          && !pinned.contains(variable)
          && Arrays.stream(GlobalVariable.SanitizerMark.values()).noneMatch(variable::hasMark)) {
        GlobalVariable first =
            firsts.putIfAbsent(List.of(contents, variable.type(), variable.codeModel()), variable);
        if (first != null) {
          first.setAlignment(alignmentOf(first).max(alignmentOf(variable)));
          merged.put(variable, first);
        }
      }
    }
    if (!merged.isEmpty()) {
      module.replaceAllUses(merged);
      module.removeAll(merged.keySet());
    }
    return !merged.isEmpty();
  }

  private static Align alignmentOf(GlobalVariable variable) {
    return Objects.requireNonNullElse(
        variable.alignment(),
        variable.module().dataLayout().preferredAlignment(variable.valueType()));
  }
}
