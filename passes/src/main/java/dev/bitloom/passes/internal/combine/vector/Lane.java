package dev.bitloom.passes.internal.combine.vector;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Match;
import org.jspecify.annotations.Nullable;

/**
 * Where one lane of a vector comes from: a scalar, or a lane of another vector.
 *
 * @param index the lane of {@code source}; -1 if that is the scalar itself
 */
record Lane(Value source, int index) {
  /** The most lanes that the folds take apart, so that a set of them fits in a {@code long}. */
  static final int MAX_LANES = Long.SIZE;

  /** How far a trace may look. */
  enum Reach {
    /** Through every insertelement, shufflevector and extractelement. */
    ALL,
    /** The same, but only through instructions that have one user. */
    PRIVATE,
    /** The same, but an extracted element counts as a scalar. */
    PRIVATE_VECTORS
  }

  // Spelled out because the generated methods are slow to link at start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Lane lane && source == lane.source && index == lane.index;
  }

  @Override
  public int hashCode() {
    return 31 * source.hashCode() + index;
  }

  boolean isScalar() {
    return index < 0;
  }

  /** Whether any value at all may take this lane's place. */
  boolean isFree() {
    return Constants.isPoison(source);
  }

  /** The lanes of a fixed vector that is small enough to take apart, else 0. */
  static int count(Value vector) {
    Type type = vector.type();
    return type.kind() == TypeKind.FIXED_VECTOR && type.elementCount() <= MAX_LANES
        ? (int) type.elementCount()
        : 0;
  }

  /**
   * The constant lane that an insertelement or extractelement names, if it surely exists; else -1.
   */
  static int named(Value operation) {
    int lane = Immediates.smallInt(operation.operand(operation.operandCount() - 1));
    return lane < operation.operand(0).type().elementCount() ? lane : -1;
  }

  /** What an undefined lane of a shuffle's mask gives. */
  static Constant undefined(Type scalar) {
    return Feature.SHUFFLE_MASK_POISON.isIn(scalar.context().release())
        ? scalar.poison()
        : scalar.undef();
  }

  /** Whether a trace goes through the value, which only moves lanes about. */
  static boolean movesLanes(Value value) {
    return switch (value.opcode()) {
      case INSERTELEMENT, EXTRACTELEMENT -> named(value) >= 0 && count(value.operand(0)) > 0;
      case SHUFFLEVECTOR -> count(value) > 0 && count(value.operand(0)) > 0;
      default -> false;
    };
  }

  static Lane trace(Value vector, int index, Reach reach) {
    Lane lane = new Lane(vector, index);
    for (int steps = 0; steps < 2 * MAX_LANES; steps++) {
      Lane earlier = steps == 0 || lane.mayPass(reach) ? lane.step() : null;
      if (earlier == null) {
        break;
      }
      lane = earlier;
    }
    return lane;
  }

  private boolean mayPass(Reach reach) {
    return source instanceof Constant
        || reach == Reach.ALL
        || (Match.hasOneUser(source) && !(isScalar() && reach == Reach.PRIVATE_VECTORS));
  }

  private @Nullable Lane step() {
    if (source instanceof Constant constant) {
      Constant element = isScalar() ? null : constant.element(index);
      return element == null ? null : new Lane(element, -1);
    }
    if (!movesLanes(source)) {
      return null;
    }
    return switch (source.opcode()) {
      case EXTRACTELEMENT -> new Lane(source.operand(0), named(source));
      case INSERTELEMENT ->
          named(source) == index
              ? new Lane(source.operand(1), -1)
              : new Lane(source.operand(0), index);
      default -> {
        int selected =
            ((Constant) source.operand(2)).element(index) instanceof IntConstant lane
                ? (int) lane.longValue()
                : -1;
        int width = count(source.operand(0));
        yield selected < 0
            ? new Lane(undefined(source.type().scalarType()), -1)
            : new Lane(source.operand(selected / width), selected % width);
      }
    };
  }

  /** The scalar that is in every defined lane of a vector, fixed or scalable; else null. */
  static @Nullable Value splatted(Value vector) {
    if (vector instanceof Constant constant) {
      return constant.splatValue();
    }
    boolean broadcasts =
        vector.opcode() == Opcode.SHUFFLEVECTOR
            && Constants.isZero(vector.operand(2))
            && vector.operand(0).opcode() == Opcode.INSERTELEMENT
            && Constants.isZero(vector.operand(0).operand(2));
    return broadcasts ? vector.operand(0).operand(1) : null;
  }

  static boolean isReverse(Value value) {
    return Intrinsic.of(value) == Intrinsic.VECTOR_REVERSE
        || Intrinsic.of(value) == Intrinsic.EXPERIMENTAL_VECTOR_REVERSE;
  }

  /** Where all the lanes of a shuffle come from, if that is one place; else null. */
  static @Nullable Lane repeated(Value vector) {
    Lane first =
        vector.opcode() == Opcode.SHUFFLEVECTOR && movesLanes(vector)
            ? trace(vector, 0, Reach.ALL)
            : null;
    for (int i = 1; first != null && i < count(vector); i++) {
      first = first.equals(trace(vector, i, Reach.ALL)) ? first : null;
    }
    return first;
  }
}
