package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.vector.DemandedLanes;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Folds the loads and stores that take a mask. */
public final class MaskedFolds {
  private MaskedFolds() {}

  /**
   * Newer releases give the alignment as an attribute of the pointer, older ones as the next
   * argument.
   */
  private static @Nullable Align alignment(Call call, int pointerIndex) {
    if (!(call.argument(pointerIndex + 1) instanceof IntConstant stated)) {
      return MemoryIntrinsicFolds.alignment(call, pointerIndex);
    }
    return Long.bitCount(stated.longValue()) == 1 ? Align.of(stated.longValue()) : null;
  }

  public static @Nullable Value load(Combiner combiner, Call load) {
    int passThrough = load.argumentCount() - 1;
    Value mask = load.argument(passThrough - 1);
    if (Constants.isZero(mask)) {
      return combiner.replaceAndErase(load, load.argument(passThrough));
    }
    Align alignment = alignment(load, 0);
    if (!Immediates.isAllOnes(mask)
        || Intrinsic.of(load) != Intrinsic.MASKED_LOAD
        || alignment == null) {
      return DemandedLanes.narrowUnderMask(combiner, load, passThrough, mask, false);
    }
    return combiner.replaceAndErase(
        load, combiner.build().load(load.type(), load.argument(0), alignment));
  }

  public static @Nullable Value store(Combiner combiner, Call store) {
    Value mask = store.argument(store.argumentCount() - 1);
    Align alignment = alignment(store, 1);
    if (Immediates.isAllOnes(mask)
        && Intrinsic.of(store) == Intrinsic.MASKED_STORE
        && alignment != null) {
      combiner.build().store(store.argument(0), store.argument(1), alignment);
    } else if (Intrinsic.of(store) == Intrinsic.MASKED_SCATTER
        && alignment != null
        && lastActive(mask) >= 0
        && isOneAddress(store.argument(1))) {
      // Lanes are stored in order, so the last one stays.
      FoldingBuilder build = combiner.build();
      build.store(
          build.extractElement(store.argument(0), lastActive(mask)),
          build.extractElement(store.argument(1), 0),
          alignment);
    } else if (!Constants.isZero(mask)) {
      return DemandedLanes.narrowUnderMask(combiner, store, 0, mask, true);
    }
    return combiner.erase(store);
  }

  /** A select that keeps every lane that was loaded only supplies the other lanes. */
  public static @Nullable Value selectOfLoad(Combiner combiner, Instruction select) {
    Value condition = select.operand(0);
    for (int arm = 1; arm <= 2; arm++) {
      Value other = select.operand(3 - arm);
      if (!(select.operand(arm) instanceof Call load)
          || !load.hasOneUse()
          || !(Intrinsic.of(load) == Intrinsic.MASKED_LOAD
              || Intrinsic.of(load) == Intrinsic.MASKED_GATHER)) {
        continue;
      }
      int passThrough = load.argumentCount() - 1;
      Value mask = load.argument(passThrough - 1);
      Value old = load.argument(passThrough);
      boolean isSameMask = arm == 1 ? mask == condition : Logic.notOperand(mask) == condition;
      boolean covers =
          isSameMask
              || (mask.type() == condition.type()
                  && (old == other
                      || (old instanceof UndefConstant
                          && combiner.facts().isNotPoison(other, select)))
                  && Objects.equals(combiner.facts().implies(mask, true, condition), arm == 1));
      if (covers && combiner.isAvailable(other, load)) {
        // What was promised of the result need not hold of the other lanes.
        AttributeSet address = load.attributes().parameter(0);
        Merging.dropPromises(load);
        load.setFlags(Flags.NONE);
        load.setAttributes(load.attributes().withParameter(0, address));
        return combiner.setOperand(load, passThrough, other);
      }
    }
    return null;
  }

  /** Negative unless the mask is a fixed constant with every lane defined. */
  private static int lastActive(Value mask) {
    if (!(mask instanceof Constant lanes)
        || mask.type().isScalable()
        || !Immediates.hasNoHoles(mask, false)) {
      return -1;
    }
    int lane = (int) mask.type().elementCount() - 1;
    while (lane >= 0 && lanes.element(lane) instanceof IntConstant bit && bit.isZero()) {
      lane--;
    }
    return lane >= 0 && lanes.element(lane) instanceof IntConstant ? lane : -1;
  }

  private static boolean isOneAddress(Value pointers) {
    return pointers.opcode() == Opcode.SHUFFLEVECTOR && Constants.isZero(pointers.operand(2));
  }
}
