package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Immediates;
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
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Recognises shifts, masks and ors that together reverse the bytes or the bits of one value. */
public final class BitPermutations {
  private static final int MAX_WIDTH = 128;
  private static final int MAX_DEPTH = 72;
  private static final int MAX_STEPS = 512;
  private static final int ZERO = -1;

  /** For each bit of a value, the bit of the source that it is, or {@link #ZERO}. */
  private final Map<Value, int[]> origins = new HashMap<>();

  private @Nullable Value source;

  private BitPermutations() {}

  public static @Nullable Value recognise(Combiner combiner, Instruction root) {
    if (root.type().scalarBits() < 4 || !isRearrangement(root.operand(0))) {
      return rotatesHalves(root)
          ? combiner.build().intrinsic(Intrinsic.BSWAP, Flags.NONE, root.operand(0))
          : null;
    }
    BitPermutations search = new BitPermutations();
    int[] bits = search.originOf(root, 0);
    Value source = search.source;
    if (bits == null || source == null || source instanceof Constant) {
      return null;
    }
    int width = bits.length;
    while (width > 0 && bits[width - 1] == ZERO) {
      width--;
    }
    ApInt mask = ApInt.zero(Math.max(width, 1));
    boolean bytes = width % 16 == 0;
    boolean single = true;
    for (int i = 0; i < width; i++) {
      if (bits[i] != ZERO) {
        mask = mask.or(ApInt.oneBit(width, i));
        bytes &= bits[i] == width - 8 - (i & -8) + (i & 7);
        single &= bits[i] == width - 1 - i;
      }
    }
    int cost =
        1
            + (width != source.type().scalarBits() ? 1 : 0)
            + (mask.isAllOnes() ? 0 : 1)
            + (width != bits.length ? 1 : 0);
    if (width < 2 || !(bytes || single) || cost >= search.origins.size() - 1) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    Type type = root.type().withScalarType(root.context().intType(width));
    Value reversed =
        build.intrinsic(
            bytes ? Intrinsic.BSWAP : Intrinsic.BITREVERSE,
            Flags.NONE,
            build.resize(source, type, false));
    Value masked =
        mask.isAllOnes()
            ? reversed
            : build.binary(Opcode.AND, reversed, Constants.integer(type, mask));
    return build.resize(masked, root.type(), false);
  }

  private static boolean rotatesHalves(Instruction root) {
    return root instanceof Call funnel
        && funnel.argumentCount() == 3
        && root.type().scalarBits() == 16
        && funnel.argument(0) == funnel.argument(1)
        && Demands.funnelAmount(funnel) == 8;
  }

  private static boolean isRearrangement(Value value) {
    return switch (value.opcode()) {
      case OR, ZEXT, TRUNC -> true;
      case AND -> Immediates.splatInt(value.operand(1)) != null;
      case SHL, LSHR -> Demands.amount(value) >= 0;
      default ->
          switch (Intrinsic.of(value)) {
            case BSWAP, BITREVERSE -> true;
            case FSHL, FSHR -> Demands.funnelAmount((Call) value) >= 0;
            default -> false;
          };
    };
  }

  private int @Nullable [] originOf(Value value, int depth) {
    int[] bits = origins.get(value);
    int width = value.type().scalarBits();
    if (bits != null || width > MAX_WIDTH || depth > MAX_DEPTH || origins.size() > MAX_STEPS) {
      return bits;
    }
    if (isRearrangement(value)) {
      bits = rearranged(value, width, depth + 1);
    } else if (source == null) {
      source = value;
      bits = new int[width];
      for (int i = 0; i < width; i++) {
        bits[i] = i;
      }
    }
    if (bits != null) {
      origins.put(value, bits);
    }
    return bits;
  }

  private int @Nullable [] rearranged(Value step, int width, int depth) {
    int[] first = originOf(step.operand(0), depth);
    boolean binary =
        step.opcode() == Opcode.OR || (step instanceof Call call && call.argumentCount() == 3);
    int[] second = binary && first != null ? originOf(step.operand(1), depth) : first;
    if (first == null || second == null) {
      return null;
    }
    int[] bits = new int[width];
    for (int i = 0; i < width; i++) {
      if (step.opcode() == Opcode.OR
          && first[i] != second[i]
          && first[i] != ZERO
          && second[i] != ZERO) {
        return null;
      }
      bits[i] = origin(step, i, first, second);
    }
    return bits;
  }

  private static int origin(Value step, int bit, int[] first, int[] second) {
    int width = first.length;
    return switch (step.opcode()) {
      case OR -> Math.max(first[bit], second[bit]);
      case AND ->
          Objects.requireNonNull(Immediates.splatInt(step.operand(1))).testBit(bit)
              ? first[bit]
              : ZERO;
      case SHL -> at(first, bit - Demands.amount(step));
      case LSHR -> at(first, bit + Demands.amount(step));
      case ZEXT, TRUNC -> at(first, bit);
      default ->
          switch (Intrinsic.of(step)) {
            case BSWAP -> first[width - 8 - (bit & -8) + (bit & 7)];
            case BITREVERSE -> first[width - 1 - bit];
            default -> {
              int from = bit - Demands.funnelAmount((Call) step);
              yield from >= 0 ? first[from] : second[from + width];
            }
          };
    };
  }

  private static int at(int[] bits, int position) {
    return position >= 0 && position < bits.length ? bits[position] : ZERO;
  }
}
