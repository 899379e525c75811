package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import java.util.List;

/** Finds the values from which a vector operation's lanes come. */
final class LaneSources {
  private static final int MAX_INSERTS = 16;
  private static final int MAX_LANES = 256;

  private LaneSources() {}

  /** Scalars and vectors such that each lane of the result is poison or a lane of one of them. */
  static List<Value> of(Value operation) {
    return switch (operation.opcode()) {
      case EXTRACTELEMENT -> List.of(extracted(operation.operand(0), operation.operand(1)));
      case INSERTELEMENT ->
          Constants.isPoison(operation.operand(0))
              ? List.of(operation.operand(1))
              : List.of(operation.operand(0), operation.operand(1));
      default -> shuffled(operation);
    };
  }

  private static Value extracted(Value vector, Value index) {
    if (!(index instanceof IntConstant position)) {
      return vector;
    }
    int lane = position.value().limitedValue(Integer.MAX_VALUE);
    Value current = vector;
    for (int i = 0; i < MAX_INSERTS && current.opcode() == Opcode.INSERTELEMENT; i++) {
      if (!(current.operand(2) instanceof IntConstant inserted)) {
        break;
      }
      if (inserted.value().limitedValue(Integer.MAX_VALUE) == lane) {
        return current.operand(1);
      }
      current = current.operand(0);
    }
    Constant element = current instanceof Constant constant ? constant.element(lane) : null;
    return element != null ? element : current;
  }

  private static List<Value> shuffled(Value shuffle) {
    Value first = shuffle.operand(0);
    Constant mask = (Constant) shuffle.operand(2);
    if (mask.isZero()) {
      return List.of(extracted(first, mask.type().scalarType().zero()));
    }
    Value unknown = first.type().scalarType().undef();
    if (mask.type().elementCount() > MAX_LANES) {
      return List.of(unknown);
    }
    boolean fromFirst = false;
    boolean fromSecond = false;
    for (int lane : ShuffleMasks.lanes(shuffle)) {
      if (lane < 0 && !Feature.SHUFFLE_MASK_POISON.isIn(shuffle.context().release())) {
        return List.of(unknown);
      }
      fromSecond |= lane >= first.type().elementCount();
      fromFirst |= lane >= 0 && lane < first.type().elementCount();
    }
    return fromFirst && fromSecond
        ? List.of(first, shuffle.operand(1))
        : List.of(fromSecond ? shuffle.operand(1) : first);
  }
}
