package dev.bitloom.verify.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds each {@code llvm.localrecover} against the {@code llvm.localescape} of another function.
 */
final class FrameEscapeChecks {
  private FrameEscapeChecks() {}

  static void check(Report report) {
    if (report.module.function(Intrinsic.LOCALRECOVER.baseName()) == null) {
      return;
    }
    Map<Value, Integer> escaped = new HashMap<>();
    List<Call> recoveries = new ArrayList<>();
    for (IrFunction function : report.module.functions()) {
      for (BasicBlock block : function) {
        for (Instruction instruction : block) {
          if (instruction instanceof Call call && Intrinsic.of(call) == Intrinsic.LOCALESCAPE) {
            escaped.put(function, call.argumentCount());
          } else if (instruction instanceof Call call
              && Intrinsic.of(call) == Intrinsic.LOCALRECOVER
              && call.argumentCount() == 3) {
            recoveries.add(call);
          }
        }
      }
    }
    for (Call call : recoveries) {
      report.enter(call.function());
      report.at(call);
      Value parent = Shapes.underlying(call.argument(0), false);
      if (report.require(
          parent instanceof IrFunction function && !function.isDeclaration(),
          "the first argument must be a function of this module")) {
        report.require(
            Shapes.unsigned(call, 2) < escaped.getOrDefault(parent, 0),
            "the index is beyond what that function gives to llvm.localescape");
      }
    }
  }
}
