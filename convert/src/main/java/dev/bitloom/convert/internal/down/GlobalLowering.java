package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.internal.Feature;
import org.jspecify.annotations.Nullable;

/** Lowers the properties of globals. */
final class GlobalLowering {

  private final Lowering lowering;

  private GlobalLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    GlobalLowering step = new GlobalLowering(lowering);
    lowering.forEachGlobal(step::lower);
  }

  private void lower(GlobalValue global) {
    if (!global.partition().isEmpty() && lowering.lacks(Downgrade.PARTITION)) {
      lowering.count(Downgrade.PARTITION);
      global.setPartition("");
    }
    if (global.linkage() == Linkage.EXTERN_WEAK
        && global.dllStorage() == GlobalValue.DllStorage.DLLIMPORT) {
      lowering.require(Feature.WEAK_DLL_IMPORT);
    }
    Align alignment = global instanceof GlobalObject object ? object.alignment() : null;
    if (alignment != null && !InstructionLowering.OLD_MAXIMUM_ALIGNMENT.isAtLeast(alignment)) {
      lowering.require(Feature.ALIGNMENT_OVER_2_POW_29);
    }
    if (global instanceof GlobalObject object && isUnsharedOnElf(object.comdat())) {
      lowering.count(Downgrade.UNSHARED_COMDAT);
      object.setComdat(null);
    }
    if (global instanceof GlobalVariable variable) {
      lowerVariable(variable);
    } else if (global instanceof IrFunction function) {
      InstructionLowering.requireConvention(lowering, function.callingConvention());
      if (function.type().addressSpace() != 0) {
        lowering.require(Feature.FUNCTION_ADDRESS_SPACE);
      }
    }
  }

  private void lowerVariable(GlobalVariable variable) {
    if (variable.codeModel() != GlobalVariable.CodeModel.DEFAULT
        && lowering.lacks(Downgrade.CODE_MODEL)) {
      lowering.count(Downgrade.CODE_MODEL);
      variable.setCodeModel(GlobalVariable.CodeModel.DEFAULT);
    }
    for (GlobalVariable.SanitizerMark mark : GlobalVariable.SanitizerMark.values()) {
      if (variable.hasMark(mark) && lowering.lacks(Downgrade.SANITIZER_MARK)) {
        lowering.count(Downgrade.SANITIZER_MARK, mark.keyword());
        variable.setMark(mark, false);
      }
    }
  }

  private boolean isUnsharedOnElf(@Nullable Comdat comdat) {
    return comdat != null
        && comdat.selection() == Comdat.Selection.NODEDUPLICATE
        && lowering.crosses(Downgrade.UNSHARED_COMDAT)
        && lowering.module.dataLayout().mangling() == 'e';
  }
}
