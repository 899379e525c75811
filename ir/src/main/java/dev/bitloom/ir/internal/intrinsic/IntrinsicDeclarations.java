package dev.bitloom.ir.internal.intrinsic;

import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Type;

/** Declares intrinsics as the module's release spells them. */
public final class IntrinsicDeclarations {
  private IntrinsicDeclarations() {}

  /** The module's declaration for these overload types, which is added if there is none. */
  public static IrFunction declare(IrModule module, Intrinsic intrinsic, Type... overloads) {
    IrFunction existing = module.function(intrinsic.mangledName(overloads));
    return existing != null ? existing : module.add(create(module, intrinsic, overloads));
  }

  /** A new declaration that is not yet part of the module. */
  public static IrFunction create(IrModule module, Intrinsic intrinsic, Type... overloads) {
    FunctionType type = intrinsic.type(module.context(), overloads);
    IrFunction function =
        new IrFunction(
            module,
            intrinsic.mangledName(overloads),
            type,
            module.dataLayout().programAddressSpace());
    function.setAttributes(intrinsic.attributes(type));
    return function;
  }
}
