package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.ir.IrModule;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Seeded functions that use a few allocas in overlapping, mixed ways, across branches and a loop.
 */
final class MemoryPassesRefineTest {
  private static final int FUNCTIONS = Integer.getInteger("bitloom.functions", 40);
  private static final int SIZE = 16;
  private static final List<String> OBJECTS = List.of("%a", "%b", "%c", "@g");

  private record Access(String type, int bytes) {}

  private static final List<Access> ACCESSES =
      List.of(
          new Access("i8", 1),
          new Access("i16", 2),
          new Access("i24", 3),
          new Access("i32", 4),
          new Access("i32", 4),
          new Access("float", 4),
          new Access("<4 x i8>", 4),
          new Access("i64", 8),
          new Access("double", 8),
          new Access("<2 x i32>", 8),
          new Access("<3 x i16>", 6));

  private final Random random = new Random(8);
  private final StringBuilder text = new StringBuilder();
  private int names;
  private String sum = "";

  @ParameterizedTest
  @CsvSource({"sroa, e", "sroa, E", "early-cse, e"})
  void refines(String pass, String byteOrder) {
    int judged = 0;
    for (int i = 0; i < FUNCTIONS; i++) {
      String source = module(byteOrder);
      IrModule after = IrParser.parse(source);
      Pipeline.parse(pass).run(after, PipelineOptions.DEFAULT.withVerifyEach(true), note -> {});
      Verdict verdict = Refinement.check(IrParser.parse(source), after, 8, i).get(0);
      assertWithMessage("%s\n%s", verdict, source)
          .that(verdict.outcome())
          .isNotEqualTo(Verdict.Outcome.DIFFERS);
      judged += verdict.outcome() == Verdict.Outcome.AGREES ? 1 : 0;
    }
    assertThat(judged).isAtLeast(FUNCTIONS * 9 / 10);
  }

  private String module(String byteOrder) {
    text.setLength(0);
    text.append(
        """
        target datalayout = "%s-i64:64"
        @g = global [16 x i8] c"0123456789abcdef"
        declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
        declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
        define i64 @f(i64 noundef %%x, i1 noundef %%left) {
        entry:
          %%a = alloca [4 x i32]
          %%b = alloca { i64, float, i16 }
          %%c = alloca <4 x i32>
          %%sum = alloca i64
          store i64 %%x, ptr %%sum
          call void @llvm.memset.p0.i64(ptr %%a, i8 7, i64 16, i1 false)
          call void @llvm.memmove.p0.p0.i64(ptr %%b, ptr @g, i64 16, i1 false)
          call void @llvm.memset.p0.i64(ptr %%c, i8 0, i64 16, i1 false)
        """
            .formatted(byteOrder));
    block("br label %loop\nloop:\n%again = phi i1 [ true, %entry ], [ false, %join ]");
    block("br i1 %left, label %then, label %else\nthen:");
    block("br label %join\nelse:");
    block("br label %join\njoin:");
    block("br i1 %again, label %loop, label %done\ndone:");
    block("%result = load i64, ptr %sum\nret i64 %result\n}");
    return text.toString();
  }

  private void block(String end) {
    sum = emit("load i64, ptr %sum");
    for (int i = random.nextInt(5); i > 0; i--) {
      step();
    }
    text.append("store i64 " + sum + ", ptr %sum\n" + end + "\n");
  }

  private void step() {
    Access access = ACCESSES.get(random.nextInt(ACCESSES.size()));
    String bits = "i" + 8 * access.bytes;
    String mark = random.nextInt(25) == 0 ? "volatile " : "";
    int length = 1 + random.nextInt(SIZE);
    switch (random.nextInt(8)) {
      case 0 ->
          text.append(
              "call void @llvm.memmove.p0.p0.i64(ptr %s, ptr %s, i64 %d, i1 false)\n"
                  .formatted(address(length), address(length), length));
      case 1 ->
          text.append(
              "call void @llvm.memset.p0.i64(ptr %s, i8 %s, i64 %d, i1 false)\n"
                  .formatted(address(length), resize(sum, "i64", "i8"), length));
      case 2, 3, 4 -> {
        String value =
            emit("bitcast " + bits + " " + resize(sum, "i64", bits) + " to " + access.type);
        String address = address(access.bytes);
        text.append(
            "store " + mark + access.type + " " + value + ", ptr " + address + ", align 1\n");
      }
      default -> {
        String value =
            emit("load " + access.type + ", ptr " + chosenAddress(access.bytes) + ", align 1");
        String wide =
            resize(emit("bitcast " + access.type + " " + value + " to " + bits), bits, "i64");
        sum = emit("add i64 " + wide + ", " + emit("mul i64 " + sum + ", 31"));
      }
    }
  }

  private String resize(String value, String from, String to) {
    return from.equals(to)
        ? value
        : emit((to.equals("i64") ? "zext " : "trunc ") + from + " " + value + " to " + to);
  }

  private String chosenAddress(int bytes) {
    return random.nextInt(8) > 0
        ? address(bytes)
        : emit("select i1 %left, ptr " + address(bytes) + ", ptr " + address(bytes));
  }

  private String address(int bytes) {
    int offset = random.nextInt(SIZE - bytes + 1) & (random.nextInt(4) == 0 ? -1 : -4);
    return emit(
        "getelementptr i8, ptr " + OBJECTS.get(random.nextInt(OBJECTS.size())) + ", i64 " + offset);
  }

  private String emit(String instruction) {
    String name = "%v" + names++;
    text.append(name + " = " + instruction + "\n");
    return name;
  }
}
