package dev.bitloom.passes.internal.combine.vector;

import static dev.bitloom.ir.Opcode.EXTRACTELEMENT;
import static dev.bitloom.ir.Opcode.INSERTELEMENT;
import static dev.bitloom.ir.Opcode.SHUFFLEVECTOR;

import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import org.jspecify.annotations.Nullable;

/**
 * Stops computing the lanes of a vector that nothing looks at. Sets of lanes are bits of a long.
 */
public final class DemandedLanes {
  private static final int MAX_DEPTH = 10;

  private final Combiner combiner;
  private boolean changed;

  private DemandedLanes(Combiner combiner) {
    this.combiner = combiner;
  }

  public static @Nullable Value narrow(Combiner combiner, Instruction root) {
    DemandedLanes search = new DemandedLanes(combiner);
    if (root.opcode() == EXTRACTELEMENT) {
      if (Lane.movesLanes(root)) {
        search.demand(root, 0, 1L << Lane.named(root), 0);
      }
    } else if (Lane.count(root) > 0
        && (root.opcode() != Opcode.SELECT || root.operand(0) instanceof Constant)) {
      // From the last of a chain of inserts, one search covers them all.
      Use use = root.hasOneUse() ? root.firstUse() : null;
      boolean chainGoesOn =
          use != null && use.user().opcode() == INSERTELEMENT && root.opcode() == INSERTELEMENT;
      search.demandOperands(root, -1L >>> -Lane.count(root), chainGoesOn ? MAX_DEPTH - 1 : 0);
    }
    return search.changed ? root : null;
  }

  /** For an operand that counts only in the lanes where a mask has one truth. */
  public static @Nullable Value narrowUnderMask(
      Combiner combiner, Call user, int index, Value mask, boolean truth) {
    if (!(mask instanceof Constant)
        || Lane.count(mask) == 0
        || !user.attributes().parameter(index).isEmpty()) {
      return null;
    }
    DemandedLanes search = new DemandedLanes(combiner);
    search.demand(user, index, chosen(mask, truth, -1L >>> -Lane.count(mask)), 0);
    return search.changed ? user : null;
  }

  /** Simplifies one operand, of which the user needs only these lanes. */
  private void demand(Instruction user, int index, long lanes, int depth) {
    Value operand = user.operand(index);
    Value simpler = lanes == 0 ? operand.type().poison() : bypass(operand, lanes);
    if (simpler != operand) {
      combiner.setOperand(user, index, simpler);
      changed = true;
    } else if (operand instanceof Instruction inner && inner.hasOneUse() && depth < MAX_DEPTH) {
      boolean changedBefore = changed;
      changed = false;
      demandOperands(
          inner,
          lanes,
          inner.opcode() == INSERTELEMENT && depth < MAX_DEPTH - 1 ? depth : depth + 1);
      if (changed) {
        DebugSalvage.abandon(inner);
      }
      changed |= changedBefore;
    }
  }

  /** An existing value that agrees with this one on these lanes; itself if there is no other. */
  private static Value bypass(Value vector, long lanes) {
    if (vector.opcode() == INSERTELEMENT
        && Lane.movesLanes(vector)
        && (lanes >>> Lane.named(vector) & 1) == 0) {
      return vector.operand(0);
    }
    if (vector.opcode() == SHUFFLEVECTOR && vector.type() == vector.operand(0).type()) {
      int[] mask = ShuffleMasks.lanes(vector);
      for (int side = 0; side < 2; side++) {
        boolean inPlace = true;
        for (int i = 0; i < mask.length; i++) {
          inPlace &= (lanes >>> i & 1) == 0 || mask[i] == side * mask.length + i;
        }
        if (inPlace) {
          return vector.operand(side);
        }
      }
    }
    return vector;
  }

  private void demandOperands(Instruction instruction, long lanes, int depth) {
    if (instruction.opcode() == INSERTELEMENT) {
      demand(
          instruction,
          0,
          Lane.movesLanes(instruction) ? lanes & ~(1L << Lane.named(instruction)) : lanes,
          depth + (Lane.movesLanes(instruction) ? 0 : 1));
    } else if (instruction.opcode() == SHUFFLEVECTOR) {
      demandSources(instruction, lanes, depth);
    } else if (instruction.opcode() == Opcode.BITCAST
        && Lane.count(instruction.operand(0)) > 0
        && Lane.count(instruction) > Lane.count(instruction.operand(0))) {
      demandWholeLanes(instruction, lanes, depth);
    } else if (Match.isLanewise(instruction)
        && Match.isPure(instruction)
        && !instruction.opcode().isDivision()
        && !(instruction instanceof Call call
            && !call.attributes().withFunction(AttributeSet.EMPTY).isEmpty())) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        if (instruction.operand(i).type().isVector() && Match.mayVary(instruction, i)) {
          demand(
              instruction,
              i,
              instruction.opcode() == Opcode.SELECT && i > 0
                  ? chosen(instruction.operand(0), i == 1, lanes)
                  : lanes,
              depth);
        }
      }
    }
  }

  /** Those of the lanes in which a mask may have one truth. */
  private static long chosen(Value mask, boolean arm, long lanes) {
    long taken = lanes;
    for (int i = 0; mask instanceof Constant condition && i < Lane.count(condition); i++) {
      if (condition.element(i) instanceof IntConstant known && known.isZero() == arm) {
        taken &= ~(1L << i);
      }
    }
    return taken;
  }

  private void demandSources(Instruction shuffle, long lanes, int depth) {
    int width = Lane.count(shuffle.operand(0));
    if (width == 0) {
      return;
    }
    int[] mask = ShuffleMasks.lanes(shuffle);
    long[] sources = new long[2];
    for (int i = 0; i < mask.length; i++) {
      if ((lanes >>> i & 1) != 0 && mask[i] != ShuffleMasks.UNDEFINED) {
        sources[mask[i] / width] |= 1L << mask[i] % width;
      }
    }
    demand(shuffle, 0, sources[0], depth);
    demand(shuffle, 1, sources[1], depth);
  }

  /** A bitcast that splits lanes needs each one of which it needs a part. */
  private void demandWholeLanes(Instruction cast, long parts, int depth) {
    int count = Lane.count(cast.operand(0));
    if (Lane.count(cast) % count == 0) {
      long lanes = 0;
      for (int part = 0; part < Lane.count(cast); part++) {
        lanes |= (parts >>> part & 1) << part / (Lane.count(cast) / count);
      }
      demand(cast, 0, lanes, depth);
    }
  }
}
