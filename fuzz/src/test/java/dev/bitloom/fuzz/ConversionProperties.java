package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.passes.Conversion;
import java.util.List;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

class ConversionProperties {
  private static final int INPUTS = 30;

  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void downAndUpAgainRefinesTheOriginal(
      @ForAll long seed, @ForAll @IntRange(min = 7, max = 21) int target) {
    IrModule module = runnable(seed);
    Assume.that(convertsFaithfully(module, Release.of(target)));
    module = Bitloom.read(Bitloom.toBitcode(module));
    Bitloom.convert(module, Release.NEWEST);
    assertThat(Bitloom.verify(module)).isEmpty();
    List<Verdict> verdicts = Refinement.check(runnable(seed), module, INPUTS, seed);
    assertThat(
            verdicts.stream()
                .filter(verdict -> verdict.outcome() == Verdict.Outcome.DIFFERS)
                .toList())
        .isEmpty();
  }

  /**
   * A refusal must come from a step that knows the construct, not from the closing verification.
   */
  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  void anyModuleIsConvertedOrRefusedByName(
      @ForAll long seed, @ForAll Release source, @ForAll Release target) {
    IrModule module = ModuleGenerator.COVERING.generate(source, seed, 12);
    try {
      Conversion.to(target).allowingLossy().run(module, note -> {});
    } catch (UnsupportedIrException refusal) {
      assertThat(refusal.getMessage()).doesNotContain("would reject");
      return;
    }
    assertThat(Bitloom.verify(Bitloom.read(Bitloom.toBitcode(module)))).isEmpty();
  }

  private static boolean convertsFaithfully(IrModule module, Release target) {
    // The volatile accesses that stand in for a freeze are events to the interpreter.
    if (!Opcode.FREEZE.releases().contains(target)
        && Bitloom.toText(module).contains("= freeze ")) {
      return false;
    }
    try {
      Bitloom.convert(module, target);
      return true;
    } catch (UnsupportedIrException refusal) {
      assertThat(refusal.getMessage()).containsMatch("needs LLVM|--allow-lossy");
      return false;
    }
  }

  private static IrModule runnable(long seed) {
    return ModuleGenerator.RUNNABLE.generate(Release.NEWEST, seed, ModuleGenerator.DEFAULT_SIZE);
  }
}
