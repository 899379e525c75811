package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.TargetCalls;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.TargetIntrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
      if (intrinsic != null && !step.suits(function)) {
        step.obsolete.put(function, intrinsic);
        removed.add(function);
      }
    }
    if (!removed.isEmpty()) {
      lowering.module.removeAll(removed);
      lowering.forEachInstruction(step::lower);
    }
  }

  /** What was a suffix of types may once have been part of the base name. */
  private boolean suits(IrFunction function) {
    TargetIntrinsic older = TargetIntrinsic.named(function.name(), lowering.target);
    return older != null
        && function.name().equals(older.nameFor(function.functionType(), lowering.target));
  }

  private void lower(Instruction instruction) {
    TargetIntrinsic intrinsic =
        instruction instanceof Call call ? obsolete.get(call.callee()) : null;
    if (intrinsic == null) {
      return;
    }
    Call call = (Call) instruction;
    String name = intrinsic.baseName();
    TargetCalls older = new TargetCalls(lowering.module, call);
    boolean exists = intrinsic.existsIn(lowering.target);
    Value result =
        exists && call.opcode() == Opcode.CALL
            ? older.call(name, call.type(), call.arguments())
            : null;
    if (result == null && call.opcode() == Opcode.CALL) {
      result = FormerIntrinsics.rewrite(name, call, new Emitter(lowering, call), older);
    }
    if (result == null) {
      throw new UnsupportedIrException(
          exists
              ? name + " cannot have the type " + call.functionType() + " in " + lowering.target
              : firstAfterTarget(intrinsic).whyNot(name, lowering.target));
    }
    lowering.count(Downgrade.TARGET_INTRINSIC, name);
    Emitter.replace(call, result);
  }

  /** Some went away for a few releases. */
  private ReleaseRange firstAfterTarget(TargetIntrinsic intrinsic) {
    int number = lowering.target.number();
    while (!intrinsic.existsIn(Release.of(number))) {
      number++;
    }
    return ReleaseRange.since(number);
  }
}
