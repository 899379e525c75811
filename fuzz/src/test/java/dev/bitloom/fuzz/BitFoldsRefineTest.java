package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.IrModule;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Aims random expressions on narrow integers at the folds that reason by bits, ranges and classes.
 */
class BitFoldsRefineTest {
  private static final int FUNCTIONS = Integer.getInteger("functions", 150);
  private static final int SEED = Integer.getInteger("seed", 0);
  private static final int INPUTS = 64;

  private static final String OPERATORS =
      "add,add nuw,add nsw,sub,sub nuw,sub nsw,mul,mul nuw,mul nsw,udiv,udiv exact,sdiv,sdiv exact,"
          + "urem,srem,shl,shl nuw,shl nsw,lshr,lshr exact,ashr,ashr exact,and,and,or,or disjoint,xor";
  private static final String INTRINSICS =
      "umin,umax,smin,smax,uadd.sat,sadd.sat,usub.sat,ssub.sat";
  private static final String PREDICATES = "eq,ne,ult,ule,ugt,uge,slt,sle,sgt,sge";
  private static final String HALVES =
      "0xH0000,0xH8000,0xH7C00,0xHFC00,0xH0400,0xH7BFF,0xH4100,0xHC000";

  enum Shape {
    EXPRESSION,
    COMPARE,
    LOGIC,
    FLOAT_LOGIC
  }

  private final StringBuilder body = new StringBuilder();
  private Random random;
  private int count;

  @ParameterizedTest
  @EnumSource
  void outputRefinesInput(Shape shape) {
    random = new Random(SEED * 31L + shape.name().length());
    int judged = 0;
    for (int i = 0; i < FUNCTIONS; i++) {
      String text = function(shape);
      byte[] source = text.getBytes(StandardCharsets.US_ASCII);
      IrModule after = Bitloom.read(source);
      Bitloom.optimize(after, "instcombine");
      Verdict verdict = Refinement.check(Bitloom.read(source), after, INPUTS, i).get(0);
      assertWithMessage("%s\n%s", verdict, text)
          .that(verdict.outcome())
          .isNotEqualTo(Verdict.Outcome.DIFFERS);
      judged += verdict.outcome() == Verdict.Outcome.AGREES ? 1 : 0;
    }
    assertThat(judged).isGreaterThan(FUNCTIONS / 2);
  }

  private String function(Shape shape) {
    body.setLength(0);
    String result =
        switch (shape) {
          case EXPRESSION -> number(4, 4);
          case COMPARE -> compare(1 + random.nextInt(2));
          case LOGIC, FLOAT_LOGIC -> logic(shape, 1 + random.nextInt(2));
        };
    String type = shape == Shape.EXPRESSION ? "i4" : "i1";
    return "target datalayout = \"n4:8\"\ndefine %s @f(i4 %%x, i4 %%y, half %%h) {\n%sret %s %s\n}\n"
        .formatted(type, body, type, result);
  }

  private String number(int width, int depth) {
    String type = "i" + width;
    if (depth <= 0 && width == 4) {
      return random.nextInt(5) == 0 ? "%y" : "%x";
    }
    return switch (depth <= 0 ? 0 : random.nextInt(10)) {
      case 0 ->
          width == 4
              ? emit(
                  pick("trunc,trunc,trunc nuw,trunc nsw")
                      + " i8 "
                      + number(8, depth - 1)
                      + " to i4")
              : emit(pick("zext,sext") + " i4 " + number(4, depth - 1) + " to i8");
      case 1 ->
          emit(
              "select i1 "
                  + compare(0)
                  + ", "
                  + type
                  + " "
                  + number(width, depth - 1)
                  + ", "
                  + type
                  + " "
                  + operand(width, depth - 1));
      case 2 ->
          emit(
              "call "
                  + type
                  + " @llvm."
                  + pick(INTRINSICS)
                  + "("
                  + type
                  + " "
                  + number(width, depth - 1)
                  + ", "
                  + type
                  + " "
                  + operand(width, depth - 1)
                  + ")");
      case 3 ->
          emit(
              pick(OPERATORS)
                  + " "
                  + type
                  + " "
                  + constant(width)
                  + ", "
                  + number(width, depth - 1));
      default ->
          emit(
              pick(OPERATORS)
                  + " "
                  + type
                  + " "
                  + number(width, depth - 1)
                  + ", "
                  + operand(width, depth - 1));
    };
  }

  private String operand(int width, int depth) {
    return random.nextInt(4) == 0 ? number(width, depth) : constant(width);
  }

  private String constant(int width) {
    return ApInt.of(width, random.nextInt(3) == 0 ? 1 + random.nextInt(3) : random.nextInt())
        .toString();
  }

  private String compare(int depth) {
    return emit("icmp " + pick(PREDICATES) + " i4 " + number(4, depth) + ", " + constant(4));
  }

  private String partCompare() {
    int amount = random.nextInt(4);
    String x = emit("trunc i4 " + emit("lshr i4 %x, " + amount) + " to i2");
    String y = emit("trunc i4 " + emit("lshr i4 %y, " + amount) + " to i2");
    return emit(
        "icmp " + pick("eq,ne") + " i2 " + x + ", " + pick(y + "," + y + "," + constant(2)));
  }

  private String floatCompare() {
    String value =
        random.nextBoolean()
            ? "%h"
            : emit(
                pick("fneg half %h,call half @llvm.fabs(half %h),sitofp i4 %x to half,fmul half %h,call half @llvm.sqrt(half %h)")
                    .replace("fmul half %h", "fmul half %h, " + pick(HALVES)));
    return switch (random.nextInt(4)) {
      case 0 ->
          emit("call i1 @llvm.is.fpclass(half " + value + ", i32 " + random.nextInt(1024) + ")");
      case 1 ->
          emit(
              "icmp "
                  + pick(PREDICATES)
                  + " i16 "
                  + emit(
                      "and i16 "
                          + emit("bitcast half " + value + " to i16")
                          + ", "
                          + pick("-1,32767,31744"))
                  + ", "
                  + pick("0,1024,31744"));
      default ->
          emit(
              "fcmp "
                  + pick("oeq,one,olt,ole,ogt,oge,ord,uno,ueq,une,ult,ule,ugt,uge")
                  + " half "
                  + value
                  + ", "
                  + pick(HALVES));
    };
  }

  private String logic(Shape shape, int depth) {
    if (depth == 0) {
      return shape == Shape.FLOAT_LOGIC
          ? floatCompare()
          : random.nextInt(4) == 0 ? partCompare() : compare(random.nextInt(2));
    }
    String deep = logic(shape, depth - 1);
    String shallow = logic(shape, 0);
    boolean swap = random.nextBoolean();
    String form =
        pick(
            "and i1 A; B,or i1 A; B,xor i1 A; B,select i1 A; i1 B; i1 false,select i1 A; i1 true; i1 B");
    return emit(
        form.replace(';', ',')
            .replace("A", swap ? shallow : deep)
            .replace("B", swap ? deep : shallow));
  }

  private String emit(String instruction) {
    String name = "%v" + count++;
    body.append(name).append(" = ").append(instruction).append('\n');
    return name;
  }

  private String pick(String choices) {
    String[] all = choices.split(",", -1);
    return all[random.nextInt(all.length)];
  }
}
