package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.analysis.AliasResult;
import dev.bitloom.analysis.Aliasing;
import dev.bitloom.analysis.FunctionAnalyses;
import dev.bitloom.analysis.ModuleAnalyses;
import dev.bitloom.analysis.NaturalLoop;
import dev.bitloom.analysis.PointerOffset;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AnalysesTest {
  private IrModule module;

  @BeforeEach
  void read() throws IOException {
    module = Bitloom.read(Path.of("src/test/resources/library/analyses.ll"));
    assertThat(Bitloom.verify(module)).isEmpty();
  }

  @Test
  void theCallGraphHasTheCallsWhoseTargetIsCertain() {
    ModuleAnalyses analyses = ModuleAnalyses.of(module);
    assertThat(analyses.callGraph().nodes())
        .containsExactlyElementsIn(module.functions())
        .inOrder();
    assertThat(
            analyses.callGraph().edges().stream()
                .map(e -> e.source().name() + ">" + e.target().name()))
        .containsExactly("leaf>leaf", "caller>leaf", "caller>opaque", "shift>opaque");
    assertThat(analyses.indirectCalls().stream().map(call -> call.callee().name()))
        .containsExactly("swappable", "unknown");
  }

  @Test
  void usersAreFoundInsideConstants() {
    ModuleAnalyses analyses = ModuleAnalyses.of(module);
    GlobalValue table = module.global("table");
    assertThat(analyses.usersOf(table)).containsExactly(named("both"), named("cell")).inOrder();
    assertThat(analyses.holdersOf(table)).containsExactly(module.global("second"));
    assertThat(analyses.holdersOf(module.global("leaf")))
        .containsExactly(module.global("fixed"), module.global("swappable"));
    assertThat(analyses.holdersOf(module.global("personality")))
        .containsExactly(module.global("leaf"));
    named("both").erase();
    analyses.invalidate();
    assertThat(analyses.usersOf(table)).containsExactly(named("cell"));
  }

  @Test
  void aliasingTellsOneIterationFromTwo() {
    FunctionAnalyses analyses = FunctionAnalyses.of(module.function("shift"));
    Aliasing aliasing = analyses.aliasing();
    NaturalLoop loop = analyses.loops().all().get(0);
    assertThat(aliasing.alias(load("this"), load("again"))).isEqualTo(AliasResult.MUST);
    assertThat(aliasing.alias(load("this"), load("other"))).isEqualTo(AliasResult.MAY);
    assertThat(aliasing.alias(load("this"), load("following"))).isEqualTo(AliasResult.NO);
    assertThat(aliasing.alias(named("here"), 5, named("after"), 4)).isEqualTo(AliasResult.MAY);
    assertThat(aliasing.mayOverlapAcrossIterations(load("this"), load("following"), loop)).isTrue();
    assertThat(aliasing.mayOverlapAcrossIterations(load("this"), load("own"), loop)).isFalse();
    Instruction call = named("own").next();
    assertThat(aliasing.mayWrite(call, load("other"))).isTrue();
    assertThat(aliasing.mayWrite(call, load("own"))).isFalse();
    assertThat(aliasing.mayRead(load("other"), load("this"))).isTrue();
    assertThat(aliasing.mayWrite(load("other"), load("this"))).isFalse();
    assertThat(loop.tripCount().maximum()).isEmpty();
    assertThat(loop.toString()).isEqualTo("loop at %loop");
  }

  @Test
  void pointersHaveABaseAndAnObject() {
    assertThat(PointerOffset.of(named("after"), module.dataLayout()))
        .isEqualTo(new PointerOffset(named("here"), 4, true));
    assertThat(PointerOffset.of(load("cell").pointer(), module.dataLayout()))
        .isEqualTo(new PointerOffset(module.global("table"), 12, false));
    assertThat(PointerOffset.underlyingObject(named("after")).name()).isEqualTo("a");
  }

  @Test
  void knownBitsCountTheBranchesAboveAPlace() {
    IrFunction function = module.function("bits");
    FunctionAnalyses analyses = FunctionAnalyses.of(function);
    assertThat(analyses.knownBits(named("odd")).toString()).isEqualTo("??????01");
    assertThat(analyses.knownBits(function.argument(0)).toString()).isEqualTo("????????");
    assertThat(analyses.knownBits(function.argument(0), named("inside")).toString())
        .isEqualTo("0000????");
    assertThat(analyses.dominators().isAvailable(named("odd"), named("inside"))).isTrue();
    assertThat(analyses.dominators().isAvailable(named("odd"), named("shifted"))).isFalse();
  }

  @Test
  void strangersAndNewBlocksAreRefused() {
    IrFunction function = module.function("bits");
    FunctionAnalyses analyses = FunctionAnalyses.of(function);
    assertThrows(
        IllegalArgumentException.class, () -> FunctionAnalyses.of(module.function("opaque")));
    assertThrows(IllegalArgumentException.class, () -> analyses.knownBits(named("this")));
    assertThrows(
        IllegalArgumentException.class, () -> analyses.loops().loopOf(named("this").block()));
    BasicBlock rest = function.entryBlock().splitBefore(named("odd"), "rest");
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> analyses.dominators().isReachable(rest)))
        .hasMessageThat()
        .contains("invalidate");
    analyses.invalidate();
    assertThat(analyses.dominators().immediateDominator(named("inside").block())).isEqualTo(rest);
    assertThat(analyses.postDominators().immediatePostDominator(function.entryBlock()))
        .isEqualTo(rest);
  }

  private MemoryAccess load(String name) {
    return (MemoryAccess) named(name);
  }

  private Instruction named(String name) {
    return module.functions().stream()
        .flatMap(function -> function.instructions().stream())
        .filter(instruction -> instruction.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
