package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_12;
import static dev.bitloom.ir.Release.LLVM_15;
import static dev.bitloom.ir.Release.LLVM_16;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The intrinsics for garbage collection: roots, barriers and statepoints. */
final class CollectorChecks {
  // The arguments of a statepoint. Those of the wrapped call follow, then two old counted lists.
  private static final int PATCH_BYTES = 1;
  private static final int TARGET = 2;
  private static final int ARGUMENT_COUNT = 3;
  private static final int FLAGS = 4;
  private static final int FIRST_ARGUMENT = 5;

  private CollectorChecks() {}

  static void check(Report report, Flow flow, Call call, Intrinsic intrinsic) {
    switch (intrinsic) {
      case GCROOT -> {
        requireCollector(report, call);
        checkRoot(report, call);
      }
      case GCREAD, GCWRITE -> requireCollector(report, call);
      case EXPERIMENTAL_GC_STATEPOINT -> {
        requireCollector(report, call);
        checkStatepoint(report, call);
      }
      case EXPERIMENTAL_GC_RESULT -> {
        requireCollector(report, call);
        checkResult(report, call);
      }
      case EXPERIMENTAL_GC_RELOCATE -> checkRelocation(report, flow, call);
      case EXPERIMENTAL_GC_GET_POINTER_BASE ->
          report.require(
              call.type() == call.argument(0).type(), "the result must have the argument's type");
      default -> {}
    }
  }

  private static void requireCollector(Report report, Call call) {
    report.require(
        !call.function().garbageCollector().isEmpty(),
        "this intrinsic needs a function with a garbage collector");
  }

  private static void checkRoot(Report report, Call call) {
    Value root = Shapes.underlying(call.argument(0), false);
    if (report.require(
        root.opcode() == Opcode.ALLOCA && call.argument(1) instanceof Constant,
        "llvm.gcroot needs an alloca and a constant")) {
      report.require(
          ((MemoryAccess) root).accessType().isPointer() || !Constants.isZero(call.argument(1)),
          "a root that is no pointer needs metadata that is not null");
    }
  }

  private static boolean isStatepoint(Value value) {
    return Shapes.isCallOf(value, Intrinsic.EXPERIMENTAL_GC_STATEPOINT)
        && ((Call) value).argumentCount() >= FIRST_ARGUMENT;
  }

  private static @Nullable FunctionType wrappedType(Call statepoint) {
    Type type = statepoint.attributes().parameter(TARGET).type(AttributeKind.ELEMENT_TYPE);
    if (type == null && statepoint.argument(TARGET).type() instanceof PointerType pointer) {
      type = pointer.pointee();
    }
    return type instanceof FunctionType function ? function : null;
  }

  private static void checkStatepoint(Report report, Call call) {
    MemoryEffects effects = MemoryEffects.of(call.attributes().function());
    report.require(
        effects.mayWrite() && !effects.onlyArgumentMemory(),
        "a statepoint must be free to write any memory");
    report.require(
        Shapes.signed(call, PATCH_BYTES) >= 0, "the number of bytes to patch cannot be negative");
    report.require(Shapes.unsigned(call, FLAGS) < 4, "a statepoint has only the flags 1 and 2");
    report.require(
        call.attributes().parameter(TARGET).has(AttributeKind.ELEMENT_TYPE),
        LLVM_15,
        "the target of a statepoint needs elementtype");
    FunctionType wrapped = wrappedType(call);
    if (wrapped == null) {
      report.fail("the target of a statepoint must have a function type");
    } else {
      checkWrappedCall(report, call, wrapped);
    }
    for (Instruction user : call.users()) {
      report.require(
          (Shapes.isCallOf(user, Intrinsic.EXPERIMENTAL_GC_RESULT)
                  || Shapes.isCallOf(user, Intrinsic.EXPERIMENTAL_GC_RELOCATE))
              && user.operand(0) == call,
          "only gc.result and gc.relocate can use the token of a statepoint");
    }
  }

  private static void checkWrappedCall(Report report, Call call, FunctionType wrapped) {
    long count = Shapes.signed(call, ARGUMENT_COUNT);
    boolean fits =
        wrapped.isVarArg()
            ? count >= wrapped.parameterCount() && wrapped.returnType().isVoid()
            : count == wrapped.parameterCount();
    if (!report.require(
        fits && FIRST_ARGUMENT + count + 2 <= call.argumentCount(),
        "the count of arguments does not suit the statepoint's target")) {
      return;
    }
    for (int i = 0; i < count; i++) {
      report.require(
          i < wrapped.parameterCount()
              ? call.argument(FIRST_ARGUMENT + i).type() == wrapped.parameter(i)
              : !call.attributes().parameter(FIRST_ARGUMENT + i).has(AttributeKind.SRET),
          "an argument does not suit the statepoint's target");
    }
    int end = FIRST_ARGUMENT + (int) count;
    report.require(
        Shapes.unsigned(call, end) == 0
            && Shapes.unsigned(call, end + 1) == 0
            && call.argumentCount() == end + 2,
        LLVM_12,
        "a statepoint must end in two zeros, and keep its other values in bundles");
  }

  private static void checkResult(Report report, Call call) {
    Value token = call.argument(0);
    if (!(token instanceof UndefConstant && report.from(LLVM_15))
        && report.require(isStatepoint(token), "the token must come from a statepoint")) {
      FunctionType wrapped = wrappedType((Call) token);
      report.require(
          wrapped == null || wrapped.returnType() == call.type(),
          "the result must have the type that the statepoint's target returns");
    }
  }

  private static void checkRelocation(Report report, Flow flow, Call call) {
    Value token = call.argument(0);
    if (token.opcode() == Opcode.LANDINGPAD
        && token instanceof Instruction pad
        && pad.isAttached()
        && pad.function() == call.function()) {
      BasicBlock invoking = flow.uniquePredecessor(pad.block());
      token = invoking == null ? token : invoking.terminator();
    }
    if (!report.require(call.type().isPointerOrPointerVector(), "a relocation must give pointers")
        || (token instanceof UndefConstant && report.from(LLVM_15))
        || !report.require(
            isStatepoint(token),
            "the token must come from a statepoint, or from a landingpad of one alone")) {
      return;
    }
    List<Value> live = Shapes.bundle((Call) token, "gc-live");
    live = live != null ? live : Arrays.asList(((Call) token).arguments());
    if (report.require(
        Shapes.unsigned(call, 1) < live.size() && Shapes.unsigned(call, 2) < live.size(),
        "the index is beyond the statepoint's live values")) {
      Type derived = live.get((int) Shapes.unsigned(call, 2)).type();
      report.require(
          derived.isPointerOrPointerVector()
              && derived.isVector() == call.type().isVector()
              && derived.addressSpace() == call.type().addressSpace(),
          "a relocation must keep the shape and address space of its pointer");
      if (report.from(LLVM_16)) {
        requireCollector(report, call);
        report.require(
            call.type().addressSpace() == 1
                || !Shapes.isOneOf(
                    call.function().garbageCollector(), "statepoint-example", "coreclr"),
            "this collector manages only pointers in address space 1");
      }
    }
  }
}
