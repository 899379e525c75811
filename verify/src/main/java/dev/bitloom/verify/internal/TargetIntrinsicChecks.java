package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_13;
import static dev.bitloom.ir.Release.LLVM_15;
import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_18;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.TargetIntrinsic;
import java.util.Arrays;
import java.util.List;

/** The signatures of targets' intrinsics, and a few rules for their arguments. */
final class TargetIntrinsicChecks {
  private TargetIntrinsicChecks() {}

  /**
   * These had other types before the oldest release in the tables, and LLVM still upgrades them.
   */
  private static final List<String> ANCIENT =
      List.of("llvm.x86.sse41.", "llvm.x86.avx.dp.", "llvm.x86.avx2.mpsadbw", "llvm.x86.xop.");

  /** LLVM upgrades an earlier release's form as it loads it. */
  static void checkSignature(Report report, IrFunction callee) {
    Release release = report.release();
    TargetIntrinsic intrinsic = TargetIntrinsic.named(callee.name(), release);
    if (intrinsic == null) {
      return;
    }
    for (int number = release.number(); number >= Release.OLDEST.number(); number--) {
      if (intrinsic.nameFor(callee.functionType(), Release.of(number)) != null) {
        return;
      }
    }
    // A longer name may be an obsolete intrinsic's, which only begins as this one does.
    boolean isObsolete =
        ANCIENT.stream().anyMatch(callee.name()::startsWith)
            || Arrays.stream(Release.values())
                .map(other -> TargetIntrinsic.named(callee.name(), other))
                .anyMatch(
                    other ->
                        other != null
                            && other != intrinsic
                            && !other.releases().isTooNewFor(release));
    report.require(
        isObsolete,
        intrinsic.baseName()
            + " must have the form "
            + intrinsic.describe(release)
            + " in "
            + release);
  }

  static void check(Report report, Call call, String name) {
    for (int i = 0; i < call.argumentCount(); i++) {
      report.require(
          call.argument(i).type().kind() != TypeKind.X86_AMX
              || !(call.argument(i) instanceof Constant),
          LLVM_13,
          "an x86_amx argument cannot be a constant");
    }
    int target = name.indexOf('.', Intrinsic.PREFIX.length());
    int end = target < 0 ? -1 : name.indexOf('.', target + 1);
    switch (end < 0 ? name : name.substring(0, end)) {
      case "llvm.arm.ldrex", "llvm.arm.ldaex", "llvm.aarch64.ldxr", "llvm.aarch64.ldaxr" ->
          requireElementType(report, call, 0);
      case "llvm.arm.strex", "llvm.arm.stlex", "llvm.aarch64.stxr", "llvm.aarch64.stlxr" ->
          requireElementType(report, call, 1);
      case "llvm.aarch64.prefetch" ->
          report.require(
              call.argumentCount() == 5
                  && Shapes.unsigned(call, 1) < 2
                  && Shapes.unsigned(call, 2) < 4
                  && Shapes.unsigned(call, 3) < 2
                  && Shapes.unsigned(call, 4) < 2,
              LLVM_16,
              "the target of a prefetch must be from 0 to 3, and its other options 0 or 1");
      case "llvm.nvvm.setmaxnreg" ->
          report.require(
              call.argumentCount() == 1 && Shapes.unsigned(call, 0) % 8 == 0,
              LLVM_18,
              "the number of registers must be a multiple of 8");
      default -> {}
    }
  }

  private static void requireElementType(Report report, Call call, int index) {
    report.require(
        call.attributes().parameter(index).has(AttributeKind.ELEMENT_TYPE),
        LLVM_15,
        "the address needs elementtype");
  }
}
