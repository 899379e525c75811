package dev.bitloom.passes.internal.combine.pointer;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distance in bytes from a base to a pointer: a constant, and indices with their strides. */
final class LinearOffset {
  private static final int MAX_STEPS = 6;

  private record Term(Value index, ApInt stride) {
    // Spelled out because the generated methods are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Term term && index == term.index && stride.equals(term.stride);
    }

    @Override
    public int hashCode() {
      return 31 * index.hashCode() + stride.hashCode();
    }
  }

  private final Value base;
  private final Type type;
  private final List<Term> terms = new ArrayList<>();
  private ApInt constant;

  /** The flags that every step has. */
  private int flags = Flags.INBOUNDS | Flags.NUSW | Flags.NUW;

  /** The instructions that die if the pointer loses its one use. */
  private int freed;

  private LinearOffset(Value base, Type type) {
    this.base = base;
    this.type = type;
    this.constant = ApInt.zero(type.scalarBits());
  }

  private static boolean isStep(Value value) {
    return (value.opcode() == Opcode.GETELEMENTPTR || value.opcode() == Opcode.BITCAST)
        && value.operand(0).type().isPointer();
  }

  /** The nearest pointer from which both are reached by getelementptrs, else null. */
  static @Nullable Value commonBase(Value left, Value right) {
    Value a = left;
    for (int i = 0; i <= MAX_STEPS; i++, a = a.operand(0)) {
      Value b = right;
      for (int j = 0; j < MAX_STEPS && b != a && isStep(b); j++) {
        b = b.operand(0);
      }
      if (a == b) {
        return a;
      }
      if (!isStep(a)) {
        break;
      }
    }
    return null;
  }

  /** The offset of a scalar pointer from a base on its chain; null if a stride is not fixed. */
  static @Nullable LinearOffset between(Value base, Value pointer, DataLayout layout) {
    LinearOffset offset = new LinearOffset(base, layout.indexType(pointer.type()));
    boolean dies = true;
    int steps = 0;
    for (Value step = pointer; step != base; step = step.operand(0)) {
      dies &= step.hasOneUse();
      offset.freed += dies ? 1 : 0;
      if (step.opcode() == Opcode.GETELEMENTPTR && !offset.add(step, layout)) {
        return null;
      }
      steps += step.opcode() == Opcode.GETELEMENTPTR ? 1 : 0;
    }
    // Only the size of an object keeps the sum of several steps from overflowing.
    if (steps > 1 && (offset.flags & Flags.INBOUNDS) == 0) {
      offset.flags &= ~Flags.NUSW;
    }
    return offset;
  }

  private boolean add(Value gep, DataLayout layout) {
    flags &= gep.flags();
    int width = constant.width();
    Type outer = gep.sourceElementType();
    if (Pointers.fixedSize(outer, layout) < 0) {
      return false;
    }
    for (int i = 1; i < gep.operandCount(); i++) {
      Value index = gep.operand(i);
      if (i > 1 && outer instanceof StructType struct) {
        constant =
            constant.add(layout.fieldOffset(struct, (int) ((IntConstant) index).longValue()));
      } else {
        addTerm(
            index, ApInt.of(width, i == 1 ? layout.allocSize(outer) : layout.elementStride(outer)));
      }
      outer = i == 1 ? outer : outer.indexed(index);
    }
    return true;
  }

  private void addTerm(Value index, ApInt stride) {
    if (index instanceof IntConstant known) {
      constant = constant.add(ApInt.of(stride.width(), known.value().toSigned()).mul(stride));
    } else if (!stride.isZero()) {
      terms.add(new Term(index, stride));
    }
  }

  Value base() {
    return base;
  }

  int flags() {
    return flags;
  }

  boolean isConstant() {
    return terms.isEmpty();
  }

  ApInt constant() {
    return constant;
  }

  /** Drops the terms that both have, which keeps their difference. */
  void cancel(LinearOffset other) {
    terms.removeIf(other.terms::remove);
  }

  /** The one index and no constant that this is a multiple of, else null. */
  @Nullable Value soleIndex() {
    return terms.size() == 1 && constant.isZero() ? terms.get(0).index : null;
  }

  Value firstIndex() {
    return terms.get(0).index;
  }

  /** The only value of the one variable index that gives an offset, else null. */
  @Nullable Constant indexReaching(ApInt offset) {
    if (terms.size() != 1
        || (flags & (Flags.INBOUNDS | Flags.NUSW)) == 0
        || !soleStride().isPositive()) {
      return null;
    }
    ApInt product = offset.sub(constant);
    ApInt index = product.sdiv(soleStride());
    int width = firstIndex().type().scalarBits();
    return product.srem(soleStride()).isZero()
            && index.significantBits() <= width
            && width <= index.width()
        ? Constants.integer(firstIndex().type(), ApInt.of(width, index.toSigned()))
        : null;
  }

  ApInt soleStride() {
    return terms.get(0).stride;
  }

  /** How many more instructions there would be, were this built in place of the pointer. */
  int cost() {
    int cost = Math.max(0, terms.size() - (constant.isZero() ? 1 : 0));
    for (Term term : terms) {
      cost += (term.index.type() == type ? 0 : 1) + (term.stride.isOne() ? 0 : 1);
    }
    return cost - freed;
  }

  /**
   * The products keep the steps' promises. The sums, being in another order, keep only {@code nuw}.
   */
  Value build(FoldingBuilder builder) {
    int productFlags = (flags & Flags.NUW) | ((flags & Flags.NUSW) != 0 ? Flags.NSW : Flags.NONE);
    Value sum = null;
    for (Term term : terms) {
      Value product = builder.resize(term.index, type, true);
      if (!term.stride.isOne()) {
        product =
            builder.binary(Opcode.MUL, product, Constants.integer(type, term.stride), productFlags);
      }
      sum = sum == null ? product : builder.binary(Opcode.ADD, sum, product, flags & Flags.NUW);
    }
    Value fixed = Constants.integer(type, constant);
    if (sum == null || constant.isZero()) {
      return sum == null ? fixed : sum;
    }
    boolean isExact =
        terms.size() == 1
            && (flags & Flags.INBOUNDS) != 0
            && !constant.isNegative()
            && (flags & Flags.NUW) != 0;
    return builder.binary(
        Opcode.ADD, sum, fixed, isExact ? Flags.NUW | Flags.NSW : flags & Flags.NUW);
  }

  /** Whether an index in bytes subtracts the base's own address. */
  boolean cancelsBase() {
    for (Term term : terms) {
      Value subtracted = term.index.opcode() == Opcode.SUB ? term.index.operand(1) : term.index;
      if (subtracted != term.index
          && term.stride.isOne()
          && subtracted.type() == type
          && subtracted.opcode() == Opcode.PTRTOINT
          && subtracted.operand(0) == base) {
        return true;
      }
    }
    return false;
  }
}
