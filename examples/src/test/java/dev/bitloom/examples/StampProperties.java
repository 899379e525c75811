package dev.bitloom.examples;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fuzz.ModuleGenerator;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Tests a tool on generated modules of every release. jqwik shrinks the size of one that fails. */
class StampProperties {
  @Property(tries = 40, seed = "1")
  void removingAStampGivesTheModuleBack(
      @ForAll Release release, @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int size) {
    IrModule original = ModuleGenerator.COVERING.generate(release, seed, size);

    byte[] stamped = Stamp.add(Bitloom.toBitcode(original), "build 7");

    IrModule between = Bitloom.read(stamped);
    assertThat(Bitloom.verify(between)).isEmpty();
    assertThat(Bitloom.toText(between)).contains("!{!\"build 7\"}");
    IrModule back = Bitloom.read(Stamp.remove(stamped));
    assertThat(Bitloom.toText(back)).isEqualTo(Bitloom.toText(original));
  }
}
