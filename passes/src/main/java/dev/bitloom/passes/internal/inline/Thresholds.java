package dev.bitloom.passes.internal.inline;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.manager.Parameters;

/**
 * How much {@link InlineCost} a call may have.
 *
 * @param usual for an ordinary call
 * @param hinted for a callee that is marked {@code inlinehint}
 */
record Thresholds(int usual, int hinted) {
  static final int FOR_SPEED = 225;
  private static final int HINTED = 325;
  private static final int FOR_SIZE = 50;
  private static final int FOR_LEAST_SIZE = 5;
  private static final int COLD = 45;

  /** The only copy adds nothing, but very large functions compile slowly. */
  static final int ONLY_CALL_BONUS = 15_000;

  static Thresholds of(Parameters parameters) {
    int usual = parameters.number("threshold", FOR_SPEED);
    return new Thresholds(usual, parameters.number("hint-threshold", usual * HINTED / FOR_SPEED));
  }

  int forCall(Call call) {
    IrFunction caller = call.function();
    if (caller.hasAttribute(AttributeKind.MIN_SIZE)) {
      return Math.min(usual, FOR_LEAST_SIZE);
    }
    // What ends in unreachable is a way of failing, and runs once at most.
    if (call.block().terminator().opcode() == Opcode.UNREACHABLE
        || (call.opcode() == Opcode.INVOKE && Blocks.isDeadEnd(call.successor(0)))) {
      return 0;
    }
    int threshold = call.hasFunctionAttribute(AttributeKind.INLINE_HINT) ? hinted : usual;
    threshold =
        caller.hasAttribute(AttributeKind.OPT_SIZE) ? Math.min(threshold, FOR_SIZE) : threshold;
    return call.hasFunctionAttribute(AttributeKind.COLD) || caller.hasAttribute(AttributeKind.COLD)
        ? Math.min(threshold, COLD)
        : threshold;
  }
}
