package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What an old x86 back end cannot select runs there, and gives the right numbers. */
class UnselectableTest {
  private static final Release OLD = Release.LLVM_14;

  /**
   * Runs lines that each leave an i1 in {@code %ok}, and gives the number of the first that is
   * false.
   */
  private static int firstWrong(List<String> checks) {
    StringBuilder text =
        new StringBuilder(
            "; LLVM release 22\ntarget triple = \"x86_64-unknown-linux-gnu\"\ndefine i32 @main() {\n");
    for (int i = 0; i < checks.size(); i++) {
      text.append(
          (checks.get(i)
                  + "\nbr i1 %ok, label %good, label %bad\nbad:\nret i32 "
                  + (i + 1)
                  + "\ngood:\n")
              .replaceAll("(%\\w+|bad|good)\\b", "$1." + i));
    }
    IrModule module = Bitloom.parse(text + "ret i32 0\n}\n");
    Bitloom.convert(module, OLD);
    Llvm.Result result = Llvm.require(OLD.number(), "lli").run("lli", Bitloom.toBitcode(module));
    assertThat(result.errors()).isEmpty();
    return result.status();
  }

  @Test
  void wideDivision() {
    Random random = new Random(1);
    List<String> checks = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      boolean signed = i % 2 == 0;
      BigInteger a = new BigInteger(signed ? 199 : 200, random);
      BigInteger b =
          new BigInteger(i < 4 ? a.bitLength() : random.nextInt(1, 199), random).setBit(0);
      a = signed && random.nextBoolean() ? a.negate() : a;
      b = signed && random.nextBoolean() ? b.negate() : b;
      String sign = signed ? "s" : "u";
      checks.add(
          "%%r = %sdiv i200 %s, %s\n%%ok = icmp eq i200 %%r, %s"
              .formatted(sign, a, b, a.divide(b)));
      checks.add(
          "%%r = %srem i200 %s, %s\n%%ok = icmp eq i200 %%r, %s"
              .formatted(sign, a, b, a.remainder(b)));
    }
    assertThat(firstWrong(checks)).isEqualTo(0);
  }

  @Test
  void bfloatArithmetic() {
    Map<String, Integer> bits =
        ImmutableMap.of(
            // 1 + 2^-8 is a tie, which goes to the even neighbour; so is the next one up.
            "fadd bfloat 0xR3F80, 0xR3B80", 0x3F80,
            "fadd bfloat 0xR3F81, 0xR3B80", 0x3F82,
            "fmul bfloat 0xR7F7F, 0xR4000", 0x7F80,
            "fdiv bfloat 0xR3F80, 0xR4040", 0x3EAB,
            "fneg bfloat 0xR3F80", 0xBF80,
            // Just above and just below a tie, by less than a float can tell.
            "fptrunc double 0x3FF0100000000001 to bfloat", 0x3F81,
            "fptrunc double 0xBFF02FFFFFFFFFFF to bfloat", 0xBF81,
            "sitofp i32 1077936129 to bfloat", 0x4E81);
    List<String> checks = new ArrayList<>(List.of("%ok = fcmp olt bfloat 0xRBF80, 0xR3F80"));
    bits.forEach(
        (code, expected) ->
            checks.add(
                "%r = "
                    + code
                    + "\n%b = bitcast bfloat %r to i16\n%ok = icmp eq i16 %b, "
                    + expected));
    assertThat(firstWrong(checks)).isEqualTo(0);
  }
}
