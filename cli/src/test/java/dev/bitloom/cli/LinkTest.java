package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.write;

import dev.bitloom.fixtures.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code link}, {@code extract --func} and {@code nm}, against LLVM's tools of those names. */
class LinkTest {
  private static final String FIRST =
      """
      %pair = type { i32, ptr }
      $shared = comdat any
      @llvm.compiler.used = appending global [1 x ptr] [ptr @shared]
      @tentative = common global i32 0
      @state = internal global %pair zeroinitializer
      declare i32 @wanted()
      define weak i32 @replaced() { ret i32 1 }
      define linkonce_odr i32 @shared() comdat { ret i32 2 }
      define i32 @main() {
        %a = call i32 @wanted()
        %b = call i32 @shared()
        store i32 %b, ptr @state
        ret i32 %a
      }
      !llvm.module.flags = !{!0}
      !0 = !{i32 7, !"level", i32 1}
      """;
  private static final String SECOND =
      """
      %pair = type { i32, ptr }
      $shared = comdat any
      @llvm.compiler.used = appending global [1 x ptr] [ptr @shared]
      @tentative = common global i64 0
      @state = internal global %pair zeroinitializer
      @also = alias i32 (), ptr @wanted
      define i32 @replaced() { ret i32 3 }
      define linkonce_odr i32 @shared() comdat { ret i32 2 }
      define linkonce i32 @unused() { ret i32 4 }
      define i32 @wanted() {
        %r = load i32, ptr @state
        ret i32 %r
      }
      !llvm.module.flags = !{!0}
      !0 = !{i32 7, !"level", i32 2}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"-S", "--only-needed", "--internalize"})
  void linksAsLlvmDoes(String option) throws IOException {
    Llvm llvm = Llvm.require(22, "llvm-link");
    String first = write(folder.resolve("a.ll"), FIRST).toString();
    String second = write(folder.resolve("b.ll"), SECOND).toString();
    byte[] theirs = llvm.run("llvm-link", new byte[0], first, second, option).orFail().output();
    byte[] ours = bitloom("link", first, second, option).succeeded().bytes();
    assertThat(lines(llvm, ours)).containsExactlyElementsIn(lines(llvm, theirs));
  }

  private static List<String> lines(Llvm llvm, byte[] module) {
    return llvm.run("opt", module, "-S")
        .orFail()
        .text()
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith(";") && !line.startsWith("source_"))
        .map(line -> line.replaceAll("@state[.0-9]*", "@state"))
        .toList();
  }

  @Test
  void oneRunNamesEveryClashAndWritesNothing() throws IOException {
    String twice = "@x = global i8 1\ndefine void @f() { ret void }";
    Path out = folder.resolve("out.bc");
    String errors =
        bitloom(
                "link",
                write(folder.resolve("a.ll"), twice),
                write(folder.resolve("b.ll"), twice),
                "-o",
                out)
            .failed()
            .err();
    assertThat(errors).containsMatch("@x.*a.ll.*b.ll");
    assertThat(errors).containsMatch("@f.*a.ll.*b.ll");
    assertThat(Files.exists(out)).isFalse();
  }

  @Test
  void anInvalidInputIsNamed() throws IOException {
    Path bad = write(folder.resolve("bad.ll"), "define i8 @g() {\n%x = add i8 %x, 1\nret i8 %x\n}");
    assertThat(bitloom("link", write(folder.resolve("a.ll"), FIRST), bad, "-S").failed().err())
        .contains("bad.ll");
  }

  @Test
  void modulesOfTwoReleasesLinkAtTheNewer() throws IOException {
    Path old =
        write(
            folder.resolve("old.ll"),
            "; LLVM release 9\ndefine i8 @f(i8* %p) {\n%r = load i8, i8* %p\nret i8 %r\n}");
    Path recent =
        write(
            folder.resolve("new.ll"),
            "; LLVM release 19\n@use = global ptr @f\ndeclare i8 @f(ptr)");
    String text = bitloom("link", old, recent, "-S").succeeded().out();
    assertThat(text).startsWith("; LLVM release 19");
    assertThat(text).contains("define i8 @f(ptr %p)");
  }

  @Test
  void extractAndNmAgreeWithLlvm() throws IOException {
    Llvm llvm = Llvm.require(22, "llvm-extract");
    String file =
        write(
                folder.resolve("a.bc"),
                llvm.assemble(
                    "target datalayout = \"e-m:e\"\ntarget triple = \"riscv64-linux\"\n" + FIRST))
            .toString();
    assertThat(bitloom("nm", file).succeeded().out())
        .isEqualTo(llvm.run("llvm-nm", new byte[0], file).orFail().text());
    byte[] part = bitloom("extract", "--func", "replaced", file, "-o", "-").succeeded().bytes();
    byte[] theirs =
        llvm.run("llvm-extract", new byte[0], "--func=replaced", file).orFail().output();
    assertThat(lines(llvm, part)).containsExactlyElementsIn(lines(llvm, theirs));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-flto=full", "-flto=thin"})
  void lldLinksARewrittenObjectOfAHardenedBuildAndItRuns(String mode) throws Exception {
    Llvm llvm = Llvm.require(22, "ld.lld");
    Path shapes =
        write(
            folder.resolve("shapes.cpp"),
            """
            struct Base { virtual int rank() { return 1; } };
            struct Derived : Base { int rank() override { return 42; } };
            Base *pick() { static Derived only; return &only; }
            """);
    Path main =
        write(
            folder.resolve("main.cpp"),
            "struct Base { virtual int rank() { return 1; } }; Base *pick(); int main() { return pick()->rank(); }");
    List<String> flags =
        List.of(
            "-O1",
            mode,
            "-fvisibility=hidden",
            "-fno-rtti",
            "-fno-threadsafe-statics",
            "-fwhole-program-vtables",
            "-fsanitize=cfi-vcall",
            "-fno-sanitize-ignorelist");
    clang(llvm, flags, "-c", shapes, "-o", folder.resolve("shapes.o"));
    clang(llvm, flags, "-c", main, "-o", folder.resolve("main.o"));
    bitloom("opt", "-O2", folder.resolve("shapes.o"), "-o", folder.resolve("shapes.o")).succeeded();
    Path program = folder.resolve("program");
    clang(
        llvm,
        flags,
        "-fuse-ld=lld",
        folder.resolve("main.o"),
        folder.resolve("shapes.o"),
        "-o",
        program);
    assertThat(new ProcessBuilder(program.toString()).start().waitFor()).isEqualTo(42);
  }

  private static void clang(Llvm llvm, List<String> flags, Object... more) {
    List<String> words = new ArrayList<>(flags);
    for (Object word : more) {
      words.add(word.toString());
    }
    llvm.run("clang", new byte[0], words.toArray(String[]::new)).orFail();
  }
}
