package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fuzz.internal.campaign.Judge;
import dev.bitloom.fuzz.internal.campaign.PassCheck;
import dev.bitloom.fuzz.internal.campaign.Specimen;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.verify.internal.Verifier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class GeneratedModuleProperties {
  @Property(tries = 150, seed = "1")
  void isValidAndReadsBackAsWritten(
      @ForAll ModuleGenerator generator, @ForAll Release release, @ForAll long seed) {
    IrModule module = generator.generate(release, seed, ModuleGenerator.DEFAULT_SIZE);
    assertThat(Verifier.verify(module)).isEmpty();
    String text = Bitloom.toText(module);
    byte[] bitcode = Bitloom.toBitcode(module);
    IrModule read = Bitloom.read(bitcode);
    assertThat(Bitloom.toText(read)).isEqualTo(text);
    assertThat(Bitloom.toBitcode(read)).isEqualTo(bitcode);
    assertThat(Bitloom.toText(Bitloom.read(ByteStrings.bytes(text)))).isEqualTo(text);
  }

  @Property(tries = 20, seed = "2")
  void dependsOnlyOnItsSeed(
      @ForAll ModuleGenerator generator, @ForAll Release release, @ForAll long seed) {
    byte[] first = Bitloom.toBitcode(generator.generate(release, seed, 20));
    assertThat(Bitloom.toBitcode(generator.generate(release, seed, 20))).isEqualTo(first);
    assertThat(Bitloom.toBitcode(generator.generate(release, seed + 1, 20))).isNotEqualTo(first);
  }

  @Property(tries = 40, seed = "3")
  void aMutantDiffersAndIsValid(
      @ForAll ModuleGenerator generator, @ForAll Release release, @ForAll long seed) {
    IrModule module = generator.generate(release, seed, 30);
    String before = Bitloom.toText(module);
    assertThat(Mutator.mutate(module, seed, 20)).isGreaterThan(0);
    assertThat(Verifier.verify(module)).isEmpty();
    assertThat(Bitloom.toText(module)).isNotEqualTo(before);
  }

  @Property(tries = 25, seed = "4")
  void theStandardPipelineRefinesIt(@ForAll Release release, @ForAll long seed) {
    assertThat(
            new PassCheck(Pipeline.standard(), new Judge())
                .run(new Specimen(ModuleGenerator.RUNNABLE.generate(release, seed, 20))))
        .isNull();
  }
}
