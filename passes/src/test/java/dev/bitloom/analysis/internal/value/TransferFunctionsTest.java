package dev.bitloom.analysis.internal.value;

import static org.junit.jupiter.api.Assertions.fail;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.ConstantFold;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs every description of small integers through each transfer function, against each value. */
class TransferFunctionsTest {
  private static final int[] WIDTHS = {1, 2, 3};

  private final IrContext context = new IrModule(Release.NEWEST).context();
  private final ConstantFold folder = new ConstantFold(DataLayout.DEFAULT);

  /** A description, and the values that it stands for. */
  private record Described<T>(T description, List<ApInt> values) {}

  @ParameterizedTest
  @EnumSource(
      names = {
        "ADD", "SUB", "MUL", "UDIV", "SDIV", "UREM", "SREM", "SHL", "LSHR", "ASHR", "AND", "OR",
        "XOR"
      })
  void binaryOperators(Opcode opcode) {
    int allowed = Flags.allowed(opcode, context.boolType());
    for (int width : WIDTHS) {
      for (int subset = 0; subset <= allowed; subset++) {
        int flags = subset;
        if ((flags & ~allowed) == 0) {
          ApInt[][] table = table(width, (a, b) -> folder.binary(opcode, flags, a, b));
          String name = opcode + " with flags " + flags;
          checkBits(name, width, table, (a, b) -> BitArithmetic.binary(opcode, flags, a, b));
          checkRanges(name, width, table, (a, b) -> RangeArithmetic.binary(opcode, flags, a, b));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "UMIN",
        "UMAX",
        "SMIN",
        "SMAX",
        "UADD_SAT",
        "SADD_SAT",
        "USUB_SAT",
        "SSUB_SAT",
        "SCMP"
      })
  void binaryIntrinsics(Intrinsic intrinsic) {
    ApInt[][] table = table(3, (a, b) -> folder.intrinsic(intrinsic, a.type(), a, b));
    checkBits(intrinsic.name(), 3, table, (a, b) -> IntrinsicBits.bits(intrinsic, 3, a, b));
    checkRanges(intrinsic.name(), 3, table, (a, b) -> IntrinsicBits.range(intrinsic, 3, a, b));
  }

  @ParameterizedTest
  @EnumSource(names = {"ABS", "CTLZ", "CTTZ", "CTPOP", "BITREVERSE"})
  void unaryIntrinsics(Intrinsic intrinsic) {
    for (int width : WIDTHS) {
      for (ApInt flag : values(1)) {
        Constant poisons = IntConstant.of(context, flag);
        ApInt[][] table = table(width, (a, b) -> folder.intrinsic(intrinsic, a.type(), a, poisons));
        checkBits(
            intrinsic.name(),
            width,
            table,
            (a, b) -> IntrinsicBits.bits(intrinsic, width, a, KnownBits.constant(flag)));
        checkRanges(
            intrinsic.name(),
            width,
            table,
            (a, b) -> IntrinsicBits.range(intrinsic, width, a, IntRange.of(flag)));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ADD", "SUB", "MUL", "SHL"})
  void overflowAnswers(Opcode opcode) {
    for (boolean signed : new boolean[] {false, true}) {
      ApInt[][] fitting =
          table(3, (a, b) -> folder.binary(opcode, signed ? Flags.NSW : Flags.NUW, a, b));
      for (Described<IntRange> a : ranges(3)) {
        for (Described<IntRange> b : ranges(3)) {
          Overflow answer =
              RangeArithmetic.overflow(opcode, signed, a.description(), b.description());
          for (ApInt x : a.values()) {
            for (ApInt y : b.values()) {
              boolean fits = fitting[(int) x.longValue()][(int) y.longValue()] != null;
              boolean exempt =
                  answer == Overflow.MAYBE || (opcode == Opcode.SHL && y.longValue() >= 3);
              require(exempt || fits == (answer == Overflow.NEVER), "overflow", a, b);
              require(
                  opcode == Opcode.SHL
                      || fits == RangeArithmetic.noWrapRegion(opcode, signed, y).contains(x),
                  "region",
                  x,
                  y);
            }
          }
        }
      }
    }
  }

  @Test
  void setOperationsAreExactOrSupersets() {
    for (Described<IntRange> first : ranges(3)) {
      for (Described<IntRange> second : ranges(3)) {
        IntRange a = first.description();
        IntRange b = second.description();
        IntRange meet = a.exactIntersection(b);
        IntRange join = a.exactUnion(b);
        for (ApInt x : values(3)) {
          boolean both = a.contains(x) && b.contains(x);
          boolean either = a.contains(x) || b.contains(x);
          require(
              meet == null ? !both || a.intersection(b).contains(x) : meet.contains(x) == both,
              "intersection",
              a,
              b);
          require(
              join == null ? !either || a.union(b).contains(x) : join.contains(x) == either,
              "union",
              a,
              b);
        }
        require(a.contains(b) == first.values().containsAll(second.values()), "contains", a, b);
      }
    }
  }

  @Test
  void castsAndTestsKeepEveryValue() {
    for (Described<IntRange> described : ranges(4)) {
      IntRange range = described.description();
      for (ApInt x : described.values()) {
        require(
            range.zext(6).contains(x.zext(6)) && range.sext(6).contains(x.sext(6)),
            "extension",
            range,
            x);
        require(
            range.trunc(2).contains(x.trunc(2)) && range.knownBits().allows(x),
            "truncation",
            range,
            x);
      }
      for (ApInt x : range.isFull() ? List.<ApInt>of() : values(4)) {
        IntRange.Test test = range.asTest();
        require(
            ConstantFold.holds(test.predicate(), x.add(test.offset()), test.bound())
                == range.contains(x),
            "test",
            range,
            x);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = "[A-Z]+", mode = EnumSource.Mode.MATCH_ALL)
  void compareRegionsAreExact(Predicate predicate) {
    for (Described<IntRange> others : ranges(3)) {
      for (ApInt x : values(3)) {
        boolean some = others.values().stream().anyMatch(y -> ConstantFold.holds(predicate, x, y));
        require(
            IntRange.allowedBy(predicate, others.description()).contains(x) == some,
            "region",
            others,
            x);
      }
    }
  }

  private ApInt[][] table(int width, BiFunction<Constant, Constant, Constant> operation) {
    ApInt[][] results = new ApInt[1 << width][1 << width];
    for (ApInt x : values(width)) {
      for (ApInt y : values(width)) {
        Constant result = operation.apply(IntConstant.of(context, x), IntConstant.of(context, y));
        results[(int) x.longValue()][(int) y.longValue()] = Constants.intValue(result);
      }
    }
    return results;
  }

  private static void checkBits(
      String name,
      int width,
      ApInt[][] table,
      BiFunction<KnownBits, KnownBits, KnownBits> transfer) {
    check(name, bits(width), table, transfer, KnownBits::allows);
  }

  private static void checkRanges(
      String name, int width, ApInt[][] table, BiFunction<IntRange, IntRange, IntRange> transfer) {
    check(name, ranges(width), table, transfer, IntRange::contains);
  }

  private static <T> void check(
      String name,
      List<Described<T>> all,
      ApInt[][] table,
      BiFunction<T, T, T> transfer,
      BiFunction<T, ApInt, Boolean> admits) {
    for (Described<T> a : all) {
      for (Described<T> b : all) {
        T claimed = transfer.apply(a.description(), b.description());
        for (ApInt x : a.values()) {
          for (ApInt y : b.values()) {
            ApInt result = table[(int) x.longValue()][(int) y.longValue()];
            require(result == null || admits.apply(claimed, result), name, a, b);
          }
        }
      }
    }
  }

  private static void require(boolean holds, String what, Object a, Object b) {
    if (!holds) {
      fail(what + " is wrong for " + a + " and " + b);
    }
  }

  private static List<ApInt> values(int width) {
    List<ApInt> values = new ArrayList<>();
    for (int i = 0; i < 1 << width; i++) {
      values.add(ApInt.of(width, i));
    }
    return values;
  }

  private static List<Described<KnownBits>> bits(int width) {
    List<Described<KnownBits>> all = new ArrayList<>();
    for (ApInt zeros : values(width)) {
      for (ApInt ones : values(width)) {
        if (!zeros.intersects(ones)) {
          KnownBits known = KnownBits.of(zeros, ones);
          all.add(new Described<>(known, values(width).stream().filter(known::allows).toList()));
        }
      }
    }
    return all;
  }

  private static List<Described<IntRange>> ranges(int width) {
    List<Described<IntRange>> all = new ArrayList<>();
    for (ApInt first : values(width)) {
      List<ApInt> members = new ArrayList<>();
      for (ApInt span : values(width)) {
        members.add(first.add(span));
        all.add(new Described<>(IntRange.closed(first, first.add(span)), List.copyOf(members)));
      }
    }
    return all;
  }
}
