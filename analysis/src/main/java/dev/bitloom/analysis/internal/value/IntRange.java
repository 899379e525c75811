package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The integers met when counting up from one to another, both included, wrapping around if need be;
 * or none at all. {@link RangeArithmetic} computes with them.
 */
public final class IntRange {
  /** The test {@code icmp predicate (x + offset), bound}. */
  public record Test(Predicate predicate, ApInt offset, ApInt bound) {}

  private static final IntRange[] NARROW_FULL = new IntRange[Long.SIZE + 1];

  static {
    for (int width = 1; width <= Long.SIZE; width++) {
      NARROW_FULL[width] = newFull(width);
    }
  }

  private final ApInt first;
  private final ApInt last;
  private final boolean empty;
  private final boolean full;

  private IntRange(ApInt first, ApInt last, boolean empty) {
    this.first = first;
    this.last = last;
    this.empty = empty;
    this.full = first.isZero() && last.isAllOnes();
  }

  public static IntRange full(int width) {
    return width <= Long.SIZE ? NARROW_FULL[width] : newFull(width);
  }

  private static IntRange newFull(int width) {
    return new IntRange(ApInt.zero(width), ApInt.allOnes(width), false);
  }

  public static IntRange empty(int width) {
    return new IntRange(ApInt.zero(width), ApInt.zero(width), true);
  }

  public static IntRange of(ApInt value) {
    return new IntRange(value, value, false);
  }

  public static IntRange closed(ApInt first, ApInt last) {
    return last.add(1).equals(first) ? full(first.width()) : new IntRange(first, last, false);
  }

  /** A range as attributes and metadata spell it; equal ends stand for every value. */
  public static IntRange halfOpen(ApInt first, ApInt end) {
    return closed(first, end.add(-1));
  }

  /** The values between the least and the greatest that the bits allow, in the given order. */
  public static IntRange of(KnownBits bits, boolean signed) {
    if (bits.isUnknown()) {
      return full(bits.width());
    }
    return signed
        ? closed(bits.signedMin(), bits.signedMax())
        : closed(bits.ones(), bits.unsignedMax());
  }

  /** Exactly the values {@code x} for which {@code icmp predicate x, bound} is true. */
  public static IntRange satisfying(Predicate predicate, ApInt bound) {
    int width = bound.width();
    return switch (predicate) {
      case EQ -> of(bound);
      case ULE -> closed(ApInt.zero(width), bound);
      case UGE -> closed(bound, ApInt.allOnes(width));
      case SLE -> closed(ApInt.signedMin(width), bound);
      case SGE -> closed(bound, ApInt.signedMax(width));
      default -> satisfying(predicate.inverse(), bound).inverse();
    };
  }

  /** The values {@code x} for which {@code icmp predicate x, y} is true for some {@code y}. */
  public static IntRange allowedBy(Predicate predicate, IntRange y) {
    if (y.empty) {
      return y;
    }
    return switch (predicate) {
      case EQ -> y;
      case NE -> y.single() != null ? y.inverse() : full(y.width());
      case ULT, ULE -> satisfying(predicate, y.unsignedMax());
      case UGT, UGE -> satisfying(predicate, y.unsignedMin());
      case SLT, SLE -> satisfying(predicate, y.signedMax());
      default -> satisfying(predicate, y.signedMin());
    };
  }

  public int width() {
    return first.width();
  }

  public ApInt first() {
    return first;
  }

  public ApInt last() {
    return last;
  }

  /** One less than the number of values, in a range that is not empty. */
  public ApInt span() {
    return last.sub(first);
  }

  public boolean isEmpty() {
    return empty;
  }

  public boolean isFull() {
    return full;
  }

  /** The only value, or null if there are more or none. */
  public @Nullable ApInt single() {
    return !empty && first.equals(last) ? first : null;
  }

  public ApInt unsignedMin() {
    return first.ule(last) ? first : ApInt.zero(width());
  }

  public ApInt unsignedMax() {
    return first.ule(last) ? last : ApInt.allOnes(width());
  }

  public ApInt signedMin() {
    return first.sle(last) ? first : ApInt.signedMin(width());
  }

  public ApInt signedMax() {
    return first.sle(last) ? last : ApInt.signedMax(width());
  }

  public boolean isNonNegative() {
    return !signedMin().isNegative();
  }

  public boolean contains(ApInt value) {
    return full
        || (!empty
            && (first.ule(last)
                ? first.ule(value) && value.ule(last)
                : first.ule(value) || value.ule(last)));
  }

  public boolean contains(IntRange other) {
    return !inverse().intersects(other);
  }

  public boolean intersects(IntRange other) {
    return !empty && !other.empty && (contains(other.first) || other.contains(first));
  }

  /** The outcome of comparing any value here with any in {@code other}, or null if it varies. */
  public @Nullable Boolean compare(Predicate predicate, IntRange other) {
    if (!intersects(allowedBy(predicate.inverse(), other))) {
      return true;
    }
    return intersects(allowedBy(predicate, other)) ? null : false;
  }

  public IntRange inverse() {
    if (empty || isFull()) {
      return empty ? full(width()) : empty(width());
    }
    return new IntRange(last.add(1), first.add(-1), false);
  }

  /** Exactly the values {@code x + offset}. */
  public IntRange plus(ApInt offset) {
    return empty ? this : closed(first.add(offset), last.add(offset));
  }

  /** Exactly the values {@code ~x}. */
  public IntRange not() {
    return empty ? this : closed(last.not(), first.not());
  }

  /** Exactly the values {@code -x}. */
  public IntRange negate() {
    return empty ? this : closed(last.negate(), first.negate());
  }

  /** The values in both, or null if they lie in two pieces. */
  public @Nullable IntRange exactIntersection(IntRange other) {
    if (empty || other.isFull()) {
      return this;
    }
    if (other.empty || isFull()) {
      return other;
    }
    boolean holdsStart = contains(other.first);
    if (holdsStart && other.contains(first) && !first.equals(other.first)) {
      return null;
    }
    if (!holdsStart && !other.contains(first)) {
      return empty(width());
    }
    ApInt start = holdsStart ? other.first : first;
    return new IntRange(
        start, last.sub(start).ule(other.last.sub(start)) ? last : other.last, false);
  }

  /** The values in either, or null if they lie in two pieces. */
  public @Nullable IntRange exactUnion(IntRange other) {
    if (full || other.empty) {
      return this;
    }
    if (other.full || empty) {
      return other;
    }
    IntRange neither = inverse().exactIntersection(other.inverse());
    return neither == null ? null : neither.inverse();
  }

  /** The smallest range with all the values that are in both. */
  public IntRange intersection(IntRange other) {
    IntRange exact = exactIntersection(other);
    return exact != null ? exact : smaller(this, other);
  }

  /** The smallest range with all the values that are in either. */
  public IntRange union(IntRange other) {
    IntRange exact = exactUnion(other);
    return exact != null ? exact : smaller(closed(first, other.last), closed(other.first, last));
  }

  private static IntRange smaller(IntRange a, IntRange b) {
    return a.span().ule(b.span()) ? a : b;
  }

  public IntRange zext(int width) {
    return empty ? empty(width) : closed(unsignedMin().zext(width), unsignedMax().zext(width));
  }

  public IntRange sext(int width) {
    return empty ? empty(width) : closed(signedMin().sext(width), signedMax().sext(width));
  }

  public IntRange trunc(int width) {
    if (empty) {
      return empty(width);
    }
    return span().activeBits() > width
        ? full(width)
        : closed(first.trunc(width), last.trunc(width));
  }

  public KnownBits knownBits() {
    return empty ? KnownBits.unknown(width()) : KnownBits.between(unsignedMin(), unsignedMax());
  }

  /** The simplest test for being in this range, which is neither empty nor full. */
  public Test asTest() {
    ApInt zero = ApInt.zero(width());
    ApInt end = last.add(1);
    if (first.equals(last)) {
      return new Test(Predicate.EQ, zero, first);
    }
    if (end.add(1).equals(first)) {
      return new Test(Predicate.NE, zero, end);
    }
    if (first.isSignedMin() || last.isSignedMax()) {
      return first.isSignedMin()
          ? new Test(Predicate.SLT, zero, end)
          : new Test(Predicate.SGT, zero, first.add(-1));
    }
    if (end.isZero()) {
      return new Test(Predicate.UGT, zero, first.add(-1));
    }
    return new Test(Predicate.ULT, first.negate(), end.sub(first));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IntRange that
        && empty == that.empty
        && first.equals(that.first)
        && last.equals(that.last);
  }

  @Override
  public int hashCode() {
    return 31 * first.hashCode() + last.hashCode();
  }

  @Override
  public String toString() {
    return empty ? "[]" : "[" + first + ", " + last + "]";
  }
}
