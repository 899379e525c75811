package dev.bitloom.ir;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks both representations against plain {@link BigInteger} arithmetic. */
class ApIntTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 32, 63, 64, 65, 128, 200})
  void agreesWithBigInteger(int width) {
    List<BigInteger> samples = samples(width);
    for (BigInteger x : samples) {
      checkUnary(width, x);
      for (BigInteger y : samples) {
        checkArithmetic(width, x, y);
        checkOverflow(width, x, y);
      }
    }
  }

  private static List<BigInteger> samples(int width) {
    Random random = new Random(width);
    List<BigInteger> samples = new ArrayList<>();
    for (int bit : new int[] {0, width / 2, width - 1, width}) {
      for (int step = -1; step <= 1; step++) {
        samples.add(wrap(BigInteger.ONE.shiftLeft(bit).add(BigInteger.valueOf(step)), width));
      }
      samples.add(new BigInteger(bit, random));
    }
    return samples;
  }

  private static void checkUnary(int width, BigInteger x) {
    ApInt a = ApInt.of(width, x);
    BigInteger signed = signed(x, width);
    assertThat(a.toSigned()).isEqualTo(signed);
    assertThat(ApInt.ofWords(width, a.words())).isEqualTo(a);
    assertThat(a.popCount()).isEqualTo(x.bitCount());
    assertThat(a.activeBits()).isEqualTo(x.bitLength());
    assertThat(a.significantBits()).isEqualTo(signed.bitLength() + 1);
    assertThat(a.countTrailingOnes()).isEqualTo(x.add(BigInteger.ONE).getLowestSetBit());
    assertThat(a.isOne()).isEqualTo(x.equals(BigInteger.ONE));
    assertThat(a.isAllOnes()).isEqualTo(x.bitCount() == width);
    assertThat(a.zext(width + 70).toUnsigned()).isEqualTo(x);
    assertThat(a.sext(width + 70).toSigned()).isEqualTo(signed);
    assertThat(a.reverseBits().countLeadingZeros()).isEqualTo(a.countTrailingZeros());
    for (int amount : new int[] {0, 1, width - 1, width, width + 64}) {
      check("shl", a.shl(amount), x.shiftLeft(amount));
      check("lshr", a.lshr(amount), x.shiftRight(amount));
      check("ashr", a.ashr(amount), signed.shiftRight(amount));
      assertThat(a.ushlOverflows(amount)).isEqualTo(x.shiftLeft(amount).bitLength() > width);
      assertThat(a.sshlOverflows(amount)).isEqualTo(signed.shiftLeft(amount).bitLength() >= width);
    }
  }

  private static void checkArithmetic(int width, BigInteger x, BigInteger y) {
    ApInt a = ApInt.of(width, x);
    ApInt b = ApInt.of(width, y);
    check("add", a.add(b), x.add(y));
    check("sub", a.sub(b), x.subtract(y));
    check("mul", a.mul(b), x.multiply(y));
    check("xor", a.xor(b), x.xor(y));
    assertThat(a.isSubsetOf(b)).isEqualTo(x.andNot(y).signum() == 0);
    assertThat(a.ult(b)).isEqualTo(x.compareTo(y) < 0);
    assertThat(a.slt(b)).isEqualTo(signed(x, width).compareTo(signed(y, width)) < 0);
    if (y.signum() != 0) {
      check("udiv", a.udiv(b), x.divide(y));
      check("urem", a.urem(b), x.remainder(y));
      check("sdiv", a.sdiv(b), signed(x, width).divide(signed(y, width)));
      check("srem", a.srem(b), signed(x, width).remainder(signed(y, width)));
    }
  }

  private static void checkOverflow(int width, BigInteger x, BigInteger y) {
    ApInt a = ApInt.of(width, x);
    ApInt b = ApInt.of(width, y);
    BigInteger p = signed(x, width);
    BigInteger q = signed(y, width);
    assertThat(a.uaddOverflows(b)).isEqualTo(x.add(y).bitLength() > width);
    assertThat(a.umulOverflows(b)).isEqualTo(x.multiply(y).bitLength() > width);
    assertThat(a.saddOverflows(b)).isEqualTo(p.add(q).bitLength() >= width);
    assertThat(a.ssubOverflows(b)).isEqualTo(p.subtract(q).bitLength() >= width);
    assertThat(a.smulOverflows(b)).isEqualTo(p.multiply(q).bitLength() >= width);
  }

  private static void check(String operation, ApInt actual, BigInteger exact) {
    assertWithMessage(operation).that(actual.toUnsigned()).isEqualTo(wrap(exact, actual.width()));
  }

  private static BigInteger wrap(BigInteger value, int width) {
    return value.mod(BigInteger.ONE.shiftLeft(width));
  }

  private static BigInteger signed(BigInteger value, int width) {
    return value.testBit(width - 1) ? value.subtract(BigInteger.ONE.shiftLeft(width)) : value;
  }

  @Test
  void swapsBytesAcrossWords() {
    ApInt value = ApInt.of(80, new BigInteger("0102030405060708090a", 16));
    assertThat(value.byteSwap().toUnsigned().toString(16)).isEqualTo("a090807060504030201");
  }

  @Test
  void refusesMixedWidths() {
    assertThrows(IllegalArgumentException.class, () -> ApInt.one(8).add(ApInt.one(9)));
  }
}
