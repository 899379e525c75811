package dev.bitloom.passes.internal.combine.vector;

import static dev.bitloom.ir.internal.intrinsic.Intrinsic.VECTOR_REDUCE_ADD;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Folds the operations that take a vector as a whole: reductions, subvectors and compares of its
 * bits.
 */
public final class WholeVectorFolds {
  private WholeVectorFolds() {}

  public static @Nullable Value ignoresOrder(Combiner combiner, Call reduce) {
    int last = reduce.argumentCount() - 1;
    Value vector = reduce.argument(last);
    boolean isOrdered = last > 0 && !reduce.hasFlags(Flags.REASSOC);
    return !isOrdered && (Lane.isReverse(vector) || usesEachLaneOnce(vector))
        ? combiner.setOperand(reduce, last, vector.operand(0))
        : null;
  }

  private static boolean usesEachLaneOnce(Value shuffle) {
    if (shuffle.opcode() != Opcode.SHUFFLEVECTOR
        || Lane.count(shuffle) == 0
        || shuffle.type() != shuffle.operand(0).type()) {
      return false;
    }
    int[] lanes = ShuffleMasks.lanes(shuffle);
    Arrays.sort(lanes);
    int lane = 0;
    while (lane < lanes.length && lanes[lane] == lane) {
      lane++;
    }
    return lane == lanes.length;
  }

  public static @Nullable Value ofSplat(Combiner combiner, Call reduce) {
    return Lane.splatted(reduce.argument(0));
  }

  public static @Nullable Value sumOfSums(Combiner combiner, Instruction sum) {
    Value left = sum.operand(0);
    Value right = sum.operand(1);
    if (Intrinsic.of(left) != VECTOR_REDUCE_ADD
        || Intrinsic.of(right) != VECTOR_REDUCE_ADD
        || !left.hasOneUse()
        || !right.hasOneUse()
        || left.operand(0).type() != right.operand(0).type()) {
      return null;
    }
    Value lanes = combiner.build().binary(sum.opcode(), left.operand(0), right.operand(0));
    return combiner.build().insert(Instructions.call((IrFunction) ((Call) left).callee(), lanes));
  }

  public static @Nullable Value wholeSubvector(Combiner combiner, Call call) {
    Value part = call.argument(call.argumentCount() - 2);
    Value index = call.argument(call.argumentCount() - 1);
    if (part.type() == call.type() && Constants.isZero(index)) {
      return part;
    }
    if (Intrinsic.of(call) == Intrinsic.VECTOR_EXTRACT) {
      boolean undoes =
          Intrinsic.of(part) == Intrinsic.VECTOR_INSERT
              && part.operand(2) == index
              && part.operand(1).type() == call.type();
      return undoes ? part.operand(1) : null;
    }
    boolean restores =
        Intrinsic.of(part) == Intrinsic.VECTOR_EXTRACT
            && part.operand(1) == index
            && part.operand(0).type() == call.type()
            && (call.argument(0) == part.operand(0) || Constants.isPoison(call.argument(0)));
    return restores ? part.operand(0) : null;
  }

  /** The bits of a splat compare with a repeating pattern as one lane does with one period. */
  public static @Nullable Value compareSplatBits(Combiner combiner, Instruction compare) {
    Value cast = compare.operand(0);
    Lane lane = cast.opcode() == Opcode.BITCAST ? Lane.repeated(cast.operand(0)) : null;
    Type type = lane == null ? cast.type() : lane.source().type().scalarType();
    if (lane == null
        || !type.isInteger()
        || !(lane.isScalar() || cast.hasOneUse())
        || !(compare.operand(1) instanceof IntConstant pattern)
        || !pattern.value().rotateLeft(type.scalarBits()).equals(pattern.value())) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    return build.compare(
        compare.predicate(),
        lane.isScalar() ? lane.source() : build.extractElement(lane.source(), lane.index()),
        build.resize(pattern, type, false));
  }

  public static @Nullable Value insertOfCasts(Combiner combiner, Instruction insert) {
    Value vector = insert.operand(0);
    Value lane = insert.operand(1);
    if (!vector.opcode().isCast()
        || vector.opcode() != lane.opcode()
        || !vector.hasOneUse()
        || !lane.hasOneUse()
        || !vector.operand(0).type().hasShapeOf(vector.type())
        || vector.operand(0).type().scalarType() != lane.operand(0).type()) {
      return null;
    }
    return combiner
        .build()
        .cast(
            vector.opcode(),
            combiner.build().insertElement(vector.operand(0), lane.operand(0), insert.operand(2)),
            insert.type());
  }

  /** Vector units narrow lanes in one step. */
  public static @Nullable Value lowBits(Combiner combiner, Instruction compare) {
    Value masked = compare.operand(0);
    return compare.predicate() == Predicate.NE
            && compare.type().isVector()
            && masked.opcode() == Opcode.AND
            && Immediates.isOne(masked.operand(1))
            && Constants.isZero(compare.operand(1))
        ? combiner.build().cast(Opcode.TRUNC, masked.operand(0), compare.type())
        : null;
  }
}
