package dev.bitloom.passes.internal.fold;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.parser.internal.IrParser;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Has real LLVM fold the same random operations, in the formats and widths that Java lacks. */
class ConstantFoldTest {
  private static final int ROUNDS = 12;
  private static final List<String> INTEGERS =
      List.of("i3", "i33", "i64", "i65", "i128", "<3 x i7>");
  private static final List<String> FLOATS =
      List.of("half", "bfloat", "float", "double", "x86_fp80", "fp128");

  private final Random random = new Random(2);
  private final StringBuilder text = new StringBuilder();
  private int count;

  @Test
  void agreesWithLlvm() {
    Llvm llvm = Llvm.require(22);
    for (int round = 0; round < ROUNDS; round++) {
      INTEGERS.forEach(this::addIntegerOperations);
      FLOATS.forEach(this::addFloatOperations);
    }
    byte[] source = text.toString().getBytes(StandardCharsets.US_ASCII);
    IrModule theirs = IrParser.parse(llvm.disassemble(llvm.optimize(source, "instsimplify")));
    IrModule ours = IrParser.parse(text.toString());
    int compared = 0;
    for (int i = 0; i < count; i++) {
      Instruction operation = ours.function("f" + i).entryBlock().first();
      Value expected = theirs.function("f" + i).entryBlock().terminator().operand(0);
      Constant folded = new ConstantFold(ours.dataLayout()).fold(operation);
      assertWithMessage("f%s: %s", i, operation).that(folded).isNotNull();
      if (expected instanceof Constant constant && !constant.isPoison()) {
        assertWithMessage("f%s: %s", i, operation).that(spell(folded)).isEqualTo(spell(constant));
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(count / 2);
  }

  private void addIntegerOperations(String type) {
    for (String opcode : "add sub mul udiv sdiv urem srem and or xor".split(" ")) {
      add(type, opcode + " " + type + " " + integer(type) + ", " + integer(type));
    }
    for (String name : "smin umax sadd.sat usub.sat".split(" ")) {
      call(type, name, integer(type), integer(type));
    }
    call(type, "fshr", integer(type), integer(type), integer(type));
    call(type, "bitreverse", integer(type));
    call(type, "ctpop", integer(type));
    for (String real : type.startsWith("<") ? List.<String>of() : FLOATS) {
      add(real, "sitofp " + type + " " + integer(type) + " to " + real);
      add(type, "fptoui " + real + " " + real(real) + " to " + type);
    }
  }

  private void addFloatOperations(String type) {
    for (String opcode : "fadd fsub fmul fdiv frem".split(" ")) {
      add(type, opcode + " " + type + " " + real(type) + ", " + real(type));
    }
    for (String name : "floor ceil round roundeven".split(" ")) {
      call(type, name, real(type));
    }
    call(type, "fma", real(type), real(type), real(type));
    add("i1", "fcmp ult " + type + " " + real(type) + ", " + real(type));
    if (!type.equals("fp128")) {
      add("fp128", "fpext " + type + " " + real(type) + " to fp128");
      add(type, "fptrunc fp128 " + real("fp128") + " to " + type);
    }
  }

  private void call(String type, String name, String... arguments) {
    add(
        type,
        "call "
            + type
            + " @llvm."
            + name
            + "("
            + type
            + " "
            + String.join(", " + type + " ", arguments)
            + ")");
  }

  private void add(String type, String operation) {
    text.append(
        "define %s @f%d() {\n%%r = %s\nret %s %%r\n}\n".formatted(type, count++, operation, type));
  }

  private String integer(String type) {
    if (type.startsWith("<")) {
      return "<i7 " + integer("i7") + ", i7 " + integer("i7") + ", i7 " + integer("i7") + ">";
    }
    int width = Integer.parseInt(type.substring(1));
    return ApInt.of(
            width, new BigInteger(width - random.nextInt(2) * random.nextInt(width), random))
        .toString();
  }

  /** A random significand, with an exponent near enough to zero for operands to interact. */
  private String real(String type) {
    FloatFormat format =
        Arrays.stream(FloatFormat.values())
            .filter(f -> f.keyword().equals(type))
            .findAny()
            .orElseThrow();
    SoftFloat whole =
        SoftFloat.ofInteger(FloatFormat.FP128, ApInt.of(114, new BigInteger(114, random)), true);
    SoftFloat value = FloatMath.scale(whole, -100 - random.nextInt(36)).convert(format);
    long[] words = value.bits().words();
    return switch (format) {
      case HALF -> "0xH%04X".formatted(words[0]);
      case BFLOAT -> "0xR%04X".formatted(words[0]);
      case X86_FP80 -> "0xK%04X%016X".formatted(words[1], words[0]);
      case FP128 -> "0xL%016X%016X".formatted(words[0], words[1]);
      default -> "0x%016X".formatted(Double.doubleToLongBits(value.toDouble()));
    };
  }

  private static String spell(Constant constant) {
    if (constant.type().isVector()) {
      return Arrays.stream(Lanes.elements(constant))
          .map(ConstantFoldTest::spell)
          .toList()
          .toString();
    }
    SoftFloat real = Floats.of(constant);
    return real != null && real.isNaN() ? "NaN" : String.valueOf(BitCasts.bitsOf(constant));
  }
}
