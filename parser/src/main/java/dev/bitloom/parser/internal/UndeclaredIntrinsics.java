package dev.bitloom.parser.internal;

import dev.bitloom.convert.internal.up.IntrinsicUpgrade;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares the intrinsics that are called without a declaration. */
final class UndeclaredIntrinsics {
  private record Use(String written, int offset, IrFunction declaration) {}

  private final Tokens in;
  private final IrModule module;
  private final Map<String, IrFunction> declared = new HashMap<>();
  private final List<Use> uses = new ArrayList<>();

  UndeclaredIntrinsics(Tokens in, IrModule module) {
    this.in = in;
    this.module = module;
  }

  /** The declaration that the current token means as a callee of this type. */
  IrFunction callee(FunctionType type) {
    String written = in.symbol.text;
    if (!IntrinsicUpgrade.isRecognized(written, in.release)) {
      Intrinsic later = Intrinsic.byName(written);
      if (later != Intrinsic.NONE) {
        in.requireToken(later.releases());
      }
      throw in.error(in.quoted() + " is not declared, and is no intrinsic");
    }
    in.require(Feature.UNDECLARED_INTRINSICS, in.start);
    Intrinsic intrinsic = Intrinsic.byName(written, in.release);
    Type[] overloads = intrinsic == Intrinsic.NONE ? null : intrinsic.overloads(type);
    String name = overloads == null ? written : intrinsic.mangledName(overloads);
    // An old form keeps its name until it is upgraded, and may be called with several types.
    IrFunction function = known(name);
    for (int copy = 1; function != null && function.functionType() != type; copy++) {
      name = written + "." + copy;
      function = known(name);
    }
    if (function == null) {
      function = new IrFunction(module, name, type, module.dataLayout().programAddressSpace());
      declared.put(name, function);
    }
    uses.add(new Use(written, in.start, function));
    in.next();
    return function;
  }

  private @Nullable IrFunction known(String name) {
    IrFunction function = module.function(name);
    return function != null ? function : declared.get(name);
  }

  /**
   * Adds the declarations in LLVM's order: by the name as written, and then the last call first.
   */
  void finish() {
    if (uses.isEmpty()) {
      return;
    }
    uses.sort(Comparator.comparing(Use::written).thenComparing(use -> -use.offset));
    for (Use use : uses) {
      if (!use.declaration.isAttached()) {
        module.add(use.declaration);
      }
    }
  }
}
