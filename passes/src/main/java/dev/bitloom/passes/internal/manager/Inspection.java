package dev.bitloom.passes.internal.manager;

import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.DebugIntrinsics;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.verify.internal.Fault;
import dev.bitloom.verify.internal.Verifier;
import java.util.List;
import java.util.function.Supplier;

/** Verifies and prints a module between passes. */
public final class Inspection implements ModulePass {
  /** The {@code verify} pass. */
  public static final Inspection VERIFY = new Inspection();

  private Inspection() {}

  @Override
  public boolean run(ModuleContext context) {
    check(context.module(), "the passes before verify");
    return false;
  }

  static void after(Step step, IrModule module, Settings options) {
    if (options.printsAfter(step.name())) {
      options.log(
          "; *** IR after "
              + step.name()
              + " ***\n"
              + withDebugForm(module, () -> IrPrinter.text(module)).stripTrailing());
    }
    if (options.verifiesEach()) {
      check(module, step.name());
    }
  }

  /** The same for a step in a group, which works on one function at a time. */
  static void after(Step step, IrFunction function, Settings options) {
    IrModule module = function.module();
    if (options.printsAfter(step.name())) {
      options.log(
          "; *** IR after "
              + step.name()
              + " on "
              + function
              + " ***\n"
              + IrPrinter.of(module).definition(function).stripTrailing());
    }
    if (options.verifiesEach()) {
      requireNoError(
          withDebugForm(module, () -> new Verifier(module).checkBody(function)), step.name());
    }
  }

  /** The input was valid, so a fault is a pass's. */
  public static void check(IrModule module, String culprit) {
    requireNoError(withDebugForm(module, () -> Verifier.verify(module)), culprit);
  }

  private static void requireNoError(List<Fault> faults, String culprit) {
    for (Fault fault : faults) {
      if (fault.isError()) {
        throw new IllegalStateException(culprit + " left the module invalid: " + fault);
      }
    }
  }

  /** Looks at the module with its debug info in the form that its release has. */
  private static <T> T withDebugForm(IrModule module, Supplier<T> look) {
    if (Feature.DEBUG_RECORDS.isIn(module.release())) {
      return look.get();
    }
    DebugIntrinsics.toCalls(module);
    T seen = look.get();
    DebugIntrinsics.toRecords(module);
    return seen;
  }
}
