package dev.bitloom.ir;

import dev.bitloom.ir.internal.Interner;
import dev.bitloom.ir.internal.Limits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value that is known before the program runs. But for globals, constants are immutable, interned
 * and in one canonical form, so equal ones are {@code ==}. They keep no list of their uses.
 */
public abstract sealed class Constant extends Value
    permits IntConstant,
        FloatConstant,
        NullConstant,
        UndefConstant,
        AggregateConstant,
        DataConstant,
        ConstantExpr,
        SymbolConstant,
        BlockAddress,
        InlineAsm,
        GlobalValue {
  private final int depth;
  final int treeSize;

  /** This constant as metadata. It is set once, under the metadata table's lock. */
  @Nullable ValueMetadata asMetadata;

  Constant(Type type) {
    super(type);
    this.depth = 0;
    this.treeSize = 1;
  }

  Constant(Type type, Opcode opcode, Constant[] operands, @Nullable Object detail) {
    super(type, opcode, operands, detail);
    int deepest = 0;
    long size = 1;
    for (Constant operand : operands) {
      deepest = Math.max(deepest, operand.depth);
      size += operand.treeSize;
    }
    if (deepest >= Limits.CONSTANT_DEPTH) {
      throw new UnsupportedIrException(
          "constants nest more than " + Limits.CONSTANT_DEPTH + " deep");
    }
    this.depth = deepest + 1;
    this.treeSize = (int) Math.min(size, Integer.MAX_VALUE);
  }

  /** The same as {@link #operand}, which for a constant is a constant. */
  public final Constant constantOperand(int index) {
    return (Constant) operands[index];
  }

  /** A copy, without the call into the JVM that {@code clone} costs until C2 compiles it. */
  static Constant[] copyOf(Constant[] constants) {
    Constant[] copy = new Constant[constants.length];
    System.arraycopy(constants, 0, copy, 0, copy.length);
    return copy;
  }

  /** Whether every bit is zero. */
  public boolean isZero() {
    return false;
  }

  /** Whether this is {@code poison} as a whole. */
  public boolean isPoison() {
    return false;
  }

  /**
   * A lane, element or field; null if it is out of range or this is not spelled out, as with an
   * expression.
   */
  public @Nullable Constant element(long index) {
    return null;
  }

  /**
   * What every lane of a vector holds, fixed or scalable; null if they differ or it is no vector.
   */
  public @Nullable Constant splatValue() {
    return type().isVector() ? element(0) : null;
  }

  final boolean hasElement(long index) {
    return Long.compareUnsigned(index, type().elementCount()) < 0;
  }

  /** Hashes what {@link #hasContentOf} compares. */
  int contentHash() {
    int hash = Interner.mix(type().id() * 31 + opcode().ordinal(), flags);
    for (Value operand : operands) {
      hash = Interner.mix(hash, operand.id);
    }
    return hash * 31 + Objects.hashCode(detail);
  }

  /** Whether a constant of the same class and type is the same as this one. */
  boolean hasContentOf(Constant other) {
    return opcode() == other.opcode()
        && flags == other.flags
        && Objects.equals(detail, other.detail)
        && Interner.areSame(operands, other.operands);
  }
}
