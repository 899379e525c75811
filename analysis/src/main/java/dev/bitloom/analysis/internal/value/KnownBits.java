package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import org.jspecify.annotations.Nullable;

/**
 * The bits that are zero and those that are one in every value of a set. No bit is in both.
 * Operations describe the results that are not poison; {@link BitArithmetic} has the harder ones.
 */
public final class KnownBits {
  private static final @Nullable KnownBits[] NARROW_UNKNOWN = new KnownBits[65];

  private final ApInt zeros;
  private final ApInt ones;
  private final boolean unknown;

  private KnownBits(ApInt zeros, ApInt ones) {
    this.zeros = zeros;
    this.ones = ones;
    this.unknown = zeros.isZero() && ones.isZero();
  }

  /** Contradictory facts describe poison or dead code, about which any claim holds; zero wins. */
  public static KnownBits of(ApInt zeros, ApInt ones) {
    return new KnownBits(zeros, zeros.intersects(ones) ? ones.andNot(zeros) : ones);
  }

  public static KnownBits unknown(int width) {
    KnownBits known = width < NARROW_UNKNOWN.length ? NARROW_UNKNOWN[width] : null;
    if (known == null) {
      known = new KnownBits(ApInt.zero(width), ApInt.zero(width));
      if (width < NARROW_UNKNOWN.length) {
        NARROW_UNKNOWN[width] = known;
      }
    }
    return known;
  }

  public static KnownBits constant(ApInt value) {
    return new KnownBits(value.not(), value);
  }

  /** The high bits that all values from {@code low} up to {@code high} share. */
  static KnownBits between(ApInt low, ApInt high) {
    ApInt shared = ApInt.highBits(low.width(), low.xor(high).countLeadingZeros());
    return new KnownBits(shared.andNot(low), shared.and(low));
  }

  public ApInt zeros() {
    return zeros;
  }

  /** The bits known to be one: the least value as unsigned, and the value itself if constant. */
  public ApInt ones() {
    return ones;
  }

  /** The bits that are known either way. */
  public ApInt mask() {
    return unknown ? zeros : zeros.or(ones);
  }

  public int width() {
    return zeros.width();
  }

  public boolean isUnknown() {
    return unknown;
  }

  public boolean isConstant() {
    return zeros.popCount() + ones.popCount() == width();
  }

  public boolean isNonZero() {
    return !ones.isZero();
  }

  public boolean isNegative() {
    return ones.isNegative();
  }

  public boolean isNonNegative() {
    return zeros.isNegative();
  }

  boolean hasKnownSign() {
    return isNegative() || isNonNegative();
  }

  public boolean allows(ApInt value) {
    return !value.intersects(zeros) && ones.isSubsetOf(value);
  }

  /** Whether some bit is known to differ. */
  public boolean differsFrom(KnownBits other) {
    return zeros.intersects(other.ones) || ones.intersects(other.zeros);
  }

  public ApInt unsignedMax() {
    return zeros.not();
  }

  public ApInt signedMin() {
    return isNonNegative() ? ones : ones.or(signBit());
  }

  public ApInt signedMax() {
    return isNegative() ? zeros.not() : zeros.or(signBit()).not();
  }

  public int minTrailingZeros() {
    return zeros.countTrailingOnes();
  }

  public int maxTrailingZeros() {
    return ones.countTrailingZeros();
  }

  public int minLeadingZeros() {
    return zeros.countLeadingOnes();
  }

  public int maxLeadingZeros() {
    return ones.countLeadingZeros();
  }

  public int minSignBits() {
    return Math.max(1, Math.max(zeros.countLeadingOnes(), ones.countLeadingOnes()));
  }

  public int maxActiveBits() {
    return width() - minLeadingZeros();
  }

  public int maxPopCount() {
    return width() - zeros.popCount();
  }

  /** What holds for a value that either description fits. */
  public KnownBits either(KnownBits other) {
    if (unknown || other.unknown) {
      return unknown ? this : other;
    }
    return new KnownBits(zeros.and(other.zeros), ones.and(other.ones));
  }

  /** What holds for a value that both descriptions fit. */
  public KnownBits both(KnownBits other) {
    if (unknown || other.unknown) {
      return other.unknown ? this : other;
    }
    return of(zeros.or(other.zeros), ones.or(other.ones));
  }

  public KnownBits withZeros(ApInt more) {
    return of(zeros.or(more), ones);
  }

  public KnownBits withOnes(ApInt more) {
    return of(zeros, ones.or(more));
  }

  public KnownBits withLeadingZeros(int count) {
    return withZeros(ApInt.highBits(width(), count));
  }

  public KnownBits withTrailingZeros(int count) {
    return withZeros(ApInt.lowBits(width(), count));
  }

  public KnownBits withSign(boolean negative) {
    return negative ? withOnes(signBit()) : withZeros(signBit());
  }

  /** Forgets the bits outside the mask. */
  public KnownBits only(ApInt mask) {
    return new KnownBits(zeros.and(mask), ones.and(mask));
  }

  public KnownBits not() {
    return new KnownBits(/* zeros= */ ones, /* ones= */ zeros);
  }

  public KnownBits and(KnownBits other) {
    return new KnownBits(zeros.or(other.zeros), ones.and(other.ones));
  }

  public KnownBits or(KnownBits other) {
    return new KnownBits(zeros.and(other.zeros), ones.or(other.ones));
  }

  public KnownBits xor(KnownBits other) {
    if (unknown || other.unknown) {
      return unknown ? this : other;
    }
    ApInt known = mask().and(other.mask());
    ApInt value = ones.xor(other.ones);
    return new KnownBits(known.andNot(value), known.and(value));
  }

  public KnownBits shl(int amount) {
    return new KnownBits(zeros.shl(amount).or(ApInt.lowBits(width(), amount)), ones.shl(amount));
  }

  public KnownBits lshr(int amount) {
    return new KnownBits(zeros.lshr(amount).or(ApInt.highBits(width(), amount)), ones.lshr(amount));
  }

  public KnownBits ashr(int amount) {
    return new KnownBits(zeros.ashr(amount), ones.ashr(amount));
  }

  /** Zero-extends or truncates. */
  public KnownBits zext(int width) {
    return new KnownBits(zeros.not().zext(width).not(), ones.zext(width));
  }

  /** Sign-extends or truncates. */
  public KnownBits sext(int width) {
    return new KnownBits(zeros.sext(width), ones.sext(width));
  }

  public KnownBits byteSwap() {
    return new KnownBits(zeros.byteSwap(), ones.byteSwap());
  }

  public KnownBits reverseBits() {
    return new KnownBits(zeros.reverseBits(), ones.reverseBits());
  }

  private ApInt signBit() {
    return ApInt.signedMin(width());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KnownBits that && zeros.equals(that.zeros) && ones.equals(that.ones);
  }

  @Override
  public int hashCode() {
    return 31 * zeros.hashCode() + ones.hashCode();
  }

  /** Returns the bits from the highest down, with {@code ?} for those that are unknown. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int i = width() - 1; i >= 0; i--) {
      text.append(zeros.testBit(i) ? '0' : ones.testBit(i) ? '1' : '?');
    }
    return text.toString();
  }
}
