package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorAgainstLlvmTest {
  private static final int MODULES = 4;
  private static final int SIZE = 300;

  @ParameterizedTest
  @ValueSource(ints = {14, 19, 22})
  void llvmVerifiesEachModuleAndShowsWhatWeDo(int release) {
    Llvm llvm = Llvm.require(release);
    for (int seed = 0; seed < MODULES; seed++) {
      IrModule module =
          (seed == 0 ? ModuleGenerator.RUNNABLE : ModuleGenerator.COVERING)
              .generate(Release.of(release), seed, SIZE);
      byte[] bitcode = Bitloom.toBitcode(module);
      assertThat(llvm.verify(bitcode).orFail().errors()).isEmpty();
      assertThat(Bitloom.toText(Bitloom.read(llvm.optimize(bitcode, "verify"))))
          .isEqualTo(Bitloom.toText(module));
    }
  }
}
