package dev.bitloom.ir;

import java.math.BigInteger;

/**
 * An immutable integer of a fixed bit width. Like LLVM's integers it has no sign of its own:
 * arithmetic wraps, and each operation says how it reads the bits. The operands of a binary
 * operation must have the same width.
 */
public final class ApInt {
  /** By width: the values that analyses ask for all the time. */
  private static final ApInt[] ZERO = new ApInt[65];

  private static final ApInt[] ALL_ONES = new ApInt[65];

  static {
    for (int width = 1; width <= 64; width++) {
      ZERO[width] = of(width, 0);
      ALL_ONES[width] = of(width, -1);
    }
  }

  private final int width;

  /** The low 64 bits, zero-extended. This is the whole value up to 64 bits. */
  private final long low;

  /** Beyond 64 bits, the value read as signed, so that a very wide -1 stays small. */
  private final BigInteger wide;

  private ApInt(int width, long low, BigInteger wide) {
    this.width = width;
    this.low = low;
    this.wide = wide;
  }

  /** Returns {@code value} sign-extended or truncated to {@code width} bits. */
  public static ApInt of(int width, long value) {
    if (width > 64) {
      return new ApInt(width, value, BigInteger.valueOf(value));
    }
    if (width < 1) {
      throw new IllegalArgumentException("an integer needs at least one bit, not " + width);
    }
    return new ApInt(width, value & (-1L >>> -width), BigInteger.ZERO);
  }

  /** Returns the low {@code width} bits of {@code value} in two's complement. */
  public static ApInt of(int width, BigInteger value) {
    if (width <= 64) {
      return of(width, value.longValue());
    }
    BigInteger signed = value;
    if (value.bitLength() >= width) {
      BigInteger modulus = BigInteger.ONE.shiftLeft(width);
      BigInteger unsigned = value.and(modulus.subtract(BigInteger.ONE));
      signed = unsigned.testBit(width - 1) ? unsigned.subtract(modulus) : unsigned;
    }
    return new ApInt(width, signed.longValue(), signed);
  }

  /** Returns {@code value} zero-extended or truncated to {@code width} bits. */
  public static ApInt ofUnsigned(int width, long value) {
    return width > 64 ? of(64, value).zext(width) : of(width, value);
  }

  /** Returns the integer made of 64-bit words, lowest first; missing words are zero. */
  public static ApInt ofWords(int width, long... words) {
    if (width <= 64) {
      return of(width, words.length == 0 ? 0 : words[0]);
    }
    byte[] bytes = new byte[words.length * 8];
    for (int i = 0; i < bytes.length; i++) {
      bytes[bytes.length - 1 - i] = (byte) (words[i >> 3] >>> (i * 8));
    }
    return of(width, new BigInteger(1, bytes));
  }

  /** Returns 0. */
  public static ApInt zero(int width) {
    return width >= 1 && width <= 64 ? ZERO[width] : of(width, 0);
  }

  /** Returns 1. */
  public static ApInt one(int width) {
    return of(width, 1);
  }

  /** Returns -1, which is the largest unsigned value. */
  public static ApInt allOnes(int width) {
    return width >= 1 && width <= 64 ? ALL_ONES[width] : of(width, -1);
  }

  /** Returns the most negative value, which is also the mask of the sign bit. */
  public static ApInt signedMin(int width) {
    return oneBit(width, width - 1);
  }

  /** Returns the most positive value. */
  public static ApInt signedMax(int width) {
    return lowBits(width, width - 1);
  }

  /** Returns the value with only this bit set, counted from the lowest. */
  public static ApInt oneBit(int width, int position) {
    return width <= 64 && position < width ? of(width, 1L << position) : one(width).shl(position);
  }

  /** Returns a mask of the lowest {@code count} bits, or of all if there are fewer. */
  public static ApInt lowBits(int width, int count) {
    if (count >= width) {
      return allOnes(width);
    }
    return width <= 64 ? of(width, (1L << count) - 1) : allOnes(width).shl(count).not();
  }

  /** Returns a mask of the highest {@code count} bits, or of all if there are fewer. */
  public static ApInt highBits(int width, int count) {
    return allOnes(width).shl(Math.max(0, width - count));
  }

  /** Returns the number of bits. */
  public int width() {
    return width;
  }

  /** Returns the low 64 bits, zero-extended. */
  public long longValue() {
    return low;
  }

  /** Returns the low 64 bits, sign-extended. */
  public long signedLongValue() {
    return isSmall() ? low << -width >> -width : low;
  }

  /** Returns the unsigned value, or {@code limit} if that is smaller. */
  public int limitedValue(int limit) {
    return activeBits() > 31 ? limit : Math.min((int) low, limit);
  }

  /** Returns the value read as signed. */
  public BigInteger toSigned() {
    return isSmall() ? BigInteger.valueOf(signedLongValue()) : wide;
  }

  /** Returns the value read as unsigned. */
  public BigInteger toUnsigned() {
    BigInteger signed = toSigned();
    return signed.signum() < 0 ? signed.add(BigInteger.ONE.shiftLeft(width)) : signed;
  }

  /** Returns all the 64-bit words, lowest first; the unused bits of the last are zero. */
  public long[] words() {
    if (isSmall()) {
      return new long[] {low};
    }
    long[] words = new long[(width + 63) / 64];
    byte[] bytes = toUnsigned().toByteArray();
    for (int i = 0; i < Math.min(bytes.length, words.length * 8); i++) {
      words[i >> 3] |= (bytes[bytes.length - 1 - i] & 0xFFL) << (i * 8);
    }
    return words;
  }

  /** Whether no bit is set. */
  public boolean isZero() {
    return low == 0 && (isSmall() || wide.signum() == 0);
  }

  /** Whether only the lowest bit is set. */
  public boolean isOne() {
    return low == 1 && wide.bitLength() <= 1;
  }

  /** Whether every bit is set. */
  public boolean isAllOnes() {
    return isSmall() ? low == -1L >>> -width : low == -1 && wide.bitLength() == 0;
  }

  /** Whether the highest bit is set. */
  public boolean isNegative() {
    return testBit(width - 1);
  }

  /** Whether the value is greater than zero when read as signed. */
  public boolean isPositive() {
    return !isNegative() && !isZero();
  }

  /** Whether only the highest bit is set. */
  public boolean isSignedMin() {
    return countTrailingZeros() == width - 1;
  }

  /** Whether all but the highest bit are set. */
  public boolean isSignedMax() {
    return countTrailingOnes() == width - 1;
  }

  /** Whether exactly one bit is set, even the highest. */
  public boolean isPowerOfTwo() {
    return popCount() == 1;
  }

  /** Whether the value is one or more ones with only zeros above them. */
  public boolean isMask() {
    return !isZero() && popCount() == activeBits();
  }

  /** Whether a bit is set, counted from the lowest; false beyond the width. */
  public boolean testBit(int position) {
    return position < width && (isSmall() ? (low >>> position & 1) != 0 : wide.testBit(position));
  }

  /** Whether some bit is set in both values. */
  public boolean intersects(ApInt other) {
    return smallWith(other) ? (low & other.low) != 0 : !and(other).isZero();
  }

  /** Whether every bit that is set here is set in {@code other}. */
  public boolean isSubsetOf(ApInt other) {
    return smallWith(other) ? (low & ~other.low) == 0 : wide.andNot(other.wide).signum() == 0;
  }

  /** Counts the set bits. */
  public int popCount() {
    if (isSmall()) {
      return Long.bitCount(low);
    }
    return wide.signum() < 0 ? width - wide.bitCount() : wide.bitCount();
  }

  /** Counts the zeros above the highest one; the width for zero. */
  public int countLeadingZeros() {
    return width - activeBits();
  }

  /** Counts the ones above the highest zero. */
  public int countLeadingOnes() {
    return isNegative() ? signBits() : 0;
  }

  /** Counts the zeros below the lowest one; the width for zero. */
  public int countTrailingZeros() {
    if (isZero()) {
      return width;
    }
    return isSmall() ? Long.numberOfTrailingZeros(low) : wide.getLowestSetBit();
  }

  /** Counts the ones below the lowest zero. */
  public int countTrailingOnes() {
    return isSmall() ? Long.numberOfTrailingZeros(~low) : not().countTrailingZeros();
  }

  /** Returns the fewest bits that hold the value as unsigned. */
  public int activeBits() {
    if (isSmall()) {
      return 64 - Long.numberOfLeadingZeros(low);
    }
    return wide.signum() < 0 ? width : wide.bitLength();
  }

  /** Returns the fewest bits that hold the value as signed. */
  public int significantBits() {
    long value = signedLongValue();
    return isSmall() ? 65 - Long.numberOfLeadingZeros(value ^ (value >> 63)) : wide.bitLength() + 1;
  }

  /** Returns how many of the highest bits equal the sign bit, itself included. */
  public int signBits() {
    return width - significantBits() + 1;
  }

  /** Returns the position of the highest set bit, or -1 for zero. */
  public int log2() {
    return activeBits() - 1;
  }

  /** Returns the wrapped sum. */
  public ApInt add(ApInt other) {
    return smallWith(other) ? with(low + other.low) : with(wide.add(other.wide));
  }

  /** Adds a signed amount, and wraps. */
  public ApInt add(long amount) {
    return isSmall() ? with(low + amount) : add(with(amount));
  }

  /** Returns the wrapped difference. */
  public ApInt sub(ApInt other) {
    return smallWith(other) ? with(low - other.low) : with(wide.subtract(other.wide));
  }

  /** Returns the low bits of the product. */
  public ApInt mul(ApInt other) {
    return smallWith(other) ? with(low * other.low) : with(wide.multiply(other.wide));
  }

  /** Like the other divisions, throws {@link ArithmeticException} if the divisor is zero. */
  public ApInt udiv(ApInt other) {
    return smallWith(other)
        ? with(Long.divideUnsigned(low, other.low))
        : with(toUnsigned().divide(other.toUnsigned()));
  }

  /** Returns the unsigned remainder. */
  public ApInt urem(ApInt other) {
    return smallWith(other)
        ? with(Long.remainderUnsigned(low, other.low))
        : with(toUnsigned().remainder(other.toUnsigned()));
  }

  /** Returns the signed quotient, rounded towards zero. */
  public ApInt sdiv(ApInt other) {
    return smallWith(other)
        ? with(signedLongValue() / other.signedLongValue())
        : with(wide.divide(other.wide));
  }

  /** Returns the signed remainder, which has this value's sign. */
  public ApInt srem(ApInt other) {
    return smallWith(other)
        ? with(signedLongValue() % other.signedLongValue())
        : with(wide.remainder(other.wide));
  }

  /** Returns the two's complement. */
  public ApInt negate() {
    return isSmall() ? with(-low) : with(wide.negate());
  }

  /** Returns the magnitude; that of the most negative value is itself. */
  public ApInt abs() {
    return isNegative() ? negate() : this;
  }

  /** Flips every bit. */
  public ApInt not() {
    return isSmall() ? with(~low) : with(wide.not());
  }

  /** Returns the bits that are set in both. */
  public ApInt and(ApInt other) {
    return smallWith(other) ? with(low & other.low) : with(wide.and(other.wide));
  }

  /** Returns the bits that are set here and not in {@code other}. */
  public ApInt andNot(ApInt other) {
    return smallWith(other) ? with(low & ~other.low) : with(wide.andNot(other.wide));
  }

  /** Returns the bits that are set in either. */
  public ApInt or(ApInt other) {
    return smallWith(other) ? with(low | other.low) : with(wide.or(other.wide));
  }

  /** Returns the bits that differ. */
  public ApInt xor(ApInt other) {
    return smallWith(other) ? with(low ^ other.low) : with(wide.xor(other.wide));
  }

  /** Like the other shifts, takes any amount that is not negative, even beyond the width. */
  public ApInt shl(int amount) {
    if (amount >= width) {
      return with(0);
    }
    return isSmall() ? with(low << amount) : with(wide.shiftLeft(amount));
  }

  /** Shifts right, filling with zeros. */
  public ApInt lshr(int amount) {
    if (amount >= width) {
      return with(0);
    }
    return isSmall() ? with(low >>> amount) : with(toUnsigned().shiftRight(amount));
  }

  /** Shifts right, filling with the sign. */
  public ApInt ashr(int amount) {
    int bounded = Math.min(amount, width - 1);
    return isSmall() ? with(signedLongValue() >> bounded) : with(wide.shiftRight(bounded));
  }

  /** Rotates towards the high end; a negative amount rotates the other way. */
  public ApInt rotateLeft(int amount) {
    int bounded = Math.floorMod(amount, width);
    return shl(bounded).or(lshr(width - bounded));
  }

  /** Swaps the highest bit with the lowest, and so on. */
  public ApInt reverseBits() {
    long[] words = words();
    long[] reversed = new long[words.length];
    for (int i = 0; i < words.length; i++) {
      reversed[words.length - 1 - i] = Long.reverse(words[i]);
    }
    return ofWords(words.length * 64, reversed).extract(words.length * 64 - width, width);
  }

  /** Reverses the bytes of a value whose width is a multiple of 8. */
  public ApInt byteSwap() {
    long[] words = words();
    long[] swapped = new long[words.length];
    for (int i = 0; i < words.length; i++) {
      swapped[words.length - 1 - i] = Long.reverseBytes(words[i]);
    }
    return ofWords(words.length * 64, swapped).extract(words.length * 64 - width, width);
  }

  /** Zero-extends, or truncates if {@code newWidth} is smaller. */
  public ApInt zext(int newWidth) {
    if (newWidth == width) {
      return this;
    }
    return newWidth <= 64 ? of(newWidth, low) : of(newWidth, toUnsigned());
  }

  /** Sign-extends, or truncates if {@code newWidth} is smaller. */
  public ApInt sext(int newWidth) {
    return isSmall() ? of(newWidth, signedLongValue()) : of(newWidth, wide);
  }

  /** Keeps the lowest {@code newWidth} bits. */
  public ApInt trunc(int newWidth) {
    return sext(newWidth);
  }

  /** Returns {@code count} bits, starting at bit {@code position}. */
  public ApInt extract(int position, int count) {
    return lshr(position).zext(count);
  }

  /** Compares as {@link Long#compareUnsigned} does. */
  public int compareUnsigned(ApInt other) {
    if (smallWith(other)) {
      return Long.compareUnsigned(low, other.low);
    }
    return isNegative() == other.isNegative() ? compareSigned(other) : other.compareSigned(this);
  }

  /** Compares as {@link Long#compare} does. */
  public int compareSigned(ApInt other) {
    return smallWith(other)
        ? Long.compare(signedLongValue(), other.signedLongValue())
        : wide.compareTo(other.wide);
  }

  /** Unsigned {@code <}. */
  public boolean ult(ApInt other) {
    return compareUnsigned(other) < 0;
  }

  /** Unsigned {@code <=}. */
  public boolean ule(ApInt other) {
    return compareUnsigned(other) <= 0;
  }

  /** Unsigned {@code >}. */
  public boolean ugt(ApInt other) {
    return compareUnsigned(other) > 0;
  }

  /** Unsigned {@code >=}. */
  public boolean uge(ApInt other) {
    return compareUnsigned(other) >= 0;
  }

  /** Signed {@code <}. */
  public boolean slt(ApInt other) {
    return compareSigned(other) < 0;
  }

  /** Signed {@code <=}. */
  public boolean sle(ApInt other) {
    return compareSigned(other) <= 0;
  }

  /** Signed {@code >}. */
  public boolean sgt(ApInt other) {
    return compareSigned(other) > 0;
  }

  /** Signed {@code >=}. */
  public boolean sge(ApInt other) {
    return compareSigned(other) >= 0;
  }

  /** Returns the smaller, read as unsigned. */
  public ApInt umin(ApInt other) {
    return ule(other) ? this : other;
  }

  /** Returns the larger, read as unsigned. */
  public ApInt umax(ApInt other) {
    return uge(other) ? this : other;
  }

  /** Returns the smaller, read as signed. */
  public ApInt smin(ApInt other) {
    return sle(other) ? this : other;
  }

  /** Returns the larger, read as signed. */
  public ApInt smax(ApInt other) {
    return sge(other) ? this : other;
  }

  /** Whether the unsigned sum wraps. */
  public boolean uaddOverflows(ApInt other) {
    return add(other).ult(this);
  }

  /** Whether the signed sum wraps. */
  public boolean saddOverflows(ApInt other) {
    return isNegative() == other.isNegative() && add(other).isNegative() != isNegative();
  }

  /** Whether the unsigned difference wraps. */
  public boolean usubOverflows(ApInt other) {
    return ult(other);
  }

  /** Whether the signed difference wraps. */
  public boolean ssubOverflows(ApInt other) {
    return isNegative() != other.isNegative() && sub(other).isNegative() != isNegative();
  }

  /** Whether the unsigned product wraps. */
  public boolean umulOverflows(ApInt other) {
    int bits = activeBits() + other.activeBits();
    if (bits != width + 1 || isZero() || other.isZero()) {
      return bits > width;
    }
    return !mul(other).udiv(other).equals(this);
  }

  /** Whether the signed product wraps. */
  public boolean smulOverflows(ApInt other) {
    if (!smallWith(other)) {
      return wide.multiply(other.wide).bitLength() >= width;
    }
    long product = signedLongValue() * other.signedLongValue();
    return Math.multiplyHigh(signedLongValue(), other.signedLongValue()) != product >> 63
        || product << -width >> -width != product;
  }

  /** Whether this is the most negative value and the divisor is -1. */
  public boolean sdivOverflows(ApInt other) {
    return isSignedMin() && other.isAllOnes();
  }

  /** Whether shifting left by {@code amount} loses a set bit. */
  public boolean ushlOverflows(int amount) {
    return amount > countLeadingZeros() && !isZero();
  }

  /** Whether shifting left by {@code amount} loses the sign or a bit that differs from it. */
  public boolean sshlOverflows(int amount) {
    return amount >= signBits() && !isZero();
  }

  /** Adds, clamping to the unsigned range. */
  public ApInt uaddSat(ApInt other) {
    return uaddOverflows(other) ? with(-1) : add(other);
  }

  /** Subtracts, clamping at zero. */
  public ApInt usubSat(ApInt other) {
    return ult(other) ? with(0) : sub(other);
  }

  /** Multiplies, clamping to the unsigned range. */
  public ApInt umulSat(ApInt other) {
    return umulOverflows(other) ? with(-1) : mul(other);
  }

  /** Shifts left, clamping to the unsigned range. */
  public ApInt ushlSat(int amount) {
    return ushlOverflows(amount) ? with(-1) : shl(amount);
  }

  /** Adds, clamping to the signed range. */
  public ApInt saddSat(ApInt other) {
    return saddOverflows(other) ? signedLimit(isNegative()) : add(other);
  }

  /** Subtracts, clamping to the signed range. */
  public ApInt ssubSat(ApInt other) {
    return ssubOverflows(other) ? signedLimit(isNegative()) : sub(other);
  }

  /** Multiplies, clamping to the signed range. */
  public ApInt smulSat(ApInt other) {
    return smulOverflows(other) ? signedLimit(isNegative() != other.isNegative()) : mul(other);
  }

  /** Shifts left, clamping to the signed range. */
  public ApInt sshlSat(int amount) {
    return sshlOverflows(amount) ? signedLimit(isNegative()) : shl(amount);
  }

  private ApInt signedLimit(boolean negative) {
    return negative ? signedMin(width) : signedMax(width);
  }

  private boolean isSmall() {
    return width <= 64;
  }

  private boolean smallWith(ApInt other) {
    if (width != other.width) {
      throw widthMismatch(other);
    }
    return isSmall();
  }

  private IllegalArgumentException widthMismatch(ApInt other) {
    return new IllegalArgumentException("cannot combine i" + width + " with i" + other.width);
  }

  private ApInt with(long value) {
    if (!isSmall()) {
      return of(width, value);
    }
    long bits = value & (-1L >>> -width);
    return bits == low ? this : bits == 0 ? ZERO[width] : new ApInt(width, bits, wide);
  }

  private ApInt with(BigInteger value) {
    return of(width, value);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ApInt that
        && width == that.width
        && low == that.low
        && (isSmall() || wide.equals(that.wide));
  }

  @Override
  public int hashCode() {
    return 31 * width + (isSmall() ? Long.hashCode(low) : wide.hashCode());
  }

  /** Returns the value in decimal, read as signed, as IR text spells it. */
  @Override
  public String toString() {
    return isSmall() ? Long.toString(signedLongValue()) : wide.toString();
  }
}
