package dev.bitloom.passes;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Internals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lengthens the lists of the functions that run at a program's start and at its exit. */
final class StartupLists {
  private static final int LAST_PRIORITY = 65535;

  private StartupLists() {}

  /** A variable cannot change its type, so a longer list takes the old one's place. */
  static void append(String name, IrFunction function, int priority) {
    IrModule module = function.module();
    Internals.ir().requireUnfrozen(module);
    check(name, function, priority);
    GlobalValue old = module.global(name);
    Type entryType = old == null ? usualEntryType(function) : old.valueType().part(0);
    List<Constant> entries = new ArrayList<>();
    if (old instanceof GlobalVariable variable && variable.initializer() != null) {
      for (long i = 0; i < old.valueType().elementCount(); i++) {
        entries.add(Objects.requireNonNull(variable.initializer().element(i)));
      }
    }
    entries.add(entry(entryType, function, priority));
    Constant contents =
        Constants.aggregate(
            ArrayType.of(entryType, entries.size()), entries.toArray(new Constant[0]));
    int space = old == null ? module.dataLayout().globalsAddressSpace() : old.type().addressSpace();
    GlobalVariable list = new GlobalVariable(module, name, contents.type(), space);
    if (old != null) {
      list.copyPropertiesFrom(old);
      module.removeAll(List.of(old));
    }
    list.setLinkage(Linkage.APPENDING);
    list.setInitializer(contents);
    module.add(list);
  }

  private static void check(String name, IrFunction function, int priority) {
    String refusal = "cannot add " + function + " to " + name + ": ";
    if (!function.isAttached()) {
      throw new IllegalArgumentException(refusal + "it is not in its module");
    }
    if (function.functionType() != FunctionType.of(function.context().voidType())) {
      throw new IllegalArgumentException(
          refusal + "its type is " + function.functionType() + ", not void ()");
    }
    if (priority < 0 || priority > LAST_PRIORITY) {
      throw new IllegalArgumentException(
          refusal + "the priority " + priority + " is not from 0 to " + LAST_PRIORITY);
    }
  }

  private static Type usualEntryType(IrFunction function) {
    IrContext types = function.context();
    return StructType.literal(
        types, false, types.intType(32), function.type(), types.pointerTo(types.intType(8)));
  }

  /** Old releases also have entries that lack the third field. */
  private static Constant entry(Type type, IrFunction function, int priority) {
    Constant number = Constants.integer(type.part(0), priority);
    Constant callee =
        function.type() == type.part(1)
            ? function
            : ConstantExpr.cast(Opcode.BITCAST, function, type.part(1));
    return type.partCount() == 2
        ? Constants.aggregate(type, number, callee)
        : Constants.aggregate(type, number, callee, type.part(2).zero());
  }
}
