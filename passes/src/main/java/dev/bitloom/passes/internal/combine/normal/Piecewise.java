package dev.bitloom.passes.internal.combine.normal;

import com.google.common.primitives.Booleans;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.normal.Pieces.Piece;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the range test, three-way compare or clamp that a tree of decisions about one integer
 * amounts to.
 */
public final class Piecewise {
  private final Combiner combiner;
  private final FoldingBuilder build;
  private final Type type;
  private final Value input;
  private final List<Piece> pieces;

  /** The most instructions that are worth building. */
  private final int budget;

  private Piecewise(Combiner combiner, Type type, Cone cone, List<Piece> pieces) {
    this.combiner = combiner;
    this.build = combiner.build();
    this.type = type;
    this.input = cone.leaves.get(0);
    this.pieces = pieces;
    this.budget = cone.budget();
  }

  public static @Nullable Value shorten(Combiner combiner, Instruction root) {
    Cone cone = mayBeDecision(root) ? Cone.of(root, 1, Pieces::understands) : null;
    // Rules cover what has just two instructions.
    List<Piece> pieces =
        cone == null
                || cone.size() < 3
                || cone.budget() < (root.type().isBoolOrBoolVector() ? 1 : 2)
            ? null
            : Pieces.of(root, cone.leaves.get(0), combiner.folder());
    return cone == null || pieces == null
        ? null
        : new Piecewise(combiner, root.type(), cone, pieces).shortest();
  }

  private @Nullable Value shortest() {
    Map<ApInt, List<Piece>> steps = new LinkedHashMap<>();
    for (Piece piece : pieces) {
      if (piece.slope() != 0) {
        Value signed = asClamp(true);
        return signed != null ? signed : asClamp(false);
      }
      steps.computeIfAbsent(piece.value(), unused -> new ArrayList<>()).add(piece);
    }
    List<ApInt> values = List.copyOf(steps.keySet());
    return switch (values.size()) {
      case 1 -> Constants.integer(type, values.get(0));
      case 2 ->
          values.get(0).isZero()
              ? asRangeTest(values.get(1), values.get(0))
              : asRangeTest(values.get(0), values.get(1));
      default -> asThreeWay(steps.getOrDefault(ApInt.zero(type.scalarBits()), List.of()));
    };
  }

  private @Nullable Value asRangeTest(ApInt inside, ApInt outside) {
    // Inputs between two pieces give poison, so each piece may reach up to the next.

    int changes = 0;
    ApInt start = pieces.get(0).first();
    ApInt end = start;
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      if (!piece.value().equals(pieces.get(Math.floorMod(i - 1, pieces.size())).value())) {
        changes++;
        start = piece.value().equals(inside) ? piece.first() : start;
        end = piece.value().equals(inside) ? end : piece.first();
      }
    }
    IntRange.Test test = IntRange.halfOpen(start, end).asTest();
    if (changes != 2
        || (test.offset().isZero() ? 1 : 2) + (type.isBoolOrBoolVector() ? 0 : 1) > budget) {
      return null;
    }
    Value condition =
        build.compare(
            test.predicate(),
            plus(input, test.offset()),
            Constants.integer(input.type(), test.bound()));
    return Cone.choose(build, condition, type, inside, outside);
  }

  private @Nullable Value asThreeWay(List<Piece> zeros) {
    if (zeros.size() != 1 || budget < 1 || !Intrinsic.SCMP.existsIn(combiner.release())) {
      return null;
    }
    ApInt pivot = zeros.get(0).first();
    for (boolean signed : new boolean[] {true, false}) {
      boolean fits = true;
      for (Piece piece : pieces) {
        for (ApInt end : List.of(piece.first(), piece.last())) {
          fits &=
              piece
                  .value()
                  .equals(
                      ApInt.of(
                          type.scalarBits(),
                          Integer.signum(
                              signed ? end.compareSigned(pivot) : end.compareUnsigned(pivot))));
        }
      }
      if (fits) {
        return build.intrinsic(
            signed ? Intrinsic.SCMP : Intrinsic.UCMP,
            new Type[] {type, input.type()},
            Flags.NONE,
            input,
            Constants.integer(input.type(), pivot));
      }
    }
    return null;
  }

  /** The input, kept between two bounds, resized, plus an offset. */
  private @Nullable Value asClamp(boolean signed) {
    Comparator<ApInt> order = signed ? ApInt::compareSigned : ApInt::compareUnsigned;
    List<Piece> sorted = pieces.stream().sorted(Comparator.comparing(Piece::first, order)).toList();
    Piece sloped = sorted.stream().filter(piece -> piece.slope() != 0).findFirst().orElseThrow();
    ApInt offset = sloped.value().sub(resized(sloped.first(), signed));
    // The clamp follows the input from the last step of the lowest level to the first of the
    // highest.
    int lowest = 0;
    int highest = sorted.size() - 1;
    while (isLevel(
        sorted.get(lowest), sorted.get(lowest + 1 < sorted.size() ? lowest + 1 : lowest))) {
      lowest++;
    }
    while (isLevel(sorted.get(highest), sorted.get(Math.max(highest - 1, 0)))) {
      highest--;
    }
    ApInt low = bound(sorted.get(lowest), true, offset, signed);
    ApInt high = bound(sorted.get(highest), false, offset, signed);
    for (Piece piece : sorted) {
      ApInt first =
          Collections.min(
              List.of(Collections.max(List.of(piece.first(), low), order), high), order);
      ApInt last =
          Collections.min(List.of(Collections.max(List.of(piece.last(), low), order), high), order);
      boolean follows =
          piece.slope() == 0
              ? first.equals(last)
              : piece.slope() == 1 && first.equals(piece.first()) && last.equals(piece.last());
      if (!follows || !piece.value().equals(resized(first, signed).add(offset))) {
        return null;
      }
    }
    boolean hasLow = !(signed ? low.isSignedMin() : low.isZero());
    boolean hasHigh = !(signed ? high.isSignedMax() : high.isAllOnes());
    int cost = Booleans.countTrue(hasLow, hasHigh, type != input.type(), !offset.isZero());
    if (cost > budget || !Intrinsic.SMAX.existsIn(combiner.release())) {
      return null;
    }
    Value result =
        hasLow
            ? build.intrinsic(
                signed ? Intrinsic.SMAX : Intrinsic.UMAX,
                Flags.NONE,
                input,
                Constants.integer(input.type(), low))
            : input;
    result =
        hasHigh
            ? build.intrinsic(
                signed ? Intrinsic.SMIN : Intrinsic.UMIN,
                Flags.NONE,
                result,
                Constants.integer(input.type(), high))
            : result;
    return plus(build.resize(result, type, signed), offset);
  }

  private static boolean isLevel(Piece piece, Piece neighbour) {
    return piece.slope() == 0 && neighbour.slope() == 0 && piece.value().equals(neighbour.value());
  }

  /** Where the clamp would meet an outermost piece: at its inner end, or one step further in. */
  private ApInt bound(Piece outermost, boolean isLow, ApInt offset, boolean signed) {
    if (outermost.slope() != 0) {
      return isLow ? outermost.first() : outermost.last();
    }
    ApInt inner = isLow ? outermost.last() : outermost.first();
    return resized(inner, signed).add(offset).equals(outermost.value())
        ? inner
        : inner.add(isLow ? 1 : -1);
  }

  private ApInt resized(ApInt value, boolean signed) {
    return signed ? value.sext(type.scalarBits()) : value.zext(type.scalarBits());
  }

  private Value plus(Value value, ApInt offset) {
    return offset.isZero()
        ? value
        : build.binary(Opcode.ADD, value, Constants.integer(value.type(), offset));
  }

  /** A quick test that spares most instructions the search. */
  private static boolean mayBeDecision(Instruction root) {
    Value left = root.operand(0);
    Value right = root.operand(1);
    return switch (root.opcode()) {
      case SELECT ->
          (left.opcode() != Opcode.ICMP || left.operand(1) instanceof Constant)
              && (isStep(right) || isStep(root.operand(2)));
      case ICMP ->
          right instanceof Constant
              && (isStep(left) || (left.opcode().isBitwise() && isStep(left.operand(0))));
      default -> isStepOperand(left) || isStepOperand(right);
    };
  }

  /** Arithmetic on a shift or an extreme is too common to look into. */
  private static boolean isStepOperand(Value value) {
    return !value.opcode().isShift() && !(value instanceof Call) && isStep(value);
  }

  private static boolean isStep(Value value) {
    Opcode opcode = value.opcode();
    return switch (opcode) {
      case SELECT -> value.operand(1) instanceof Constant || value.operand(2) instanceof Constant;
      case ZEXT, SEXT -> value.operand(0).type().isBoolOrBoolVector();
      case TRUNC ->
          Pieces.isStepwise(
              value.operand(0).opcode().isBitwise() ? value.operand(0).operand(0) : value);
      case SHL, LSHR, ASHR -> Pieces.isStepwise(value);
      default -> opcode == Opcode.EXTRACTVALUE || Cone.choiceOf(value) != null;
    };
  }
}
