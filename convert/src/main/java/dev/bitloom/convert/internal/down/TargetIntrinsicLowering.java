package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.Signatures;
import dev.bitloom.convert.internal.backend.TargetIntrinsic;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Gives each intrinsic of a target the name and types that the older release has for it, or refuses
 * it.
 */
final class TargetIntrinsicLowering {
  private final Lowering lowering;

  /** The declarations that have left the module, and what the source meant by each. */
  private final Map<Value, TargetIntrinsic> obsolete = new HashMap<>();

  private TargetIntrinsicLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    TargetIntrinsicLowering step = new TargetIntrinsicLowering(lowering);
    List<IrFunction> removed = new ArrayList<>();
    for (IrFunction function : lowering.module.functions()) {
      TargetIntrinsic intrinsic = TargetIntrinsic.named(function.name(), lowering.source);
      if (intrinsic != null && !step.suits(function, intrinsic)) {
        step.obsolete.put(function, intrinsic);
        removed.add(function);
      }
    }
    if (!removed.isEmpty()) {
      lowering.module.removeAll(removed);
      lowering.forEachInstruction(step::lower);
    }
  }

  private boolean suits(IrFunction function, TargetIntrinsic intrinsic) {
    String older = intrinsic.signatures().in(lowering.target);
    if (older == null) {
      return false;
    } else if (older.equals(TargetIntrinsic.OVERLOADED)) {
      return !needsPointees(function);
    }
    FunctionType type = Signatures.parse(older, lowering.context);
    return function.name().equals(intrinsic.name())
        && (type == null || type == function.functionType());
  }

  /**
   * An overloaded intrinsic's pointer that its name leaves out points to a type that no table
   * gives.
   */
  private boolean needsPointees(IrFunction function) {
    FunctionType type = function.functionType();
    return lowering.gainedTypedPointers
        && function.name().contains(".nxv")
        && !function.name().matches(".*\\.(nxv\\d+)?p\\d.*")
        && IntStream.range(0, type.parameterCount()).anyMatch(i -> type.parameter(i).isPointer());
  }

  private void lower(Instruction instruction) {
    TargetIntrinsic intrinsic =
        instruction instanceof Call call ? obsolete.get(call.callee()) : null;
    if (intrinsic == null) {
      return;
    }
    Call call = (Call) instruction;
    OlderCalls older = new OlderCalls(new Emitter(lowering, call));
    boolean exists = intrinsic.signatures().in(lowering.target) != null;
    Value result =
        call.opcode() != Opcode.CALL
            ? null
            : exists
                ? older.call(intrinsic.name(), call.type(), call.arguments())
                : FormerIntrinsics.rewrite(intrinsic.name(), call, older);
    if (result == null) {
      throw new UnsupportedIrException(
          exists
              ? intrinsic.name()
                  + " cannot have the type "
                  + call.functionType()
                  + " in "
                  + lowering.target
              : ReleaseRange.since(intrinsic.signatures().firstAfter(lowering.target).number())
                  .whyNot(intrinsic.name(), lowering.target));
    }
    lowering.count(Downgrade.TARGET_INTRINSIC, intrinsic.name());
    Emitter.replace(call, result);
  }
}
