package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_15;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_21;
import static dev.bitloom.ir.Release.LLVM_22;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** Calls, invokes and callbrs: their callees, attributes and arguments. */
final class CallChecks {
  private static final AttributeKind[] RESTRICTING = {
    AttributeKind.IN_ALLOCA,
    AttributeKind.SWIFT_ERROR,
    AttributeKind.PREALLOCATED,
    AttributeKind.IMM_ARG
  };

  private final Report report;
  private final ConstantChecks constants;
  private final AttributeChecks attributes;
  private final IntrinsicChecks intrinsics;
  private final Flow flow;

  /** Lists that lately had none of {@link #RESTRICTING}. Most calls repeat an earlier one's. */
  private final @Nullable AttributeList[] unrestricted = new AttributeList[256];

  private boolean controlsConvergence;

  CallChecks(
      Report report,
      ConstantChecks constants,
      AttributeChecks attributes,
      IntrinsicChecks intrinsics,
      Flow flow) {
    this.report = report;
    this.constants = constants;
    this.attributes = attributes;
    this.intrinsics = intrinsics;
    this.flow = flow;
  }

  void check(Call call) {
    FunctionType type = call.functionType();
    Value callee = call.callee();
    boolean intrinsic = Intrinsic.isReserved(callee);
    constants.check(type);
    checkAttributes(
        call,
        intrinsic
            ? AttributeChecks.Target.INTRINSIC
            : callee instanceof InlineAsm
                ? AttributeChecks.Target.ASSEMBLY
                : AttributeChecks.Target.ORDINARY);
    report.require(
        Conventions.allowsCalls(call.callingConvention()),
        LLVM_21,
        "the calling convention does not allow calls");
    if (intrinsic) {
      intrinsics.check(call, (IrFunction) callee);
      controlsConvergence |= Intrinsic.of(call).isIn(ConvergenceChecks.FAMILY);
    } else {
      checkOrdinary(call);
    }
    if (callee instanceof InlineAsm asm) {
      AsmChecks.checkCall(report, call, asm);
    } else if (call.opcode() == Opcode.CALLBR) {
      checkIntrinsicBranch(call);
    }
    if (call.hasBundles()) {
      BundleChecks.check(report, call);
      controlsConvergence |= Shapes.bundle(call, ConvergenceChecks.BUNDLE) != null;
    }
    if (call.tailKind() == Call.TailKind.MUSTTAIL) {
      TailCallChecks.check(report, call);
    }
  }

  /** Checks what needs all of a function's calls. */
  void finish(IrFunction function) {
    intrinsics.finish();
    if (controlsConvergence && report.from(LLVM_17)) {
      new ConvergenceChecks(report, flow).check(function);
    }
    controlsConvergence = false;
  }

  private void checkOrdinary(Call call) {
    FunctionType type = call.functionType();
    if (call.calledFunction() == null) {
      FunctionChecks.checkOrdinarySignature(report, type);
    }
    for (int i = 0; i < type.partCount(); i++) {
      // A vector is aligned to its size, and no argument can be aligned beyond the maximum.
      report.require(
          !type.part(i).isVector() || type.part(i).primitiveBits() / Byte.SIZE <= Align.MAX.bytes(),
          LLVM_15,
          "a vector is too large to be passed or returned");
    }
  }

  private void checkIntrinsicBranch(Call call) {
    if (report.require(
        report.from(LLVM_22)
            && call.callee().name().equals("llvm.amdgcn.kill")
            && !call.hasBundles()
            && call.successorCount() == 2,
        "a callbr must call inline assembly, or from LLVM 22 llvm.amdgcn.kill with one indirect target")) {
      Instruction first = call.successor(1).terminator().block().first();
      report.require(
          first != null
              && (first.opcode() == Opcode.UNREACHABLE
                  || (first instanceof Call next
                      && next.callee().name().equals("llvm.amdgcn.unreachable"))),
          "the indirect target of llvm.amdgcn.kill must be unreachable");
    }
  }

  private void checkAttributes(Call call, AttributeChecks.Target target) {
    AttributeList own = call.attributes();
    AttributeList callee = call.calleeAttributes();
    if (!own.isEmpty()) {
      attributes.check(own, call.functionType(), target);
      report.require(
          own.parameterCount() <= call.argumentCount(),
          "there are attributes beyond the last argument");
      checkFunctionAttributes(call, own.function());
    }
    int count =
        Math.min(Math.max(own.parameterCount(), callee.parameterCount()), call.argumentCount());
    boolean restricted = restrictsArguments(own) || restrictsArguments(callee);
    for (int i = restricted ? 0 : call.functionType().parameterCount(); i < count; i++) {
      if (i >= call.functionType().parameterCount()) {
        attributes.checkVariadic(call, i);
      }
      checkArgument(call, i, own.parameter(i), callee.parameter(i));
    }
  }

  /** Whether {@link #checkArgument} has anything to check for a list. */
  private boolean restrictsArguments(AttributeList list) {
    int slot = list.hashCode() & (unrestricted.length - 1);
    if (unrestricted[slot] != list) {
      for (int i = 0; i < list.parameterCount(); i++) {
        for (AttributeKind kind : RESTRICTING) {
          if (list.parameter(i).has(kind)) {
            return true;
          }
        }
      }
      unrestricted[slot] = list;
    }
    return false;
  }

  private void checkFunctionAttributes(Call call, AttributeSet set) {
    report.require(
        !set.has(AttributeKind.SPECULATABLE)
            || (Shapes.underlying(call.callee(), false) instanceof IrFunction function
                && function.hasAttribute(AttributeKind.SPECULATABLE)),
        "a call can be speculatable only if its callee is");
    report.require(
        !set.has(AttributeKind.PREALLOCATED)
            || Intrinsic.of(call) == Intrinsic.CALL_PREALLOCATED_ARG,
        "only a call of llvm.call.preallocated.arg can be preallocated");
  }

  private void checkArgument(Call call, int index, AttributeSet own, AttributeSet callee) {
    Value argument = call.argument(index);
    if (own.has(AttributeKind.IN_ALLOCA) || callee.has(AttributeKind.IN_ALLOCA)) {
      Value memory = Shapes.underlying(argument, true);
      report.require(
          memory.opcode() != Opcode.ALLOCA || Shapes.isAlloca(memory, MemoryAccess.INALLOCA),
          "the alloca of an inalloca argument must be inalloca");
    }
    if (own.has(AttributeKind.SWIFT_ERROR) || callee.has(AttributeKind.SWIFT_ERROR)) {
      Value slot = Shapes.underlying(argument, true);
      report.require(
          slot instanceof Argument parameter
              ? parameter.attributes().has(AttributeKind.SWIFT_ERROR)
              : Shapes.isAlloca(slot, MemoryAccess.SWIFTERROR),
          "a swifterror argument must be a swifterror alloca or parameter");
    }
    if (own.has(AttributeKind.PREALLOCATED) || callee.has(AttributeKind.PREALLOCATED)) {
      report.require(
          (Shapes.bundle(call, "preallocated") != null)
              != (call.tailKind() == Call.TailKind.MUSTTAIL),
          "a preallocated argument needs either a preallocated bundle or musttail");
    }
    if (Intrinsic.of(call) == Intrinsic.NONE
        && (own.has(AttributeKind.IMM_ARG) || callee.has(AttributeKind.IMM_ARG))) {
      // A target's intrinsic may have an immarg that its declaration does not show.
      IntrinsicChecks.checkImmediate(report, call, index);
    }
  }
}
