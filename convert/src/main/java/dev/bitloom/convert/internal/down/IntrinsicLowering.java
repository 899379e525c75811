package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.BackEnd;
import dev.bitloom.convert.internal.backend.IntrinsicNames;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives each intrinsic the target's name and signature, or replaces its calls. */
final class IntrinsicLowering {
  private final Lowering lowering;

  /** The declarations that the target has no form of, and what the source meant by each. */
  private final Map<Value, Intrinsic> obsolete = new HashMap<>();

  private IntrinsicLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    IntrinsicLowering step = new IntrinsicLowering(lowering);
    step.redeclare();
    lowering.forEachInstruction(step::lowerUses);
  }

  static UnsupportedIrException refusal(Lowering lowering, Intrinsic intrinsic, FunctionType type) {
    String name = intrinsic.baseName();
    return new UnsupportedIrException(
        intrinsic.existsIn(lowering.target)
            ? name + " cannot have the type " + type + " in " + lowering.target
            : intrinsic.releases().whyNot(name, lowering.target));
  }

  /** Some intrinsics came to the IR releases before most back ends could compile them. */
  static boolean isSelectable(Lowering lowering, Intrinsic intrinsic) {
    BackEnd backEnd = lowering.backEnd;
    return switch (intrinsic) {
      case MINIMUM, MAXIMUM ->
          backEnd == null
              || backEnd == BackEnd.AARCH64
              || backEnd == BackEnd.WASM
              || !lowering.crosses(ReleaseRange.since(backEnd == BackEnd.X86 ? 17 : 19));
      case CANONICALIZE -> backEnd != BackEnd.X86 || !lowering.crosses(ReleaseRange.since(20));
      case EXP10 -> !LibraryCalls.isApple(lowering) || !lowering.crosses(ReleaseRange.since(19));
      default -> true;
    };
  }

  private void redeclare() {
    List<IrFunction> removed = new ArrayList<>();
    Map<IrFunction, String> renamed = new LinkedHashMap<>();
    for (IrFunction function : lowering.module.functions()) {
      Intrinsic intrinsic = Intrinsic.byName(function.name(), lowering.source);
      if (intrinsic == Intrinsic.NONE) {

        continue;
      }
      Intrinsic older = IntrinsicNames.predecessor(intrinsic, lowering.target);
      Type[] overloads =
          isSelectable(lowering, older) ? older.overloads(function.functionType()) : null;
      if (overloads == null) {
        obsolete.put(function, intrinsic);
        removed.add(function);
        continue;
      }
      function.setAttributes(older.attributes(function.functionType()));
      if (!older.acceptsName(function.name(), overloads)) {
        renamed.put(function, older.mangledName(overloads));
      }
    }
    lowering.module.removeAll(removed);
    renamed.forEach(IrFunction::setName);
  }

  private void lowerUses(Instruction instruction) {
    if (instruction instanceof Call call && call.opcode() == Opcode.CALL) {
      Intrinsic intrinsic = obsolete.get(call.callee());
      if (intrinsic != null || lacksImmediate(call)) {
        lowerCall(call, intrinsic == null ? Intrinsic.of(call) : intrinsic);
        return;
      }
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof IrFunction function && !function.isAttached()) {
        Intrinsic intrinsic = Objects.requireNonNull(obsolete.get(function));
        throw refusal(lowering, intrinsic, function.functionType());
      }
    }
  }

  /** Whether the target wants a constant where the call has none. */
  private boolean lacksImmediate(Call call) {
    Intrinsic intrinsic = Intrinsic.of(call);
    for (int i = 0; intrinsic != Intrinsic.NONE && i < call.argumentCount(); i++) {
      if (!(call.argument(i) instanceof Constant) && intrinsic.isImmediate(i, lowering.target)) {
        if (intrinsic == Intrinsic.MEMCPY_INLINE || intrinsic == Intrinsic.MEMSET_INLINE) {
          return true;
        }
        throw new UnsupportedIrException(
            "argument "
                + (i + 1)
                + " of "
                + intrinsic.baseName()
                + " must be constant in "
                + lowering.target);
      }
    }
    return false;
  }

  private void lowerCall(Call call, Intrinsic intrinsic) {
    Emitter code = new Emitter(lowering, call);
    Value[] arguments = call.arguments();
    Downgrade downgrade = downgradeOf(intrinsic);
    lowering.count(downgrade, intrinsic.baseName());
    Value replacement =
        switch (intrinsic) {
          case EXPERIMENTAL_NOALIAS_SCOPE_DECL, FAKE_USE, PSEUDOPROBE -> null;
          case THREADLOCAL_ADDRESS -> arguments[0];
          case IS_CONSTANT -> Constants.bool(call.type(), isPlainNumber(arguments[0]));
          case ALLOW_RUNTIME_CHECK,
              ALLOW_UBSAN_CHECK,
              EXPERIMENTAL_WIDENABLE_CONDITION,
              PUBLIC_TYPE_TEST ->
              Constants.bool(call.type(), true);
          case EXPECT_WITH_PROBABILITY -> recall(code, call, Intrinsic.EXPECT, 2);
          case UBSANTRAP -> recall(code, call, Intrinsic.TRAP, 0);
          case MEMCPY_INLINE -> recall(code, call, Intrinsic.MEMCPY, 4);
          case MEMSET_INLINE -> recall(code, call, Intrinsic.MEMSET, 4);
          case OBJECTSIZE -> recall(code, call, intrinsic, 3);
          case VAR_ANNOTATION, PTR_ANNOTATION -> recall(code, call, intrinsic, 4);
          case LIFETIME_START, LIFETIME_END ->
              withArgument(code, call, intrinsic, 0, sizeOf(arguments[0]));
          case MASKED_LOAD, MASKED_GATHER ->
              withArgument(code, call, intrinsic, 1, alignmentOf(call, 0));
          case MASKED_STORE, MASKED_SCATTER ->
              withArgument(code, call, intrinsic, 2, alignmentOf(call, 1));
          default -> code.intrinsic(intrinsic, call.type(), call.flags(), arguments);
        };
    Emitter.replace(call, replacement);
  }

  private static Downgrade downgradeOf(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case EXPERIMENTAL_NOALIAS_SCOPE_DECL,
          FAKE_USE,
          PSEUDOPROBE,
          PUBLIC_TYPE_TEST,
          IS_CONSTANT,
          ALLOW_RUNTIME_CHECK,
          ALLOW_UBSAN_CHECK,
          EXPERIMENTAL_WIDENABLE_CONDITION,
          EXPECT_WITH_PROBABILITY,
          UBSANTRAP,
          VAR_ANNOTATION,
          PTR_ANNOTATION ->
          Downgrade.HINT_INTRINSIC;
      case MEMCPY_INLINE, MEMSET_INLINE -> Downgrade.INLINE_INTRINSIC;
      case CANONICALIZE -> Downgrade.UNSELECTABLE;
      default -> Downgrade.INTRINSIC;
    };
  }

  private static boolean isPlainNumber(Value value) {
    return value instanceof IntConstant || value instanceof FloatConstant;
  }

  /** A call of an intrinsic on the first of a call's arguments, with their attributes. */
  private static Value recall(Emitter code, Call call, Intrinsic intrinsic, int count) {
    Value[] arguments = Arrays.copyOf(call.arguments(), Math.min(count, call.argumentCount()));
    Call older = (Call) code.intrinsic(intrinsic, call.type(), call.flags(), arguments);
    for (int i = 0; i < arguments.length; i++) {
      older.setAttributes(older.attributes().withParameter(i, call.attributes().parameter(i)));
    }
    older.setAttachments(call.attachments());
    return older;
  }

  /** A call with an argument that later releases leave out. */
  private static Value withArgument(
      Emitter code, Call call, Intrinsic intrinsic, int index, Value argument) {
    List<Value> arguments = new ArrayList<>(Arrays.asList(call.arguments()));
    arguments.add(index, argument);
    Call older =
        (Call)
            code.intrinsic(intrinsic, call.type(), call.flags(), arguments.toArray(new Value[0]));
    older.setAttachments(call.attachments());
    return older;
  }

  /** The size of an alloca, or -1, which stands for the whole of any object. */
  private Value sizeOf(Value object) {
    long size = -1;
    if (object instanceof MemoryAccess alloca
        && alloca.opcode() == Opcode.ALLOCA
        && alloca.operand(0) instanceof IntConstant count
        && count.value().isOne()
        && !alloca.accessType().isScalable()) {
      size = lowering.module.dataLayout().allocSize(alloca.accessType());
    }
    return IntConstant.of(lowering.context.intType(Long.SIZE), size);
  }

  private Value alignmentOf(Call call, int pointer) {
    long bytes = call.attributes().parameter(pointer).number(AttributeKind.ALIGN);
    long stated = Math.max(1, Math.min(bytes, InstructionLowering.OLD_MAXIMUM_ALIGNMENT.bytes()));
    return IntConstant.of(lowering.context.intType(Integer.SIZE), stated);
  }
}
