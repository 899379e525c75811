package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.link.Linker;
import dev.bitloom.link.Mover;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A module that is cut into parts and linked again does what it did. */
class RelinkTest {
  private static final int PARTS = 3;

  @ParameterizedTest
  @EnumSource(Release.class)
  void partsLinkToTheWhole(Release release) {
    for (int seed = 0; seed < 4; seed++) {
      IrModule whole =
          ModuleGenerator.RUNNABLE.generate(release, seed, ModuleGenerator.DEFAULT_SIZE);
      // Parts can only meet through names that are not local.
      Mover.keepOnly(whole, Set.copyOf(whole.globals()));
      Linker linker = new Linker();
      for (int part = 0; part < PARTS; part++) {
        IrModule copy = Mover.cloneModule(whole);
        List<GlobalValue> globals = copy.globals();
        Set<GlobalValue> kept = new HashSet<>();
        for (int i = part; i < globals.size(); i += PARTS) {
          kept.add(globals.get(i));
        }
        Mover.keepOnly(copy, kept);
        linker.add("part " + part, copy);
      }
      IrModule linked = linker.link(warning -> {});
      assertThat(Bitloom.verify(linked)).isEmpty();
      List<Verdict> verdicts = Refinement.check(whole, linked, 20, seed);
      assertThat(verdicts.stream().map(Verdict::outcome).toList()).contains(Verdict.Outcome.AGREES);
      assertThat(
              verdicts.stream()
                  .filter(verdict -> verdict.outcome() == Verdict.Outcome.DIFFERS)
                  .toList())
          .isEmpty();
    }
  }
}
