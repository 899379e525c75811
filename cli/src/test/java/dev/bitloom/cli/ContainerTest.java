package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.filesBelow;
import static dev.bitloom.cli.Run.piped;
import static dev.bitloom.cli.Run.validBitcode;
import static dev.bitloom.cli.Run.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitloom.fixtures.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives, object files and files of several modules, as LLVM's tools make and take them. */
class ContainerTest {
  private static final String SQUARE =
      "int square(int x) { return x * x + 0; } static int hidden; int *shared = &hidden;";
  private static final String MAIN = "int square(int); int main(void) { return square(6) + 6; }";

  @TempDir Path folder;

  private static String tool(String name, Object... words) {
    String[] arguments = Arrays.stream(words).map(String::valueOf).toArray(String[]::new);
    return Llvm.require(22, name).run(name, new byte[0], arguments).orFail().text();
  }

  private Path compile(String name, String source, String... flags) throws IOException {
    List<Object> words = new ArrayList<>(List.of(flags));
    words.addAll(
        List.of(
            "-O1", "-c", write(folder.resolve("source.c"), source), "-o", folder.resolve(name)));
    tool("clang", words.toArray());
    return folder.resolve(name);
  }

  private Path optimized(Path input) {
    Path output = folder.resolve("opt-" + input.getFileName());
    bitloom("opt", "-passes=instcombine", input, "-o", output).succeeded();
    return output;
  }

  private int linkAndRun(Path first, Path second) throws Exception {
    Llvm.require(22, "ld.lld");
    Path program = folder.resolve("program");
    tool("clang", "-flto", "-fuse-ld=lld", first, second, "-o", program);
    return new ProcessBuilder(program.toString()).start().waitFor();
  }

  /** The archive's index, as LLVM lists it. */
  private static List<String> index(Path archive) {
    return tool("llvm-nm", "--print-armap", archive)
        .lines()
        .filter(line -> line.contains(" in "))
        .sorted()
        .toList();
  }

  /** An archive in BSD's form, which can hold any name. */
  private static byte[] archiveOf(byte[] contents, String... names) {
    StringBuilder archive = new StringBuilder("!<arch>\n");
    for (String name : names) {
      int size = name.length() + contents.length;
      archive.append("%-48s%-10d`\n".formatted("#1/" + name.length(), size));
      archive.append(name).append(new String(contents, ISO_8859_1)).append("\n".repeat(size % 2));
    }
    return archive.toString().getBytes(ISO_8859_1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-flto", "-flto=thin"})
  void lldLinksOurOutputSinglyAndFromAnArchive(String mode) throws Exception {
    Path main = optimized(compile("main.o", MAIN, mode));
    Path square = compile("a-member-with-a-long-name.o", SQUARE, mode);
    assertThat(linkAndRun(main, optimized(square))).isEqualTo(42);

    Path archive = folder.resolve("lib.a");
    tool("llvm-ar", "rc", archive, square, compile("native.o", "int other;"));
    assertThat(linkAndRun(main, optimized(archive))).isEqualTo(42);
    assertThat(bitloom("verify", archive, "--report", "-").succeeded().out())
        .contains("symbol table");
  }

  @ParameterizedTest
  @CsvSource({"gnu, x86_64-linux-gnu", "darwin, arm64-apple-macos12", "gnu, i686-windows-msvc"})
  void theIndexIsWhatLlvmWouldWrite(String format, String target) throws IOException {
    String source =
        SQUARE
            + "__asm__(\".globl in_asm\\nin_asm:\"); int __attribute__((stdcall)) pops(char c, double d) { return c; }";
    Path archive = folder.resolve("lib.a");
    Path first = compile("first.o", source, "-flto", "--target=" + target);
    Path second = compile("a-member-with-a-long-name.o", MAIN, "-flto", "--target=" + target);
    tool(
        "llvm-ar",
        "rc",
        "--format=" + format,
        archive,
        write(folder.resolve("odd.txt"), "odd"),
        first,
        second);
    Path output = optimized(archive);
    assertThat(index(output)).hasSize(5);
    assertThat(index(output)).isEqualTo(index(archive));
    assertThat(tool("llvm-ar", "t", output)).isEqualTo(tool("llvm-ar", "t", archive));
    assertThat(tool("llvm-ar", "p", output, "odd.txt"))
        .isEqualTo(tool("llvm-ar", "p", archive, "odd.txt"));
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64-linux-gnu, -fembed-bitcode",
    "powerpc-linux-gnu, -fembed-bitcode",
    "aarch64-linux-gnu, -flto -ffat-lto-objects",
    "arm64-apple-macos12, -fembed-bitcode",
    "i386-apple-macos10.13, -fembed-bitcode"
  })
  void bitcodeComesOutOfObjectFiles(String target, String flags) throws IOException {
    Path object = compile("a.o", SQUARE, ("--target=" + target + " " + flags).split(" ", -1));
    byte[] module = bitloom("extract", object, "-o", "-").succeeded().bytes();
    assertThat(Llvm.require(22).disassemble(module)).contains("@square(");
    assertThat(bitloom("dis", object, "-o", "-").succeeded().out()).contains("@square(");
  }

  @Test
  void bitcodeInAnArchivesObjectsIsReplacedAndTheyStillLink() throws Exception {
    Path archive = folder.resolve("lib.rlib");
    tool("llvm-ar", "rc", archive, compile("a.o", SQUARE, "-fembed-bitcode"));
    bitloom("opt", "-passes=verify", archive, "-o", folder + "/out/").succeeded();
    Path output = folder.resolve("out/lib.rlib");
    assertThat(bitloom("info", output).succeeded().out()).contains("-bitloom");
    assertThat(linkAndRun(compile("main.o", MAIN), output)).isEqualTo(42);
  }

  @Test
  void severalModulesInOneFileStayTogetherOrComeApart() throws IOException {
    Path both = folder.resolve("both.bc");
    tool("llvm-cat", compile("a.bc", SQUARE, "-flto"), compile("b.bc", MAIN, "-flto"), "-o", both);
    Path output = optimized(both);
    tool("llvm-modextract", "-n", "1", output, "-o", folder.resolve("second.bc"));
    assertThat(tool("llvm-dis", folder.resolve("second.bc"), "-o", "-")).contains("@main(");

    bitloom("extract", both, "-o", folder).succeeded();
    assertThat(tool("llvm-dis", folder.resolve("both.1.bc"), "-o", "-")).contains("@shared");
    assertThat(tool("llvm-dis", folder.resolve("both.2.bc"), "-o", "-")).contains("@main(");
    assertThat(bitloom("dis", both, "-o", "-").failed().err()).contains("several modules");
  }

  @Test
  void aMembersNameCannotLeaveTheFolder() throws IOException {
    byte[] archive =
        archiveOf(
            validBitcode(), "../up.o", folder + "/top.o", "..\\UP.o", "..", "a\033b", "nul.o");
    piped(archive, "extract", "-", "-o", folder.resolve("in/out")).succeeded();
    assertThat(filesBelow(folder.resolve("in/out")))
        .containsExactly("up.bc", "top.bc", "UP.1.bc", "_...bc", "a_b.bc", "_nul.bc");
    assertThat(filesBelow(folder)).hasSize(6);
  }

  @Test
  void aBadMemberIsNamedAndLeavesNoOutput() throws IOException {
    byte[] archive = archiveOf(Arrays.copyOf(validBitcode(), 100), "cut.o");
    Run run = piped(archive, "opt", "-passes=verify", "-o", folder.resolve("out.a")).failed();
    assertThat(run.err()).contains("member cut.o, bit ");
    assertThat(filesBelow(folder)).isEmpty();
    assertThat(piped(archiveOf(new byte[4], "x.o"), "opt", "-passes=verify").failed().err())
        .contains("holds no bitcode");
  }

  @Test
  void aDamagedContainerIsNeverAnInternalError() throws IOException {
    Path archive = folder.resolve("lib.a");
    tool(
        "llvm-ar",
        "rc",
        archive,
        compile("a-member-with-a-long-name.o", SQUARE, "-fembed-bitcode"));
    Path apple = compile("apple.o", SQUARE, "-fembed-bitcode", "--target=arm64-apple-macos12");
    Random random = new Random(1);
    for (int i = 0; i < 400; i++) {
      byte[] bytes = Files.readAllBytes(i % 2 == 0 ? archive : apple);
      // The tables are at the two ends.
      int near = random.nextInt(900);
      bytes[i % 4 == 0 ? bytes.length - 1 - near : near] = (byte) random.nextInt();
      assertThat(piped(bytes, "opt", "-passes=verify").err()).doesNotContain("internal error");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void useListOrderSurvivesOnRequest(int release) {
    Llvm llvm = Llvm.require(release);
    String text =
        """
        define i32 @f(i32 %x, i1 %c) personality i32 (i32, i1)* @f {
          %a = add i32 %x, 7
          %b = mul i32 %x, %a
          %d = sub i32 %x, %b
          br i1 %c, label %end, label %end
        end:
          ret i32 %d
          uselistorder i32 %x, { 1, 2, 0 }
          uselistorder label %end, { 1, 0 }
        }
        @g = global i32 (i32, i1)* @f
        @h = global i32 (i32, i1)* @f
        uselistorder i32 (i32, i1)* @f, { 2, 0, 1 }
        """;
    byte[] input = llvm.assemble(text);
    String expected = llvm.disassemble(input, "-preserve-ll-uselistorder");
    assertThat(expected).contains("uselistorder i32 %x");
    byte[] kept =
        piped(input, "opt", "-passes=verify", "--preserve-use-list-order").succeeded().bytes();
    assertThat(llvm.disassemble(kept, "-preserve-ll-uselistorder")).isEqualTo(expected);
    assertThat(piped(input, "verify", "--report", "-").succeeded().out())
        .contains("use-list order");
    piped(input, "opt", "-passes=instcombine", "--preserve-use-list-order").misused();
  }
}
