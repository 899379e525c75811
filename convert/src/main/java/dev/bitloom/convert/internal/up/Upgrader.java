package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.debug.DebugIntrinsics;
import java.util.List;
import java.util.function.Consumer;

/**
 * Brings a module up to a release, as that release does when it loads an older file. Every method
 * changes the module in place, and loads its lazy bodies.
 */
public final class Upgrader {
  private Upgrader() {}

  /** Upgrades the old forms that the assembler of the module's release accepts in text. */
  public static void upgradeSpellings(IrModule module, Consumer<String> notes) {
    upgradeSpellings(module, true, notes);
  }

  private static void upgradeSpellings(IrModule module, boolean fromText, Consumer<String> notes) {
    IntrinsicUpgrade.run(module, fromText, notes);
    AttachmentUpgrade.run(module);
    if (Feature.DEBUG_RECORDS.isIn(module.release())) {
      DebugIntrinsics.toRecords(module);
    }
    ModuleFlagUpgrade.run(module);
    ObjectiveCUpgrade.trimSections(module);
  }

  /** Mends what every release's reader of bitcode mends in a module's metadata. */
  public static void mendOnLoading(IrModule module) {
    String options = "llvm.linker.options";
    if (module.moduleFlag("Linker Options") instanceof MdNode old
        && !module.namedMetadata().containsKey(options)) {
      List<MdNode> list = module.declareNamedMetadata(options);
      for (int i = 0; i < old.operandCount(); i++) {
        if (old.operand(i) instanceof MdNode option) {
          list.add(option);
        }
      }
    }
  }

  /**
   * Upgrades whatever is older than the module's release, but for its types. This is for a reader
   * that has labelled a module with a later release than its producer's.
   */
  public static void normalize(IrModule module, Consumer<String> notes) {
    PointeeUpgrade.run(module);
    CallBranchUpgrade.run(module);
    upgradeAllButTypes(module, notes);
  }

  /** Raises a module to a release no older than its own, with the pointers usual there. */
  public static IrModule raise(IrModule module, Release target, Consumer<String> notes) {
    return raise(module, target, false, notes);
  }

  /**
   * Raises a module to a release no older than its own, and returns it. Its globals may be
   * replaced.
   *
   * @param keepTypedPointers whether typed pointers stay where the target can still have them
   * @throws UnsupportedIrException if the target cannot express the module, which is then left in
   *     an unspecified state
   */
  public static IrModule raise(
      IrModule module, Release target, boolean keepTypedPointers, Consumer<String> notes) {
    Release origin = module.release();
    if (target.compareTo(origin) < 0) {
      throw new IllegalArgumentException("cannot raise " + origin + " to " + target);
    }
    module.loadBodies();
    Internals.ir().setRelease(module.context(), target);
    PointeeUpgrade.run(module);
    CallBranchUpgrade.run(module);
    boolean typed =
        keepTypedPointers
            ? Feature.TYPED_POINTERS.isIn(target)
            : !Feature.OPAQUE_POINTERS_BY_DEFAULT.isIn(target);
    TypeUpgrade.run(module, origin, !typed, notes);
    ConstantExpansion.run(module, origin, notes);
    AttributeUpgrade.splitTargetMemory(module, origin);
    DebugNodeUpgrade.run(module, origin);
    RetainedNodeUpgrade.run(module, origin, notes);
    upgradeAllButTypes(module, notes);
    if (target != origin) {
      LayoutUpgrade.requireReadable(module);
      TargetIntrinsics.run(module, origin, notes);
    }
    return module;
  }

  private static void upgradeAllButTypes(IrModule module, Consumer<String> notes) {
    LayoutUpgrade.run(module);
    AlignmentUpgrade.run(module);
    AttributeUpgrade.run(module, notes);
    ConstructorUpgrade.run(module);
    upgradeSpellings(module, false, notes);
    ObjectiveCUpgrade.upgradeRuntimeCalls(module);
    ObjectiveCUpgrade.dropEmptyAttachedCalls(module);
    BranchProtectionUpgrade.run(module);
  }
}
