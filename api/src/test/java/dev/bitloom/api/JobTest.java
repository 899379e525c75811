package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.Release;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JobTest {
  private static final Input MODULE = Input.of(Fixtures.module("typed-pointers-14.ll").bytes());

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.bitloom.fixtures.Fixtures#modules")
  void llvmShowsTheSameModuleAfterEveryRoute(Case module) {
    Llvm llvm = Llvm.require(module.release());
    byte[] theirs = llvm.assemble(module.text());
    String expected = llvm.disassemble(theirs);
    Job job = Job.create();
    assertThat(llvm.disassemble(run(job, theirs, Format.BITCODE))).isEqualTo(expected);
    assertThat(llvm.disassemble(run(job, module.bytes(), Format.BITCODE))).isEqualTo(expected);
    byte[] reassembled = run(job, run(job, theirs, Format.TEXT), Format.BITCODE);
    assertThat(llvm.disassemble(reassembled)).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("dev.bitloom.fixtures.Fixtures#modules")
  void optimizedOutputIsValidAndTheSameOnAnyNumberOfThreads(Case module) {
    byte[] bitcode = run(Job.create(), module.bytes(), Format.BITCODE);
    Job job = Job.create().withPasses("instcombine");
    byte[] optimized = run(job, bitcode, Format.BITCODE);
    assertThat(run(job.withThreads(4), bitcode, Format.BITCODE)).isEqualTo(optimized);
    assertThat(Llvm.require(module.release()).verify(optimized).errors()).isEmpty();
  }

  @Test
  void theReportHasSizesAndCounts() throws IOException {
    Path out = folder.resolve("new/out.bc");
    Report report = Job.create().run("name", MODULE, Format.BITCODE, Output.to(out));
    assertThat(report.status()).isEqualTo(Status.OK);
    assertThat(report.release()).isEqualTo(Release.LLVM_14);
    assertThat(report.inputBytes()).isEqualTo(MODULE.read().length);
    assertThat(report.outputBytes()).isEqualTo(Files.size(out));
    assertThat(report.functions()).isEqualTo(2);
    assertThat(report.instructionsBefore()).isEqualTo(17);
  }

  @Test
  void aTransformThatBreaksTheModuleIsAnInternalErrorWithNoOutput() {
    Transform dropsATerminator =
        (module, threads, notes) -> {
          module.function("copy").entryBlock().terminator().erase();
          return module;
        };
    Report report =
        Job.create()
            .withTransform(dropsATerminator)
            .run("name", MODULE, Format.TEXT, Output.to(folder.resolve("out")));
    assertThat(report.status()).isEqualTo(Status.INTERNAL_ERROR);
    assertThat(folder.toFile().list()).isEmpty();
  }

  @Test
  void aWriteThatFailsHalfwayLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "old");
    Output.Contents failing =
        stream -> {
          stream.write('x');
          throw new IOException("No space left on device");
        };
    assertThrows(IOException.class, () -> Output.to(file).write(failing));
    assertThat(Files.readString(file)).isEqualTo("old");
    assertThat(folder.toFile().list()).asList().containsExactly("out");
  }

  private static byte[] run(Job job, byte[] input, Format format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(job.run("name", Input.of(input), format, Output.to(out)).problems()).isEmpty();
    return out.toByteArray();
  }
}
