package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_12;
import static dev.bitloom.ir.Release.LLVM_13;
import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_18;
import static dev.bitloom.ir.Release.LLVM_19;
import static dev.bitloom.ir.Release.LLVM_21;
import static dev.bitloom.ir.Release.LLVM_22;

import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Calls of intrinsics: the signature by the table, then the rules of each one. */
final class IntrinsicChecks {
  /** What is known of a declaration that has been called before. */
  private record Declaration(boolean matches, long immediates) {}

  private final Report report;
  private final Set<IrFunction> checkedTargetIntrinsics = new HashSet<>();
  private final Flow flow;
  private final AttachmentChecks attachments;
  private final DebugUseChecks debugUses;
  private final Map<IrFunction, Declaration> declarations = new HashMap<>();
  private boolean escapesFrame;

  IntrinsicChecks(
      Report report, Flow flow, AttachmentChecks attachments, DebugUseChecks debugUses) {
    this.report = report;
    this.flow = flow;
    this.attachments = attachments;
    this.debugUses = debugUses;
  }

  void finish() {
    escapesFrame = false;
  }

  void check(Call call, IrFunction callee) {
    Intrinsic intrinsic = Intrinsic.declaredBy(callee);
    if (call.functionType() != callee.functionType()) {
      // LLVM rewrites the calls of some old target intrinsics before it looks at them.
      report.require(intrinsic == Intrinsic.NONE, "an intrinsic must be called with its own type");
      return;
    }
    report.require(
        call.opcode() != Opcode.INVOKE || mayBeInvoked(intrinsic, callee.name()),
        "this intrinsic cannot be invoked");
    if (intrinsic == Intrinsic.NONE) {
      if (checkedTargetIntrinsics.add(callee)) {
        TargetIntrinsicChecks.checkSignature(report, callee);
      }
      TargetIntrinsicChecks.check(report, call, callee.name());
      return;
    }
    Declaration declaration = declaration(callee, intrinsic);
    if (!declaration.matches) {
      report.fail(
          intrinsic.baseName()
              + " must have the form "
              + intrinsic.describe(report.release())
              + " in "
              + report.release());
      return;
    }
    int before = report.count();
    for (int i = 0; i < call.argumentCount(); i++) {
      if (i < Long.SIZE && (declaration.immediates >>> i & 1) != 0) {
        checkImmediate(report, call, i);
      } else {
        report.require(
            !call.attributes().parameter(i).has(AttributeKind.IMM_ARG),
            "an argument can be immarg only if its parameter is");
      }
    }
    if (report.count() == before) {
      checkRules(call, intrinsic);
    }
  }

  private Declaration declaration(IrFunction callee, Intrinsic intrinsic) {
    Declaration known = declarations.get(callee);
    if (known == null) {
      long immediates = 0;
      for (int i = Math.min(callee.argumentCount(), Long.SIZE) - 1; i >= 0; i--) {
        immediates |= intrinsic.isImmediate(i, report.release()) ? 1L << i : 0;
      }
      known = new Declaration(intrinsic.overloads(callee.functionType()) != null, immediates);
      declarations.put(callee, known);
    }
    return known;
  }

  static void checkImmediate(Report report, Call call, int index) {
    Value argument = call.argument(index);
    if (!(argument instanceof IntConstant || argument instanceof FloatConstant)) {
      report.fail("argument " + index + " must be a literal number");
    }
    Attribute range = call.calleeAttributes().parameter(index).find(AttributeKind.RANGE);
    if (range != null
        && argument instanceof IntConstant number
        && range.bounds().get(0).width() == number.value().width()) {
      ApInt lower = range.bounds().get(0);
      report.require(
          number.value().sub(lower).ult(range.bounds().get(1).sub(lower)),
          LLVM_22,
          "an immarg must lie in its parameter's range");
    }
  }

  private static boolean mayBeInvoked(Intrinsic intrinsic, String name) {
    return switch (intrinsic) {
      case DONOTHING, CORO_RESUME, CORO_DESTROY, EXPERIMENTAL_GC_STATEPOINT -> true;
      case NONE -> name.startsWith("llvm.wasm.throw") || name.startsWith("llvm.wasm.rethrow");
      default ->
          intrinsic.isIn("seh.")
              || intrinsic.isIn("coro.await.")
              || intrinsic.isIn("experimental.patchpoint");
    };
  }

  private void checkRules(Call call, Intrinsic intrinsic) {
    switch (intrinsic) {
      case DBG_VALUE, DBG_DECLARE, DBG_ADDR, DBG_ASSIGN, DBG_LABEL -> debugUses.checkCall(call);
      case LIFETIME_START, LIFETIME_END -> {
        Value memory = call.argument(call.argumentCount() - 1);
        report.require(
            memory.opcode() == Opcode.ALLOCA || Constants.isPoison(memory),
            LLVM_22,
            "a lifetime marker must be on an alloca or poison");
      }
      case MEMCPY, MEMMOVE, MEMSET, ASSUME -> {}
      case EXPERIMENTAL_NOALIAS_SCOPE_DECL -> checkScopeDeclaration(call);
      case LOCALESCAPE -> checkEscape(call);
      case CALLBR_LANDINGPAD -> checkBranchLanding(call);
      case EXPERIMENTAL_GUARD, EXPERIMENTAL_DEOPTIMIZE -> checkDeoptimization(call, intrinsic);
      default -> {
        checkMemory(call, intrinsic);
        checkFrame(call, intrinsic);
        NumericIntrinsicChecks.check(report, call, intrinsic);
        VectorIntrinsicChecks.check(report, call, intrinsic);
        CollectorChecks.check(report, flow, call, intrinsic);
        PreallocationChecks.check(report, call, intrinsic);
      }
    }
  }

  private void checkMemory(Call call, Intrinsic intrinsic) {
    switch (intrinsic) {
      case MEMCPY_ELEMENT_UNORDERED_ATOMIC,
          MEMMOVE_ELEMENT_UNORDERED_ATOMIC,
          MEMSET_ELEMENT_UNORDERED_ATOMIC ->
          checkElementWise(call);
      case EXPERIMENTAL_MEMSET_PATTERN ->
          report.require(call.argument(1).type().isSized(), "a pattern must have a sized type");
      case PREFETCH ->
          report.require(
              Shapes.unsigned(call, 1) < 2
                  && Shapes.unsigned(call, 2) < 4
                  && (Shapes.unsigned(call, 3) < 2 || !report.from(LLVM_16)),
              "a prefetch needs an access of 0 or 1, a locality from 0 to 3 and a cache of 0 or 1");
      case INVARIANT_START ->
          report.require(Shapes.signed(call, 0) >= -1, LLVM_12, "the size must be -1 or more");
      case PTRMASK -> {
        Type pointer = call.argument(0).type();
        report.require(
            pointer.isPointerOrPointerVector()
                && call.argument(1).type() == report.layout().indexType(pointer),
            LLVM_18,
            "llvm.ptrmask needs pointers, and a mask of their index type");
      }
      case THREADLOCAL_ADDRESS ->
          report.require(
              call.argument(0) instanceof GlobalValue global
                  && global.threadLocalMode() != GlobalValue.ThreadLocalMode.NONE,
              LLVM_19,
              "the argument must be a thread-local global");
      case THREAD_POINTER ->
          report.require(
              call.type().addressSpace() == report.layout().globalsAddressSpace(),
              LLVM_21,
              "the result must be in the address space of globals");
      case PRESERVE_ARRAY_ACCESS_INDEX, PRESERVE_STRUCT_ACCESS_INDEX ->
          report.require(
              call.attributes().parameter(0).has(AttributeKind.ELEMENT_TYPE),
              LLVM_13,
              "the first argument needs elementtype");
      case RELOC_NONE ->
          report.require(
              call.argument(0) instanceof MetadataValue name && name.metadata() instanceof MdString,
              "the argument must be a string");
      default -> {}
    }
  }

  private void checkElementWise(Call call) {
    long size = Shapes.unsigned(call, 3);
    report.require(Long.bitCount(size) == 1, "the element size must be a power of two");
    for (int i = 0; i < 2 && call.argument(i).type().isPointer(); i++) {
      report.require(
          call.attributes().parameter(i).number(AttributeKind.ALIGN) >= size,
          "each pointer must be aligned to the element size");
    }
  }

  private void checkFrame(Call call, Intrinsic intrinsic) {
    switch (intrinsic) {
      case VA_START ->
          report.require(
              call.function().functionType().isVarArg(),
              LLVM_19,
              "llvm.va_start needs a variadic function");
      case STACKPROTECTOR ->
          report.require(
              Shapes.underlying(call.argument(1), false).opcode() == Opcode.ALLOCA,
              "the second argument must be an alloca");
      case INIT_TRAMPOLINE ->
          report.require(
              Shapes.underlying(call.argument(1), false) instanceof IrFunction,
              "the second argument must be a function");
      case EH_EXCEPTIONCODE, EH_EXCEPTIONPOINTER ->
          report.require(
              call.argument(0).opcode() == Opcode.CATCHPAD, "the argument must be a catchpad");
      case GET_DYNAMIC_AREA_OFFSET ->
          report.require(
              call.type()
                  .isInteger(report.layout().pointerBits(report.layout().allocaAddressSpace())),
              LLVM_21,
              "the result must be as wide as a pointer to the stack");
      case EXPERIMENTAL_PATCHPOINT ->
          report.require(
              call.callingConvention() != Conventions.ANY_REG || !call.type().isAggregate(),
              "a patchpoint in anyregcc cannot return an aggregate");
      case CORO_ID -> {
        Value info = Shapes.underlying(call.argument(3), false);
        report.require(
            Constants.isZero(info)
                || (info instanceof GlobalVariable table
                    && table.isConstant()
                    && table.definitiveInitializer() instanceof AggregateConstant),
            "the last argument must be null, or a constant struct or array");
      }
      default -> {}
    }
  }

  private void checkScopeDeclaration(Call call) {
    if (call.argument(0) instanceof MetadataValue value
        && value.metadata() instanceof MdNode list
        && list.operandCount() == 1) {
      attachments.checkScopeList(list);
    } else {
      report.fail("the argument must be a list of one scope");
    }
  }

  private void checkEscape(Call call) {
    report.require(
        call.block().previous() == null && !escapesFrame,
        "llvm.localescape can be called once, in the entry block");
    escapesFrame = true;
    for (Value argument : call.arguments()) {
      report.require(
          Constants.isZero(argument)
              || (Shapes.underlying(argument, false) instanceof MemoryAccess alloca
                  && alloca.opcode() == Opcode.ALLOCA
                  && alloca.operand(0) instanceof IntConstant
                  && alloca.isAttached()
                  && alloca.block().previous() == null),
          "only static allocas can escape");
    }
  }

  private void checkBranchLanding(Call call) {
    boolean lands = false;
    if (call.argument(0) instanceof Call branch
        && branch.opcode() == Opcode.CALLBR
        && branch.isAttached()
        && flow.uniquePredecessor(call.block()) == branch.block()) {
      for (int i = 1; i < branch.successorCount(); i++) {
        lands |= branch.successor(i) == call.block();
      }
    }
    report.require(
        lands && call.previous() == null,
        "this must open a block that is reached only as an indirect target of its callbr");
  }

  private void checkDeoptimization(Call call, Intrinsic intrinsic) {
    report.require(Shapes.bundle(call, "deopt") != null, "this intrinsic needs a deopt bundle");
    if (intrinsic == Intrinsic.EXPERIMENTAL_DEOPTIMIZE) {
      Instruction next = call.next();
      report.require(
          call.type() == call.function().functionType().returnType()
              && next != null
              && next.opcode() == Opcode.RET
              && (next.operandCount() == 0 || next.operand(0) == call),
          "a deoptimization must be followed by a ret of its result");
    }
  }
}
