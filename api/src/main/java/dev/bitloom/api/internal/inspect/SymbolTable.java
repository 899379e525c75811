package dev.bitloom.api.internal.inspect;

import com.google.common.collect.Iterables;
import dev.bitloom.bitcode.internal.container.SymbolNames;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import java.util.ArrayList;
import java.util.List;

/**
 * The symbols that a module's object file would have, as {@code nm} classes them. No body is
 * decoded.
 */
public final class SymbolTable {
  /** One symbol, under the name that the linker sees. */
  public record Entry(String name, char letter) {
    public boolean isDefined() {
      return letter != 'U' && letter != 'w';
    }

    public boolean isLocal() {
      return letter == 't' || letter == 'd';
    }
  }

  private SymbolTable() {}

  public static List<Entry> of(IrModule module) {
    List<Entry> entries = new ArrayList<>();
    for (GlobalValue global :
        Iterables.<GlobalValue>concat(
            module.functions(), module.variables(), module.aliases(), module.ifuncs())) {
      if (global.linkage() != Linkage.PRIVATE
          && !global.name().isEmpty()
          && !global.name().startsWith("llvm.")
          && !(global instanceof GlobalVariable variable
              && variable.section().equals("llvm.metadata"))) {
        entries.add(new Entry(SymbolNames.mangled(global, module.dataLayout()), letterOf(global)));
      }
    }
    return entries;
  }

  private static char letterOf(GlobalValue global) {
    boolean isCode = global.valueType() instanceof FunctionType;
    return switch (global.linkage()) {
      case EXTERN_WEAK -> 'w';
      case AVAILABLE_EXTERNALLY -> 'U';
      case WEAK, WEAK_ODR, LINKONCE, LINKONCE_ODR -> 'W';
      case COMMON -> 'C';
      case INTERNAL, PRIVATE -> isCode ? 't' : 'd';
      case EXTERNAL, APPENDING -> global.isDeclaration() ? 'U' : isCode ? 'T' : 'D';
    };
  }
}
