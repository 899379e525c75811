package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import org.jspecify.annotations.Nullable;

/**
 * Gives {@code llvm.is.constant} and {@code llvm.objectsize} their last answers, so that the code
 * behind them can go.
 */
public final class LowerConstantIntrinsics implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    boolean changed = false;
    for (BasicBlock block : context.function()) {
      for (Instruction at : block) {
        Constant answer =
            switch (Intrinsic.of(at)) {
              case IS_CONSTANT ->
                  Constants.bool(
                      at.type(),
                      at.operand(0) instanceof Constant constant
                          && new Mentions().in(constant).isEmpty());
              case OBJECTSIZE -> bytesLeft(at, context.layout());
              default -> null;
            };
        if (answer != null) {
          at.replaceAllUsesWith(answer);
          at.erase();
          changed = true;
        }
      }
    }
    return Change.instructionsIf(changed);
  }

  /**
   * Null where a back end may know more, as of a heap object or a choice of objects: fortified code
   * would lose a check.
   */
  private static @Nullable Constant bytesLeft(Instruction call, DataLayout layout) {
    Pointers.Address address = Pointers.decompose(call.operand(0), layout);
    long size = Pointers.objectSize(address.base(), layout);
    if (size >= 0
        && (call.type().scalarBits() >= Long.SIZE || size >>> call.type().scalarBits() == 0)) {
      return Constants.integer(
          call.type(),
          address.offset() < 0 || address.offset() > size ? 0 : size - address.offset());
    }
    Value object = Pointers.underlyingObject(call.operand(0));
    boolean isOpaque =
        object.opcode() == Opcode.LOAD
            || (object instanceof Argument argument && Pointers.objectSize(argument, layout) < 0);
    return isOpaque
        ? Constants.integer(call.type(), Constants.isZero(call.operand(1)) ? -1 : 0)
        : null;
  }
}
