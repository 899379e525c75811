package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.bitloom.analysis.NaturalLoop;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.CustomFunctionPass;
import dev.bitloom.passes.CustomPass;
import dev.bitloom.passes.Edits;
import dev.bitloom.passes.FunctionPassContext;
import dev.bitloom.passes.PassParameters;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import dev.bitloom.passes.remark.Remark;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CustomFunctionPassTest {
  private static final String SPIN =
      """
      define void @f%d() %s {
        br label %%loop
      loop:
        %%i = phi i32 [ 0, %%0 ], [ %%next, %%loop ]
        %%next = add i32 %%i, 1
        %%more = icmp ult i32 %%next, 2
        br i1 %%more, label %%loop, label %%done
      done:
        ret void
      }
      """;

  /** Passes the function's name to a hook, so many times in each loop's header. */
  private record Announce(String hook, int times, boolean runsOnOptNone)
      implements CustomFunctionPass {
    @Override
    public String name() {
      return "announce";
    }

    @Override
    public CustomPass withParameters(PassParameters given) {
      return new Announce(
          given.text("hook", hook), given.number("times", times), given.flag("all", false));
    }

    @Override
    public boolean run(IrFunction function, FunctionPassContext context) {
      Constant name = context.cString(function.name());
      IrFunction callee =
          context.declareFunction(
              hook, FunctionType.of(function.context().intType(32), name.type()));
      for (NaturalLoop loop : context.analyses().loops().all()) {
        Instruction place = loop.header().terminator();
        context.remark(place, true, loop.toString());
        for (int i = 0; i < times; i++) {
          new IrBuilder(function.module()).before(place).call(callee, name);
        }
      }
      return true;
    }
  }

  private record Doing(String name, BiConsumer<IrFunction, FunctionPassContext> work)
      implements CustomFunctionPass {
    @Override
    public boolean run(IrFunction function, FunctionPassContext context) {
      work.accept(function, context);
      return false;
    }
  }

  private static final Announce ANNOUNCE = new Announce("hook", 1, false);

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void eachMentionHasItsOwnParameters(int release) {
    IrModule module =
        Bitloom.parse(
            "; LLVM release "
                + release
                + "\n"
                + SPIN.formatted(0, "")
                + SPIN.formatted(1, "noinline optnone")
                + "define i32 @main() { call void @f0() call void @f1() ret i32 0 }");
    String passes = "announce<hook=puts;times=2>,announce<all;hook=puts>";
    Pipeline pipeline = Pipeline.parse("function(" + passes + ")", List.of(ANNOUNCE));
    assertThat(pipeline.toString()).isEqualTo(passes);
    assertThat(pipeline.run(module)).isTrue();
    assertThat(Llvm.require(release, "lli").run("lli", Bitloom.toBitcode(module)).orFail().text())
        .isEqualTo("f0\n".repeat(6) + "f1\n".repeat(2));
  }

  @Test
  void wrongParametersAreExplained() {
    assertThat(refusal("announce<time=2>"))
        .isEqualTo(
            "the custom pass announce has no parameter 'time=2'; it has hook=TEXT, times=N, all");
    assertThat(refusal("announce<times=two>")).contains("takes a number, not 'two'");
  }

  @Test
  void functionsRunAtOnce() {
    CountDownLatch both = new CountDownLatch(2);
    run(
        spins(2),
        2,
        (function, context) -> {
          both.countDown();
          assertThat(Uninterruptibles.awaitUninterruptibly(both, Duration.ofMinutes(1))).isTrue();
        });
    assertThat(both.getCount()).isEqualTo(0);
  }

  @Test
  void outputAndRemarksDoNotDependOnThreads() {
    IrModule alone = spins(200);
    assertThat(ANNOUNCE.run(alone)).isTrue();
    IrModule together = spins(200);
    List<Remark> remarks = new ArrayList<>();
    Pipeline.parse("announce", List.of(ANNOUNCE))
        .run(
            together, PipelineOptions.DEFAULT.withThreads(4).withRemarks(remarks::add), note -> {});
    assertThat(Bitloom.toBitcode(together)).isEqualTo(Bitloom.toBitcode(alone));
    assertThat(remarks.stream().map(remark -> remark.pass() + " " + remark.function()).toList())
        .isEqualTo(alone.functions().stream().limit(200).map(f -> "announce " + f.name()).toList());
  }

  @Test
  void changesToTheModuleAreRefusedEvenOnOneThread() {
    IrModule module = spins(1);
    List<BiConsumer<IrFunction, FunctionPassContext>> mistakes =
        List.of(
            (function, context) -> new IrBuilder(module).cString("text"),
            (function, context) -> function.setName("other"),
            (function, context) -> module.removeAll(List.of(function)),
            (function, context) -> Edits.dropResult(function));
    for (var mistake : mistakes) {
      assertThat(assertThrows(IllegalStateException.class, () -> run(module, 1, mistake)))
          .hasMessageThat()
          .contains("may change only its function's body");
    }
    module.function("f0").setName("afterwards");
  }

  @Test
  void isBlamedForWhatItBreaks() {
    assertThat(
            assertThrows(
                IllegalStateException.class,
                () ->
                    run(
                        spins(1),
                        1,
                        (function, context) -> function.lastBlock().terminator().erase())))
        .hasMessageThat()
        .contains("the custom pass doing left the module invalid");
  }

  @Test
  void aTakenNameIsNotDeclaredAgain() {
    assertThrows(InvalidIrException.class, () -> new Announce("f0", 1, false).run(spins(1)));
  }

  private static void run(
      IrModule module, int threads, BiConsumer<IrFunction, FunctionPassContext> work) {
    Pipeline.parse("doing", List.of(new Doing("doing", work)))
        .run(module, PipelineOptions.DEFAULT.withThreads(threads), note -> {});
  }

  private static String refusal(String passes) {
    return assertThrows(
            IllegalArgumentException.class, () -> Pipeline.parse(passes, List.of(ANNOUNCE)))
        .getMessage();
  }

  private static IrModule spins(int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(SPIN.formatted(i, ""));
    }
    return Bitloom.parse(text.toString());
  }
}
