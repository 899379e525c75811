package dev.bitloom.ir.internal.number;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bitloom.ir.FloatFormat.DOUBLE;
import static dev.bitloom.ir.FloatFormat.FLOAT;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Predicate;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One implementation serves every format, so Java's own arithmetic can check it. */
class SoftFloatTest {
  private static final List<Double> SAMPLES = samples();

  private static List<Double> samples() {
    List<Double> magnitudes =
        new ArrayList<>(
            List.of(0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 3.0, 0x1p-53, 0x1.000001p0, 0x1p-150));
    magnitudes.addAll(List.of(Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, Double.NaN));
    magnitudes.add(Double.POSITIVE_INFINITY);
    Random random = new Random(1);
    for (int i = 0; i < 8; i++) {
      magnitudes.add(Math.scalb(random.nextDouble(), random.nextInt(60) - 30));
      magnitudes.add(Double.longBitsToDouble(random.nextLong()));
    }
    List<Double> samples = new ArrayList<>(magnitudes);
    magnitudes.forEach(x -> samples.add(-x));
    return samples;
  }

  @Test
  void binaryOperationsAgreeWithJava() {
    for (double x : SAMPLES) {
      for (double y : SAMPLES) {
        SoftFloat a = SoftFloat.of(DOUBLE, x);
        SoftFloat b = SoftFloat.of(DOUBLE, y);
        check(x + " + " + y, FloatMath.add(a, b), x + y);
        check(x + " - " + y, FloatMath.subtract(a, b), x - y);
        check(x + " * " + y, FloatMath.multiply(a, b), x * y);
        check(x + " / " + y, FloatMath.divide(a, b), x / y);
        check(x + " % " + y, FloatMath.mod(a, b), x % y);
        check(x + " rem " + y, FloatMath.remainder(a, b), Math.IEEEremainder(x, y));
        check(x + " min " + y, FloatMath.minimum(a, b), Math.min(x, y));
        check(
            x + " fma " + y,
            FloatMath.fma(a, b, SoftFloat.of(DOUBLE, -x * y)),
            Math.fma(x, y, -x * y));
        assertThat(a.compare(b) == Predicate.LESS).isEqualTo(x < y);
        assertThat(a.compare(b) == Predicate.EQUAL).isEqualTo(x == y);
      }
    }
  }

  @Test
  void unaryOperationsAgreeWithJava() {
    for (double x : SAMPLES) {
      SoftFloat a = SoftFloat.of(DOUBLE, x);
      check("sqrt " + x, FloatMath.sqrt(a), Math.sqrt(x));
      check("floor " + x, a.roundToIntegral(RoundingMode.FLOOR), Math.floor(x));
      check("ceil " + x, a.roundToIntegral(RoundingMode.CEILING), Math.ceil(x));
      check("rint " + x, a.roundToIntegral(RoundingMode.HALF_EVEN), Math.rint(x));
      check("float " + x, a.convert(FLOAT), (float) x);
      check("scale " + x, FloatMath.scale(a, -1030), Math.scalb(x, -1030));
      for (FloatFormat wide :
          List.of(FloatFormat.X86_FP80, FloatFormat.FP128, FloatFormat.PPC_FP128)) {
        check(wide + " " + x, a.convert(wide), x);
      }
      if (Double.isFinite(x)) {
        assertThat(a.toBigDecimal()).isEquivalentAccordingToCompareTo(new BigDecimal(x));
        assertThat(Decimals.parse(DOUBLE, Double.toString(x))).isEqualTo(a);
        assertThat(a.convertExactly(FLOAT) != null).isEqualTo((float) x == x);
      }
    }
  }

  private static void check(String what, SoftFloat actual, double expected) {
    assertWithMessage(what).that(actual.toDouble()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "HALF, 65519.9, 7bff",
    "HALF, 65520, 7c00",
    "HALF, 2.98023223876953125e-8, 0",
    "HALF, 2.98023223876953126e-8, 1",
    "BFLOAT, -1.5, bfc0",
    "DOUBLE, 1e99999999999999999999, 7ff0000000000000",
    "X86_FP80, 0.1, 3ffbcccccccccccccccd",
    "FP128, 0.1, 3ffb999999999999999999999999999a",
    "PPC_FP128, 9007199254740993, 3ff00000000000004340000000000000"
  })
  void parsesIntoEveryFormat(FloatFormat format, String text, String bits) {
    assertThat(Decimals.parse(format, text).bits().toUnsigned().toString(16)).isEqualTo(bits);
  }

  @Test
  void aDigitFarOutBreaksATie() {
    String tie = "1.000000059604644775390625" + "0".repeat(20_000);
    assertThat(Decimals.parse(FLOAT, tie).toDouble()).isEqualTo(1.0);
    assertThat(Decimals.parse(FLOAT, tie + "1").toDouble()).isEqualTo(0x1.000002p0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", ".5", "1.2.3", "1e", "1e+", "1x"})
  void refusesMalformedNumbers(String text) {
    assertThrows(NumberFormatException.class, () -> Decimals.parse(DOUBLE, text));
  }

  @Test
  void onlyAnExactConversionKeepsANaNSignaling() {
    SoftFloat signaling = SoftFloat.ofBits(FLOAT, ApInt.of(32, 0xff800001L));
    assertThat(signaling.convertExactly(DOUBLE).bits().longValue()).isEqualTo(0xfff0000020000000L);
    assertThat(signaling.convert(DOUBLE).bits().longValue()).isEqualTo(0xfff8000020000000L);
    assertThat(signaling.convertExactly(FloatFormat.HALF)).isNull();
  }

  @Test
  void convertsToIntegersOnlyInRange() {
    assertThat(SoftFloat.of(FLOAT, -128.9).toInteger(8, true)).isEqualTo(ApInt.of(8, -128));
    assertThat(SoftFloat.of(FLOAT, -0.9).toInteger(8, false)).isEqualTo(ApInt.zero(8));
    assertThat(SoftFloat.of(FLOAT, 128).toInteger(8, true)).isNull();
    assertThat(SoftFloat.of(FLOAT, -1).toInteger(8, false)).isNull();
  }
}
