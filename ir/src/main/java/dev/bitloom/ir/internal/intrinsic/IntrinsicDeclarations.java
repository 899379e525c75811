package dev.bitloom.ir.internal.intrinsic;

import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Suggestions;
import java.util.Arrays;
import java.util.List;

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

  /** The declaration of a general or a target's intrinsic, by its name without type suffixes. */
  public static IrFunction declare(IrModule module, String baseName, Type... overloads) {
    Release release = module.release();
    Intrinsic general = Intrinsic.byName(baseName);
    if (general != Intrinsic.NONE && general.baseName().equals(baseName)) {
      requireOverloads(baseName, overloads, general.overloadCount(release));
      FunctionType type = general.type(module.context(), overloads);
      IrFunction function = declare(module, general, overloads);
      // This refuses an earlier declaration that has the name and another type.
      return module.declareFunction(function.name(), type);
    }
    TargetIntrinsic specific = TargetIntrinsic.named(baseName, release);
    if (specific == null || !specific.baseName().equals(baseName)) {
      List<String> known =
          Arrays.stream(Intrinsic.values())
              .filter(intrinsic -> intrinsic.existsIn(release))
              .map(Intrinsic::baseName)
              .toList();
      throw new InvalidIrException(
          release
              + " has no intrinsic with the base name '"
              + baseName
              + "'"
              + Suggestions.didYouMean(baseName, known));
    }
    FunctionType type = specific.type(module.context(), overloads);
    if (type == null) {
      throw new InvalidIrException(
          baseName + " has no form for the types " + Arrays.toString(overloads));
    }
    return module.declareFunction(Mangling.name(baseName, overloads), type);
  }

  private static void requireOverloads(String baseName, Type[] overloads, int count) {
    if (overloads.length != count) {
      throw new InvalidIrException(
          "the name of " + baseName + " spells out " + count + " types, not " + overloads.length);
    }
  }
}
