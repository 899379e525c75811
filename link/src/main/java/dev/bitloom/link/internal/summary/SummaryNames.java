package dev.bitloom.link.internal.summary;

import com.google.common.base.Strings;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrModule;

/** A summary knows globals by their names, and local ones by their file's name too. */
public final class SummaryNames {
  private SummaryNames() {}

  /** Gives a module with a summary the names that it lacks. */
  public static void complete(IrModule module, String fileName) {
    if (!module.hasSummary()) {
      return;
    }
    if (Strings.isNullOrEmpty(module.sourceFileName())) {
      module.setSourceFileName(fileName.isEmpty() ? "<unnamed>" : fileName);
    }
    int next = 0;
    for (GlobalValue global : module.globals()) {
      while (global.name().isEmpty()) {
        String name =
            "anon."
                + Long.toHexString(Guids.of(String.valueOf(module.sourceFileName())))
                + "."
                + next++;
        if (module.global(name) == null) {
          global.setName(name);
        }
      }
    }
  }
}
