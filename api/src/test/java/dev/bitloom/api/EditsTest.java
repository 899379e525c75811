package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.analysis.ModuleAnalyses;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.passes.Edits;
import dev.bitloom.passes.NewParameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM 14 has typed pointers and debug intrinsics, and 22 has neither. */
class EditsTest {
  private static final Path FILES = Path.of("src/test/resources/library");
  private static final String OUTPUT = "2 1 7 7 5";

  private IrModule module;

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void inlinedCallsRunAsBefore(int release) throws IOException {
    compile(release);
    Call outer = callsOf("clamp").get(1);
    Edits.inline(callsOf("clamp").get(0));
    assertThat(callsOf("clamp")).containsExactly(outer);
    Edits.inline(outer);
    Edits.inline(callsOf("first").get(0));
    assertThat(callsOf("clamp")).isEmpty();
    assertThat(callsOf("first")).isEmpty();
    assertThat(Bitloom.toText(module)).contains("inlinedAt:");
    assertThat(run()).isEqualTo("middle " + OUTPUT);
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void parametersAreMovedDroppedAndAdded(int release) throws IOException {
    compile(release);
    IrFunction old = module.function("clamp");
    Type i32 = module.context().intType(32);
    // The outer call is given the inner one, which is itself replaced.
    IrFunction clamp =
        Edits.changeSignature(
            old,
            List.of(
                NewParameter.kept(old.argument(2)),
                NewParameter.added("copy", i32, call -> call.argument(0)),
                NewParameter.kept(old.argument(0))));
    assertThat(old.isAttached()).isFalse();
    assertThat(module.function("clamp")).isSameInstanceAs(clamp);
    assertThat(clamp.argument(1).name()).isEqualTo("copy");
    clamp.argument(2).replaceAllUsesWith(clamp.argument(1));
    IrFunction countdown = module.function("countdown");
    countdown = Edits.changeSignature(countdown, List.of(NewParameter.kept(countdown.argument(0))));
    assertThat(countdown.functionType()).isEqualTo(FunctionType.of(i32, i32));
    assertThat(run()).isEqualTo("middle " + OUTPUT);
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void constructorsRunByPriority(int release) throws IOException {
    compile(release);
    Edits.addGlobalConstructor(module.function("late"), 300);
    Edits.addGlobalConstructor(module.function("early"), 101);
    Edits.addGlobalDestructor(module.function("last"), 65535);
    assertThat(run()).isEqualTo("early middle late " + OUTPUT + " last");
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void constructorsAndDeclarationsAreValidInEveryRelease(Release release) {
    module = new IrModule(release);
    IrContext types = module.context();
    IrFunction start =
        Edits.dropResult(module.declareFunction("start", FunctionType.of(types.intType(8))));
    Edits.addGlobalConstructor(start, 1);
    Edits.addGlobalConstructor(start, 2);
    assertThat(module.functions()).containsExactly(start);
    assertThat(module.global("llvm.global_ctors").valueType().elementCount()).isEqualTo(2);
    assertThat(Bitloom.verify(module)).isEmpty();
  }

  @Test
  void anInvokeGivesItsHandlerToTheCallsThatAreInlined() throws IOException {
    module = Bitloom.read(FILES.resolve("refusals.ll"));
    Edits.inline(callsOf("throwing").get(0));
    assertThat(Bitloom.toText(module.function("main"))).contains("invoke void @declared()");
    Llvm.require(22).verify(Bitloom.toBitcode(module)).orFail();
  }

  @Test
  void refusalsSayWhyAndChangeNothing() throws IOException {
    module = Bitloom.read(FILES.resolve("refusals.ll"));
    IrFunction recursive = module.function("recursive");
    NewParameter kept = NewParameter.kept(recursive.argument(0));
    NewParameter mistyped =
        NewParameter.added("y", module.context().intType(8), call -> call.argument(0));
    refuses("no body", () -> Edits.inline(callsOf("declared").get(0)));
    refuses("linker may replace", () -> Edits.inline(callsOf("replaceable").get(0)));
    refuses("calls itself", () -> Edits.inline(callsOf("recursive").get(0)));
    refuses("other than by direct calls", () -> Edits.dropResult(module.function("taken")));
    refuses("another copy", () -> Edits.dropResult(module.function("replaceable")));
    refuses("variadic", () -> Edits.dropResult(module.function("variadic")));
    refuses("@main uses its result", () -> Edits.dropResult(recursive));
    refuses("%x is left out, but still used", () -> Edits.changeSignature(recursive, List.of()));
    refuses("kept twice", () -> Edits.changeSignature(recursive, List.of(kept, kept)));
    refuses("not of type i8", () -> Edits.changeSignature(recursive, List.of(kept, mistyped)));
    refuses("not void ()", () -> Edits.addGlobalConstructor(recursive, 0));
    refuses("priority -1", () -> Edits.addGlobalConstructor(module.function("taken"), -1));
  }

  private void refuses(String reason, Executable edit) {
    String before = Bitloom.toText(module);
    assertThat(assertThrows(IllegalArgumentException.class, edit))
        .hasMessageThat()
        .contains(reason);
    assertThat(Bitloom.toText(module)).isEqualTo(before);
  }

  private void compile(int release) throws IOException {
    byte[] source = Files.readAllBytes(FILES.resolve("edited.c"));
    String[] options = "-xc -g -Xclang -disable-O0-optnone -emit-llvm -c - -o -".split(" ", -1);
    module =
        Bitloom.read(
            Llvm.require(release, "clang").run("clang", source, options).orFail().output());
    Bitloom.optimize(module, "mem2reg");
  }

  private List<Call> callsOf(String name) {
    return ModuleAnalyses.of(module).usersOf(module.function(name)).stream()
        .map(Call.class::cast)
        .toList();
  }

  private String run() {
    assertThat(Bitloom.verify(module)).isEmpty();
    Llvm llvm = Llvm.require(module.release().number());
    byte[] bitcode = Bitloom.toBitcode(module);
    // Faults in debug info are only warnings.
    assertThat(llvm.verify(bitcode).orFail().errors()).isEmpty();
    // LLVM 14's lli ignores the priorities of constructors.
    return Llvm.require(22, "lli").run("lli", bitcode).orFail().text();
  }
}
