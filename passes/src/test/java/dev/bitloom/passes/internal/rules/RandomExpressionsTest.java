package dev.bitloom.passes.internal.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Value;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules and normal forms together keep the value of random expressions, and settle. */
class RandomExpressionsTest {
  private static final int EXPRESSIONS = Integer.getInteger("expressions", 600);
  private static final int[] CONSTANTS = {-1, -1, 1, 2, 3, 4, 7, 15, -16, 127, -128, 0};

  @ParameterizedTest
  @ValueSource(
      strings = {
        "and,or,xor,xor",
        "add,sub,mul,shl,xor,or disjoint,add nsw,sub nuw",
        "and,or,xor,add,sub,shl,lshr,ashr",
        "mul,udiv,urem,shl,lshr,shl nuw,mul nuw,lshr exact,add"
      })
  void instcombineRefinesAndSettles(String operators) {
    Random random = new Random(operators.hashCode());
    int changed = 0;
    for (int i = 0; i < EXPRESSIONS; i++) {
      String text = function(operators.split(",", -1), random);
      IrModule module =
          IrParser.parse(
              text + text.replace("@old", "@new").replace("noinline optnone", ""), Release.LLVM_22);
      List<String> notes = new ArrayList<>();
      changed +=
          Pipeline.parse("instcombine").run(module, PipelineOptions.DEFAULT, notes::add) ? 1 : 0;
      IrFunction old = module.function("old");
      Value result = Evaluation.returned(module.function("new"));
      assertWithMessage(text).that(notes.toString()).doesNotContain("bound on work");
      assertWithMessage(text)
          .that(Evaluation.difference(old, Evaluation.returned(old), result, random))
          .isEmpty();
    }
    assertThat(changed).isGreaterThan(EXPRESSIONS / 2);
  }

  /** A function that is marked to be left alone. */
  private static String function(String[] operators, Random random) {
    StringBuilder text =
        new StringBuilder("define i8 @old(i8 %0, i8 %1, i8 %2) noinline optnone {\nentry:\n");
    int end = 6 + random.nextInt(6);
    for (int next = 3; next < end; next++) {
      String left =
          random.nextInt(8) == 0 ? constant(random) : "%" + (next - 1 - random.nextInt(3));
      String right = random.nextInt(3) == 0 ? constant(random) : "%" + random.nextInt(next);
      String operator = operators[random.nextInt(operators.length)];
      text.append("  %" + next + " = " + operator + " i8 " + left + ", " + right + "\n");
    }
    return text + "  ret i8 %" + (end - 1) + "\n}\n";
  }

  private static String constant(Random random) {
    return Integer.toString(CONSTANTS[random.nextInt(CONSTANTS.length)]);
  }
}
