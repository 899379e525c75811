package dev.bitloom.convert.internal.up;

import dev.bitloom.convert.internal.backend.IntrinsicNames;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.TargetFamilies;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        || TargetFamilies.include(name);
  }

  /**
   * Upgrades a module's intrinsics.
   *
   * @param fromText whether to add declarations in the order of LLVM's parser, not of its reader
   */
  static void run(IrModule module, boolean fromText, Consumer<String> notes) {
    IntrinsicUpgrade upgrade = new IntrinsicUpgrade(module);
    for (IrFunction function : module.functions()) {
      if (function.name().startsWith(Intrinsic.PREFIX) && function.isDeclaration()) {
        upgrade.plan(function);
      }
    }
    if (!upgrade.changes.isEmpty()) {
      upgrade.apply(fromText, notes);
    }
  }

  private void plan(IrFunction function) {
    IntrinsicChange change = IntrinsicChange.of(function);
    Intrinsic intrinsic = Intrinsic.declaredBy(function);
    if (change != null) {
      changes.put(function, change);
    } else if (intrinsic != Intrinsic.NONE
        && intrinsic.overloads(function.functionType()) != null) {
      function.setAttributes(intrinsic.attributes(function.functionType()));
    }
  }

  private void apply(boolean fromText, Consumer<String> notes) {
    List<Call> calls = findCalls();
    // The old declarations go first, since a successor may need the name of any of them.
    module.removeAll(changes.keySet());
    IntrinsicCalls rewriter = new IntrinsicCalls(module);
    for (IntrinsicChange change : changes.values()) {
      change.declare();
      for (int i = change.calls.size() - 1; fromText && i >= 0; i--) {
        rewriter.upgrade(change.calls.get(i), change);
      }
    }
    for (int i = 0; !fromText && i < calls.size(); i++) {
      rewriter.upgrade(
          calls.get(i), Objects.requireNonNull(changes.get(calls.get(i).calledFunction())));
    }
    rewriter.report(notes);
    replaceOtherUses();
  }

  private List<Call> findCalls() {
    List<Call> calls = new ArrayList<>();
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof Call call) {
        IntrinsicChange change = changes.get(call.calledFunction());
        if (change != null) {
          change.calls.add(call);
          calls.add(call);
        }
      }
    }
    return calls;
  }

  private void replaceOtherUses() {
    Remapper uses = new Remapper();
    for (IntrinsicChange change : changes.values()) {
      IrFunction successor = change.declare();
      Type type = change.old.type();
      if (successor == null) {
        uses.put(change.old, type.poison());
      } else {
        boolean sameSpace = successor.type().addressSpace() == type.addressSpace();
        Opcode cast = sameSpace ? Opcode.BITCAST : Opcode.ADDRSPACECAST;
        uses.put(change.old, Identities.simplify(ConstantExpr.cast(cast, successor, type)));
      }
    }
    uses.remap(module);
  }
}
