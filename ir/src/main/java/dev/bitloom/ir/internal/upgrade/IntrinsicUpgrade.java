package dev.bitloom.ir.internal.upgrade;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Gives each intrinsic's declaration the name, signature and attributes of the module's release. As
 * in LLVM, a declaration that is replaced moves to the end of the module.
 */
public final class IntrinsicUpgrade {
  private final IrModule module;
  private final Map<IrFunction, IntrinsicChange> changes = new LinkedHashMap<>();

  private IntrinsicUpgrade(IrModule module) {
    this.module = module;
  }

  /** Whether the name is that of an intrinsic of the release, of an older one, or of a target. */
  public static boolean isRecognized(String name, Release release) {
    return IntrinsicNames.successor(name, release) != Intrinsic.NONE
        || IntrinsicNames.isTargetSpecific(name);
  }

  static void run(IrModule module, Consumer<String> notes) {
    IntrinsicUpgrade upgrade = new IntrinsicUpgrade(module);
    for (IrFunction function : module.functions()) {
      if (function.name().startsWith(Intrinsic.PREFIX) && function.isDeclaration()) {
        upgrade.plan(function);
      }
    }
    if (!upgrade.changes.isEmpty()) {
      upgrade.apply(notes);
    }
  }

  private void plan(IrFunction function) {
    IntrinsicChange change = IntrinsicChange.of(function);
    Intrinsic intrinsic = function.intrinsic();
    if (change != null) {
      changes.put(function, change);
    } else if (intrinsic != Intrinsic.NONE
        && intrinsic.overloads(function.functionType()) != null) {
      function.setAttributes(intrinsic.attributes(function.functionType()));
    }
  }

  private void apply(Consumer<String> notes) {
    // The old declarations go first, since a successor may need the name of any of them.
    module.removeAll(changes.keySet());
    Remapper otherUses = new Remapper();
    changes.forEach(
        (old, change) -> {
          IrFunction successor = change.declare();
          if (successor != null) {
            otherUses.put(
                old,
                Identities.simplify(
                    ConstantExpr.cast(castTo(successor, old), successor, old.type())));
          } else {
            otherUses.put(old, old.type().poison());
          }
        });
    IntrinsicCalls calls = new IntrinsicCalls(module);
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof Call call && call.calledFunction() != null) {
        IntrinsicChange change = changes.get(call.calledFunction());
        if (change != null) {
          calls.upgrade(call, change);
        }
      }
    }
    otherUses.remap(module);
    calls.report(notes);
  }

  private static Opcode castTo(IrFunction from, IrFunction to) {
    boolean sameSpace = from.type().addressSpace() == to.type().addressSpace();
    return sameSpace ? Opcode.BITCAST : Opcode.ADDRSPACECAST;
  }
}
