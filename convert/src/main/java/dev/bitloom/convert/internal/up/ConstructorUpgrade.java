package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Remapper;
import java.util.List;

/** The lists of constructors and destructors gained a third field, for associated data. */
final class ConstructorUpgrade {
  private ConstructorUpgrade() {}

  static void run(IrModule module) {
    if (Feature.TWO_FIELD_CONSTRUCTORS.isIn(module.release())) {
      return;
    }
    for (String name : List.of("llvm.global_ctors", "llvm.global_dtors")) {
      if (module.global(name) instanceof GlobalVariable list
          && list.valueType() instanceof ArrayType array
          && array.elementType() instanceof StructType entry
          && entry.fieldCount() == 2) {
        upgrade(list, entry);
      }
    }
  }

  private static void upgrade(GlobalVariable list, StructType oldEntry) {
    IrModule module = list.module();
    IrContext context = module.context();
    Constant noData = context.pointerTo(context.intType(8), 0).zero();
    Type entry =
        StructType.literal(context, false, oldEntry.field(0), oldEntry.field(1), noData.type());
    Type type = ArrayType.of(entry, list.valueType().elementCount());
    GlobalVariable successor =
        new GlobalVariable(module, list.name(), type, list.type().addressSpace());
    successor.copyPropertiesFrom(list);
    Constant old = list.initializer();
    if (old instanceof AggregateConstant) {
      Constant[] entries = new Constant[old.operandCount()];
      for (int i = 0; i < entries.length; i++) {
        Constant priority = old.constantOperand(i).element(0);
        Constant function = old.constantOperand(i).element(1);
        if (priority == null || function == null) {
          return;
        }
        entries[i] = Constants.aggregate(entry, priority, function, noData);
      }
      successor.setInitializer(Constants.aggregate(type, entries));
    } else if (old != null) {
      successor.setInitializer(type.zero());
    }
    module.removeAll(List.of(list));
    module.add(successor);
    Remapper uses = new Remapper();
    uses.put(list, Identities.simplify(ConstantExpr.cast(Opcode.BITCAST, successor, list.type())));
    uses.remap(module);
  }
}
