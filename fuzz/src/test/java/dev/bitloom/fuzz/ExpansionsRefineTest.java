package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.parser.internal.IrParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs what converting down makes of each newer operation against the operation itself. */
class ExpansionsRefineTest {
  private static final int INPUTS = 200;

  static List<String> functions() {
    List<String> functions = new ArrayList<>();
    for (String name :
        "smax smin umax umin uadd.sat usub.sat sadd.sat ssub.sat ushl.sat sshl.sat"
            .split(" ", -1)) {
      functions.add(call(name, "i4", "i4", "i4"));
      functions.add(call(name, "<2 x i32>", "<2 x i32>", "<2 x i32>"));
    }
    for (String type : List.of("half", "float", "double")) {
      for (String name : List.of("minimum", "maximum", "minimumnum", "maximumnum")) {
        functions.add(call(name, type, type, type));
      }
      for (String integer : List.of("i1", "i8", "i32", "i128")) {
        functions.add(call("fptosi.sat", integer, type));
        functions.add(call("fptoui.sat", integer, type));
      }
      functions.add(call("roundeven", type, type));
      functions.add(call("ldexp", type, type, "i32"));
      functions.add(call("ldexp", type, type, "i10"));
    }
    for (int bit = 0; bit < 10; bit++) {
      functions.add(call("is.fpclass", "i1", "half", "i32 " + (1 << bit)));
      functions.add(call("is.fpclass", "i1", "double", "i32 " + (1023 ^ (1 << bit))));
    }
    for (String name : "add mul and or xor smax smin umax umin".split(" ", -1)) {
      functions.add(call("vector.reduce." + name, "i8", "<3 x i8>"));
    }
    for (String name : List.of("uinc_wrap", "udec_wrap", "usub_cond", "usub_sat")) {
      functions.add(update(name, "i8"));
    }
    Collections.addAll(
        functions,
        update("fadd", "float"),
        update("fsub", "float"),
        update("xchg", "float"),
        call("abs", "i4", "i4", "i1 false"),
        call("scmp", "i2", "i4", "i4"),
        call("ucmp", "i8", "i4", "i4"),
        call("vector.reduce.fadd", "float", "float", "<2 x float>"),
        call("vector.reduce.fminimum", "float", "<2 x float>"),
        call("vector.reverse", "<3 x i8>", "<3 x i8>"),
        call("vector.extract", "<2 x i8>", "<4 x i8>", "i64 2"));
    return functions;
  }

  @ParameterizedTest
  @MethodSource("functions")
  void expansionRefinesTheOperation(String text) {
    IrModule lowered = IrParser.parse(text);
    Bitloom.convert(lowered, Release.OLDEST);
    Verdict verdict = Refinement.check(IrParser.parse(text), lowered, INPUTS, 0).get(0);
    assertThat(verdict.toString()).contains(" agrees ");
  }

  /**
   * A function that returns an intrinsic's result. An operand is a type, or a type and a constant.
   */
  private static String call(String name, String result, String... operands) {
    StringJoiner parameters = new StringJoiner(", ");
    StringJoiner arguments = new StringJoiner(", ");
    for (int i = 0; i < operands.length; i++) {
      boolean isType = operands[i].endsWith(">") || !operands[i].contains(" ");
      if (isType) {
        parameters.add(operands[i] + " noundef %a" + i);
      }
      arguments.add(isType ? operands[i] + " %a" + i : operands[i]);
    }
    return "define %s @f(%s) { %%r = call %s @llvm.%s(%s) ret %s %%r }"
        .formatted(result, parameters, result, name, arguments, result);
  }

  private static String update(String operation, String type) {
    return """
        define [2 x T] @f(T noundef %start, T noundef %operand) {
          %p = alloca T
          store T %start, ptr %p
          %old = atomicrmw OPERATION ptr %p, T %operand seq_cst
          %new = load T, ptr %p
          %half = insertvalue [2 x T] zeroinitializer, T %old, 0
          %both = insertvalue [2 x T] %half, T %new, 1
          ret [2 x T] %both
        }
        """
        .replace("OPERATION", operation)
        .replace("T", type);
  }
}
