package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;

/** Writes into attributes the types that only typed pointers held, before those can be lost. */
final class PointeeUpgrade {
  private static final List<AttributeKind> GAINED_A_TYPE =
      List.of(AttributeKind.BY_VAL, AttributeKind.SRET, AttributeKind.IN_ALLOCA);
  private static final int X86_INTERRUPT = 83;
  private static final ReleaseRange INTERRUPT_FRAME_BY_VALUE = ReleaseRange.since(12);
  private static final ReleaseRange ACCESS_INDEX_TYPES = AttributeKind.ELEMENT_TYPE.releases();
  private static final ReleaseRange EXCLUSIVE_ACCESS_TYPES = ReleaseRange.since(15);

  private PointeeUpgrade() {}

  static void run(IrModule module) {
    if (!module.context().hasTypedPointers()) {
      return;
    }
    for (IrFunction function : module.functions()) {
      FunctionType type = function.functionType();
      AttributeList list = function.attributes();
      for (int i = 0; i < type.parameterCount(); i++) {
        list = withOwnTypes(list, i, type.parameter(i));
      }
      if (function.callingConvention() == X86_INTERRUPT
          && INTERRUPT_FRAME_BY_VALUE.contains(module.release())
          && type.parameterCount() > 0) {
        list = withPointee(list, 0, type.parameter(0), AttributeKind.BY_VAL);
      }
      function.setAttributes(list);
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof Call call) {
        upgrade(call, module.release());
      }
    }
  }

  private static void upgrade(Call call, Release release) {
    for (int i = 0; i < Math.min(call.argumentCount(), call.attributes().parameterCount()); i++) {
      call.setAttributes(withOwnTypes(call.attributes(), i, call.argument(i).type()));
    }
    if (call.callee() instanceof InlineAsm asm && Feature.ASM_ELEMENT_TYPE.isIn(release)) {
      int argument = 0;
      for (String constraint : asm.constraints().split(",", -1)) {
        if (AsmConstraints.isIndirect(constraint)) {
          addElementType(call, argument);
        }
        argument += AsmConstraints.takesArgument(constraint) ? 1 : 0;
      }
    } else if (call.callee().name().startsWith(Intrinsic.PREFIX)) {
      addElementType(call, typedArgument(call.callee().name(), release));
    }
  }

  /** The argument of an intrinsic that needs {@code elementtype}, or -1. */
  private static int typedArgument(String name, Release release) {
    if (ACCESS_INDEX_TYPES.contains(release)
        && hasStem(name, "preserve.array.access.index", "preserve.struct.access.index")) {
      return 0;
    } else if (!EXCLUSIVE_ACCESS_TYPES.contains(release)) {
      return -1;
    } else if (hasStem(name, "aarch64.ldxr", "aarch64.ldaxr", "arm.ldrex", "arm.ldaex")) {
      return 0;
    } else if (hasStem(name, "aarch64.stxr", "aarch64.stlxr", "arm.strex", "arm.stlex")) {
      return 1;
    }
    return hasStem(name, "experimental.gc.statepoint") ? 2 : -1;
  }

  private static boolean hasStem(String name, String... stems) {
    int from = Intrinsic.PREFIX.length();
    for (String stem : stems) {
      if (name.startsWith(stem, from) && name.startsWith(".", from + stem.length())) {
        return true;
      }
    }
    return false;
  }

  private static void addElementType(Call call, int index) {
    if (index >= 0 && index < call.argumentCount()) {
      Type pointer = call.argument(index).type();
      call.setAttributes(
          withPointee(call.attributes(), index, pointer, AttributeKind.ELEMENT_TYPE));
    }
  }

  private static AttributeList withOwnTypes(AttributeList list, int index, Type pointer) {
    AttributeList result = list;
    for (AttributeKind kind : GAINED_A_TYPE) {
      if (list.parameter(index).has(kind)) {
        result = withPointee(result, index, pointer, kind);
      }
    }
    return result;
  }

  private static AttributeList withPointee(
      AttributeList list, int index, Type pointer, AttributeKind kind) {
    Type pointee = pointer instanceof PointerType typed ? typed.pointee() : null;
    boolean lacksType =
        list.parameter(index).type(kind) == null
            && kind.payloadReleases().contains(pointer.context().release());
    return pointee != null && lacksType
        ? list.withParameter(index, Attribute.of(kind, pointee))
        : list;
  }
}
