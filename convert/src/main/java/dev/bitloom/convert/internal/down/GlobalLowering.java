package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Feature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the properties of globals, and the module's flags. */
final class GlobalLowering {
  // How the linker merges a module flag.
  private static final int ERROR = 1;
  private static final int MAXIMUM = 7;
  private static final int MINIMUM = 8;

  private final Lowering lowering;

  private GlobalLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    GlobalLowering step = new GlobalLowering(lowering);
    lowering.forEachGlobal(step::lower);
    List<MdNode> flags = lowering.module.namedMetadata().get("llvm.module.flags");
    if (flags != null && lowering.lacks(Downgrade.MINIMUM_FLAG)) {
      flags.replaceAll(step::lowerFlag);
    }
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

  /** Gives a flag the behaviour that older front ends gave it, so that their modules link. */
  private MdNode lowerFlag(MdNode flag) {
    if (!(flag.constant(0) instanceof IntConstant behaviour) || behaviour.longValue() != MINIMUM) {
      return flag;
    }
    lowering.count(Downgrade.MINIMUM_FLAG);
    @Nullable Metadata[] operands = flag.operands();
    int older = "PIC Level".equals(flag.string(1)) ? MAXIMUM : ERROR;
    operands[0] = ValueMetadata.of(Constants.integer(behaviour.type(), older));
    return MdNode.tuple(lowering.context, operands);
  }
}
