package dev.bitloom.verify.internal;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;

/** The intrinsics that set aside the arguments of a call. */
final class PreallocationChecks {
  private PreallocationChecks() {}

  static void check(Report report, Call call, Intrinsic intrinsic) {
    if (intrinsic == Intrinsic.CALL_PREALLOCATED_SETUP) {
      checkSetup(report, call);
    } else if (intrinsic.isIn("call.preallocated.")) {
      report.require(
          Shapes.isCallOf(call.argument(0), Intrinsic.CALL_PREALLOCATED_SETUP),
          "the token must come from llvm.call.preallocated.setup");
      report.require(
          intrinsic != Intrinsic.CALL_PREALLOCATED_ARG
              || call.hasFunctionAttribute(AttributeKind.PREALLOCATED),
          "this call needs the attribute preallocated");
    }
  }

  private static void checkSetup(Report report, Call setup) {
    long count = Shapes.unsigned(setup, 0);
    report.require(
        setup.argument(0) instanceof IntConstant, "the number of arguments must be a constant");
    int calls = 0;
    for (Instruction user : setup.users()) {
      if (!(user instanceof Call call)) {
        report.fail("only calls can use the token of a setup");
      } else if (Intrinsic.of(call) == Intrinsic.CALL_PREALLOCATED_ARG) {
        report.require(
            call.argumentCount() == 2 && Shapes.unsigned(call, 1) < count,
            "each index must be a constant below the number of arguments");
      } else if (Intrinsic.of(call) != Intrinsic.CALL_PREALLOCATED_TEARDOWN) {
        int preallocated = 0;
        for (int i = 0; i < call.argumentCount(); i++) {
          preallocated += call.hasParameterAttribute(i, AttributeKind.PREALLOCATED) ? 1 : 0;
        }
        report.require(++calls == 1, "a setup can serve only one call");
        report.require(
            preallocated > 0 && preallocated == count,
            "the call must have as many preallocated arguments as its setup says");
        report.require(
            List.of(setup).equals(Shapes.bundle(call, "preallocated")),
            "the call must take the token in a preallocated bundle");
      }
    }
  }
}
