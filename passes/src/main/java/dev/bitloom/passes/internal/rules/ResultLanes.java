package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Type;
import java.util.Arrays;
import java.util.Objects;

/** Holds the lanes of a result's constants until every guard has passed. */
final class ResultLanes {
  private static final int SLOTS = 16;

  private ApInt[] lanes = new ApInt[SLOTS];

  void put(int slot, int lane, ApInt bits) {
    int index = lane * SLOTS + Objects.checkIndex(slot, SLOTS);
    if (index >= lanes.length) {
      lanes = Arrays.copyOf(lanes, 2 * (lane + 1) * SLOTS);
    }
    lanes[index] = bits;
  }

  /** The constant of a slot: a scalar or splat if one lane was computed. */
  Constant take(int slot, int count, Type type) {
    if (count == 1) {
      return Lanes.constant(type, lanes[slot]);
    }
    Constant[] elements = new Constant[count];
    for (int lane = 0; lane < count; lane++) {
      elements[lane] = Lanes.constant(type.scalarType(), lanes[lane * SLOTS + slot]);
    }
    return Constants.vector(elements);
  }
}
