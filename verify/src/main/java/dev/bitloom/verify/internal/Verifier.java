package dev.bitloom.verify.internal;

import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import java.util.List;

/**
 * Checks a module against the rules of its LLVM release, and reports every fault. The instruction
 * factories have seen to operand types; each class in this package sees to one other subject.
 *
 * <p>An instance serves one thread, and does not look twice at a type, constant or metadata node.
 * To check in parallel, load the bodies, call {@link #checkGlobals}, and give each thread a {@link
 * #fork} for its share of the {@link #checkBody} calls.
 */
public final class Verifier {
  private final Report report;
  private final Marks marks;
  private final ConstantChecks constants;
  private final MetadataWalk metadata;
  private final AttributeChecks attributes;
  private final BodyChecks bodies;

  public Verifier(IrModule module) {
    this(module, new Marks(module.context()));
  }

  private Verifier(IrModule module, Marks marks) {
    this.report = new Report(module);
    this.marks = marks;
    this.constants = new ConstantChecks(report, marks);
    this.metadata = new MetadataWalk(report, marks, constants);
    this.attributes = new AttributeChecks(report, constants);
    this.bodies = new BodyChecks(report, marks, constants, metadata, attributes);
  }

  /** Every fault of a module; see {@link Fault#isError}. */
  public static List<Fault> verify(IrModule module) {
    return checkAll(module).takeFaults(false);
  }

  /** The release that a module's newest construct needs, and the last that has its oldest. */
  public record Demands(Release atLeast, Release atMost) {}

  /** What a module asks of its release. Each bound is that release if nothing lies beyond it. */
  public static Demands demands(IrModule module) {
    Release atLeast = module.release();
    Release atMost = module.release();
    for (ReleaseRange misfit : checkAll(module).misfits) {
      atLeast = misfit.isTooNewFor(atLeast) ? misfit.first() : atLeast;
      atMost = misfit.isTooOldFor(atMost) ? misfit.last() : atMost;
    }
    return new Demands(atLeast, atMost);
  }

  private static Report checkAll(IrModule module) {
    Verifier verifier = new Verifier(module);
    verifier.visitGlobals();
    for (IrFunction function : module.functions()) {
      verifier.visitBody(function);
    }
    return verifier.report;
  }

  /**
   * Returns normally if the module has no errors.
   *
   * @throws InvalidIrException for the first one
   */
  public static void requireValid(IrModule module) {
    for (Fault fault : verify(module)) {
      if (fault.isError()) {
        throw fault.toException();
      }
    }
  }

  /** A verifier for another thread, which skips what this one has seen so far. */
  public Verifier fork() {
    return new Verifier(report.module, marks.copy());
  }

  /** The faults in all but the instructions. This loads every body. */
  public List<Fault> checkGlobals() {
    visitGlobals();
    return report.takeFaults(false);
  }

  /** The faults in one function's instructions. */
  public List<Fault> checkBody(IrFunction function) {
    visitBody(function);
    return report.takeFaults(true);
  }

  private void visitGlobals() {
    IrModule module = report.module;
    module.loadBodies();
    new ModuleChecks(report, metadata).check();
    GlobalChecks globals = new GlobalChecks(report, constants, metadata);
    FunctionChecks functions = new FunctionChecks(report, constants, attributes);
    for (GlobalValue global : module.globals()) {
      report.enter(global);
      globals.check(global);
      if (global instanceof IrFunction function) {
        functions.check(function);
      }
    }
    FrameEscapeChecks.check(report);
  }

  private void visitBody(IrFunction function) {
    if (!function.isDeclaration()) {
      report.enter(function);
      bodies.check(function);
    }
  }
}
