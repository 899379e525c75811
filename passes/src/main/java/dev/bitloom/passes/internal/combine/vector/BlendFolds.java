package dev.bitloom.passes.internal.combine.vector;

import dev.bitloom.analysis.internal.value.Denormals;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds a blend, which is a shuffle that keeps each lane in place, of operations with constants.
 */
public final class BlendFolds {
  /** A value seen as an operation on a variable and a constant. */
  private record Shape(
      Opcode opcode, int flags, Value variable, Constant constant, boolean constantFirst) {}

  private BlendFolds() {}

  public static @Nullable Value ofOperations(Combiner combiner, Instruction shuffle) {
    Value first = shuffle.operand(0);
    Value second = shuffle.operand(1);
    int[] mask =
        first.opcode().isBinary() || second.opcode().isBinary() ? blendMask(shuffle) : null;
    if (mask == null) {
      return null;
    }
    for (Shape left : shapes(combiner, first, second)) {
      for (Shape right : shapes(combiner, second, first)) {
        if (left.opcode() == right.opcode()
            && left.constantFirst() == right.constantFirst()
            && (left.variable() == right.variable()
                || (first.hasOneUse()
                    && second.hasOneUse()
                    && left.variable() != first
                    && right.variable() != second))) {
          FoldingBuilder build = combiner.build();
          Value constant = build.shuffle(left.constant(), right.constant(), mask);
          Value variable =
              left.variable() == right.variable()
                  ? left.variable()
                  : build.shuffle(left.variable(), right.variable(), mask);
          return build.binary(
              left.opcode(),
              left.constantFirst() ? constant : variable,
              left.constantFirst() ? variable : constant,
              left.flags() & right.flags());
        }
      }
    }
    return null;
  }

  /** A select of a blend is a blend of selects, each of which may give one of the blend's sides. */
  public static @Nullable Value inArm(Combiner combiner, Instruction select) {
    for (int arm = 1; arm <= 2; arm++) {
      if (!(select.operand(arm) instanceof Instruction blend)
          || blend.opcode() != Opcode.SHUFFLEVECTOR
          || Immediates.hasUndefinedPart(blend.operand(2))
          || blendMask(blend) == null) {
        continue;
      }
      Value other = select.operand(3 - arm);
      for (int side = 0; side < 2; side++) {
        Value kept = blend.operand(side);
        Value rest = blend.operand(1 - side);
        if (kept instanceof Instruction && choice(combiner, select, arm, kept, other) == kept) {
          if (rest == other) {
            return blend;
          }
          if (choice(combiner, select, arm, rest, kept) == kept) {
            return kept;
          }
        }
      }
    }
    return null;
  }

  /** What the select comes to with one value in an arm and another in the other, else null. */
  private static @Nullable Value choice(
      Combiner combiner, Instruction select, int arm, Value inArm, Value inOther) {
    Value[] operands = select.operands();
    operands[arm] = inArm;
    operands[3 - arm] = inOther;
    return combiner.simplified(select, operands, select);
  }

  /** The mask, with undefined lanes taken from the first operand; null if it is no blend. */
  private static int @Nullable [] blendMask(Instruction shuffle) {
    if (Lane.count(shuffle) == 0 || shuffle.type() != shuffle.operand(0).type()) {
      return null;
    }
    int[] mask = ShuffleMasks.lanes(shuffle);
    for (int i = 0; i < mask.length; i++) {
      if (mask[i] == ShuffleMasks.UNDEFINED
          && Feature.SHUFFLE_MASK_POISON.isIn(shuffle.context().release())) {
        mask[i] = i;
      } else if (mask[i] != i && mask[i] != mask.length + i) {
        return null;
      }
    }
    return mask;
  }

  /**
   * The ways to see a value: as itself, as a product or sum, or as {@code other}'s operation
   * idling.
   */
  private static List<Shape> shapes(Combiner combiner, Value value, Value other) {
    List<Shape> shapes = new ArrayList<>();
    Type type = value.type();
    if (other.opcode().isIntegerBinary() && other.operand(0) == value) {
      Constant identity = Match.identity(other.opcode(), type);
      if (identity != null) {
        shapes.add(new Shape(other.opcode(), other.flags(), value, identity, false));
      }
    }
    if (other instanceof Instruction operation
        && other.opcode().isFloatBinary()
        && other.opcode() != Opcode.FREM
        && other.operand(0) == value
        && combiner.facts().isNever(value, FloatClass.NAN, operation)
        && Denormals.ofInputs(operation.function(), type.floatFormat()) == Denormals.IEEE
        && Denormals.ofOutputs(operation.function(), type.floatFormat()) == Denormals.IEEE) {
      Constant identity =
          Constants.floating(
              type,
              other.opcode() == Opcode.FADD ? -0.0 : other.opcode() == Opcode.FSUB ? 0.0 : 1.0);
      shapes.add(new Shape(other.opcode(), other.flags() & Flags.NNAN, value, identity, false));
    }
    Opcode opcode = value.opcode();
    if (!opcode.isBinary()) {
      return shapes;
    }
    if (value.operand(1) instanceof Constant constant && Immediates.isImmediate(constant)) {
      shapes.add(new Shape(opcode, value.flags(), value.operand(0), constant, false));
      Constant factor =
          opcode == Opcode.SHL
              ? combiner.folder().binary(opcode, Constants.integer(type, 1), constant)
              : null;
      if (factor != null) {
        shapes.add(
            new Shape(Opcode.MUL, value.flags() & Flags.NUW, value.operand(0), factor, false));
      } else if (value.hasFlags(Flags.DISJOINT)) {
        shapes.add(new Shape(Opcode.ADD, Flags.NUW | Flags.NSW, value.operand(0), constant, false));
      }
    } else if (value.operand(0) instanceof Constant constant && Immediates.isImmediate(constant)) {
      shapes.add(new Shape(opcode, value.flags(), value.operand(1), constant, true));
      if (opcode == Opcode.SUB && Immediates.splat(constant, false) == type.scalarType().zero()) {
        shapes.add(
            new Shape(
                Opcode.MUL,
                value.flags() & Flags.NSW,
                value.operand(1),
                Constants.integer(type, -1),
                false));
      }
    }
    return shapes;
  }
}
