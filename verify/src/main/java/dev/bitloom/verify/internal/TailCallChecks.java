package dev.bitloom.verify.internal;

import static dev.bitloom.ir.AttributeKind.ALIGN;
import static dev.bitloom.ir.AttributeKind.ALIGN_STACK;
import static dev.bitloom.ir.AttributeKind.BY_REF;
import static dev.bitloom.ir.AttributeKind.BY_VAL;
import static dev.bitloom.ir.AttributeKind.IN_ALLOCA;
import static dev.bitloom.ir.AttributeKind.IN_REG;
import static dev.bitloom.ir.AttributeKind.PREALLOCATED;
import static dev.bitloom.ir.AttributeKind.SRET;
import static dev.bitloom.ir.AttributeKind.SWIFT_ASYNC;
import static dev.bitloom.ir.AttributeKind.SWIFT_ERROR;
import static dev.bitloom.ir.AttributeKind.SWIFT_SELF;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** What a musttail call must share with its caller, and what may follow it. */
final class TailCallChecks {
  /** The attributes that change how an argument is passed. */
  private static final AttributeKind[] PASSING = {
    SRET,
    BY_VAL,
    IN_ALLOCA,
    IN_REG,
    ALIGN_STACK,
    SWIFT_SELF,
    SWIFT_ASYNC,
    SWIFT_ERROR,
    PREALLOCATED,
    BY_REF
  };

  private static final AttributeKind[] BANNED_WITH_TAIL_CONVENTION = {
    IN_ALLOCA, IN_REG, SWIFT_ERROR, PREALLOCATED, BY_REF
  };

  private TailCallChecks() {}

  static void check(Report report, Call call) {
    IrFunction caller = call.function();
    FunctionType outer = caller.functionType();
    FunctionType inner = call.functionType();
    int convention = call.callingConvention();
    report.require(!(call.callee() instanceof InlineAsm), "inline assembly cannot be musttail");
    report.require(
        outer.isVarArg() == inner.isVarArg(),
        "a musttail call and its caller must both be variadic, or neither");
    report.require(
        passAlike(outer.returnType(), inner.returnType()),
        "a musttail call must have its caller's result type");
    report.require(
        convention == caller.callingConvention(),
        "a musttail call must have its caller's calling convention");
    checkReturn(report, call);
    if ((convention == Conventions.TAIL || convention == Conventions.SWIFT_TAIL)
        && report.from(Release.LLVM_13)) {
      report.require(
          !outer.isVarArg(), "a musttail call in tailcc or swifttailcc cannot be variadic");
      checkBanned(report, caller.attributes());
      checkBanned(report, call.attributes());
      return;
    }
    boolean alike = outer.parameterCount() == inner.parameterCount();
    for (int i = 0; alike && i < outer.parameterCount(); i++) {
      alike = passAlike(outer.parameter(i), inner.parameter(i));
    }
    report.require(
        alike || Intrinsic.isReserved(call.callee()),
        "a musttail call must have its caller's parameter types");
    for (int i = 0; i < outer.parameterCount(); i++) {
      if (!passAlike(caller.attributes().parameter(i), call.attributes().parameter(i))) {
        report.fail("a musttail call must pass argument " + i + " as its caller receives it");
      }
    }
  }

  private static void checkReturn(Report report, Call call) {
    Instruction result = call;
    Instruction next = call.next();
    if (next != null && next.opcode() == Opcode.BITCAST && next.operand(0) == call) {
      result = next;
      next = next.next();
    }
    report.require(
        next != null
            && next.opcode() == Opcode.RET
            && (next.operandCount() == 0
                || next.operand(0) == result
                || next.operand(0) instanceof UndefConstant),
        "a musttail call must be followed by a ret of its result, with at most a bitcast between");
  }

  private static void checkBanned(Report report, AttributeList list) {
    for (int i = 0; i < list.parameterCount(); i++) {
      for (AttributeKind kind : BANNED_WITH_TAIL_CONVENTION) {
        if (list.parameter(i).has(kind)) {
          report.fail(
              "a musttail call in tailcc or swifttailcc, and its caller, cannot have "
                  + kind.text());
        }
      }
    }
  }

  private static boolean passAlike(Type a, Type b) {
    return a == b || (a.isPointer() && b.isPointer() && a.addressSpace() == b.addressSpace());
  }

  private static boolean passAlike(AttributeSet a, AttributeSet b) {
    for (AttributeKind kind : PASSING) {
      Type typeA = a.type(kind);
      Type typeB = b.type(kind);
      boolean typesDiffer =
          typeA != null
              && typeB != null
              && typeA != typeB
              && Feature.TYPED_INALLOCA.isIn(typeA.context().release());
      if (a.has(kind) != b.has(kind) || a.number(kind) != b.number(kind) || typesDiffer) {
        return false;
      }
    }
    return !(a.has(BY_VAL) || a.has(BY_REF)) || a.number(ALIGN) == b.number(ALIGN);
  }
}
