package dev.bitloom.bitcode;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.verify.internal.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Debug info whose links ran the other way, in a file that LLVM 3.8 wrote. */
class OldDebugInfoTest {
  @Test
  void isMendedAsLlvmMendsIt() throws IOException {
    byte[] old = Files.readAllBytes(Path.of("src/test/resources/old/debug-info-3.8.bc"));
    IrModule module = BitcodeReader.read(old);
    assertThat(Verifier.verify(module)).isEmpty();

    Llvm llvm = Llvm.require(module.release().number());
    String text = llvm.disassemble(BitcodeWriter.write(module));
    assertThat(text).containsMatch("@count = global i32 0, !dbg");
    assertThat(text).contains("DW_OP_constu, 12, DW_OP_stack_value");
    assertThat(text).isEqualTo(llvm.disassemble(old));
  }
}
