package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.write;

import dev.bitloom.cli.internal.console.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command check, and opt --prove. */
class CheckTest {
  private static final String ADDS =
      "define i8 @f(i8 %x) {\n  %y = add i8 %x, 1\n  %z = udiv i8 %y, 3\n  ret i8 %z\n}\n";
  private static final String PROMISES = ADDS.replace("add", "add nsw");
  private static final String RARE =
      "define i1 @rare(i32 %x) {\n  %h = mul i32 %x, 40503\n  %s = lshr i32 %h, 16\n  %g = xor i32 %h, %s\n  %r = icmp eq i32 %g, 123456790\n  ret i1 %r\n}\n";

  @TempDir Path folder;

  private Run check(String first, String second, Object... options) throws IOException {
    return bitloom(
        Stream.concat(
                Stream.of(
                    "check",
                    write(folder.resolve("a.ll"), first),
                    write(folder.resolve("b.ll"), second)),
                Stream.of(options))
            .toArray());
  }

  @Test
  void failsOnlyInTheWrongDirection() throws IOException {
    assertThat(check(PROMISES, ADDS, "--inputs", 40).succeeded().out())
        .isEqualTo("@f agrees on 40 of 40 inputs\nfunctions: 1 agree, 0 differ, 0 not judged\n");
    assertThat(check(ADDS, PROMISES).failed().out()).startsWith("@f differs with i8 %x = 127: ");
  }

  @Test
  void refusesAnInvalidModule() throws IOException {
    assertThat(check(ADDS, ADDS.replace("i8 %x, 1", "i8 %z, 1")).failed().err()).contains("b.ll");
  }

  @Test
  void judgesOneFunction() throws IOException {
    assertThat(check(ADDS + RARE, PROMISES + RARE, "--function", "@rare").succeeded().out())
        .doesNotContain("@f");
    check(ADDS + RARE, PROMISES + RARE, "--function", "f").failed();
    assertThat(check(ADDS, ADDS, "--function", "g").misused().err())
        .contains("no function of that name");
  }

  @Test
  void pairsTheFilesOfTwoFoldersWhateverTheirFormats() throws IOException {
    write(folder.resolve("a/deep/wrong.ll"), ADDS);
    write(folder.resolve("b/deep/wrong.ll"), PROMISES);
    bitloom("as", write(folder.resolve("a/right.ll"), ADDS), "-o", folder.resolve("b/right.bc"))
        .succeeded();
    String out = bitloom("check", folder.resolve("a"), folder.resolve("b")).failed().out();
    assertThat(out).contains("wrong.ll: @f differs");
    assertThat(out).contains("right.ll: @f agrees");
    assertThat(out).endsWith("functions: 1 agree, 1 differ, 0 not judged\n");
    assertThat(bitloom("check", folder.resolve("a"), folder.resolve("a/right.ll")).misused().err())
        .contains("two files or two folders");
  }

  @Test
  void aFileWithoutItsTwinIsAFailure() throws IOException {
    write(folder.resolve("a/both.ll"), ADDS);
    write(folder.resolve("b/both.ll"), ADDS);
    write(folder.resolve("a/alone.ll"), ADDS);
    Run run = bitloom("check", folder.resolve("a"), folder.resolve("b")).failed();
    assertThat(run.err()).contains("alone.ll");
    assertThat(run.out()).contains("both.ll: @f agrees");
  }

  @Test
  void jsonHasALineForEachFunctionAndNothingElse() throws IOException {
    String quoted = ADDS.replace("@f", "@\"a\\22b\"");
    assertThat(check(quoted, quoted, "--json", "--inputs", 9).succeeded().out().replace(" ", ""))
        .matches(
            "\\{\"file\":\".*a.ll\",\"function\":\"@[^,]*b[^,]*\",\"outcome\":\"agrees\",\"detail\":\"on9of9inputs\",\"judged\":9,\"tried\":9}\n");
  }

  @Test
  void poisonCanBeLeftOut() throws IOException {
    String selects =
        "define i1 @f(i1 %a, i1 %b) {\n  %r = select i1 %a, i1 %b, i1 false\n  ret i1 %r\n}\n";
    String ands = selects.replace("select i1 %a, i1 %b, i1 false", "and i1 %a, %b");
    assertThat(check(selects, ands).failed().out()).contains("poison");
    check(selects, ands, "--no-poison").succeeded();
  }

  @Test
  void inputsAreSteeredThroughAChainOfCompares() throws IOException {
    StringBuilder text = new StringBuilder("define i8 @f(ptr %p) {\n  br label %b0\n");
    for (int i = 0; i < 5; i++) {
      text.append(
          """
          bI:
            %pI = getelementptr i32, ptr %p, i64 I
            %xI = load i32, ptr %pI
            %cI = icmp eq i32 %xI, 7I7I7
            br i1 %cI, label %bJ, label %out
          """
              .replace("I", "" + i)
              .replace("J", "" + (i + 1)));
    }
    String deep = text + "b5:\n  ret i8 1\nout:\n  ret i8 0\n}\n";
    assertThat(check(deep, deep.replace("ret i8 1", "ret i8 2")).failed().out())
        .contains("the second returns (i8 2)");
  }

  @Test
  void aFunctionThatNoInputGetsThroughIsNotJudged() throws IOException {
    String never = "define void @f() {\n  unreachable\n}\n";
    Run run = check(never, never);
    assertThat(run.status()).isEqualTo(ExitStatus.UNDECIDED);
    assertThat(run.out()).endsWith("0 agree, 0 differ, 1 not judged\n");
  }

  @Test
  void aProofFindsWhatSamplesMiss() throws IOException {
    String never = PROMISES.replace("nsw ", "") + RARE.replace("ret i1 %r", "ret i1 false");
    check(PROMISES + RARE, never).succeeded();
    assertThat(check(PROMISES + RARE, never, "--prove", "--timeout", "2m").failed().out())
        .matches("@f is proved\n@rare differs with i32 %x = -?\\d+: .*\n1 proved, 1 differ\n");
  }

  @Test
  void whatIsUndecidedHasItsOwnStatus() throws IOException {
    String sines =
        "define float @f(float %x) {\n  %y = call float @llvm.sin.f32(float %x)\n  ret float %y\n}\n";
    Run run = check(sines, sines.replace("sin", "cos"), "--prove");
    assertThat(run.status()).isEqualTo(ExitStatus.UNDECIDED);
    assertThat(run.out()).endsWith("0 proved, 0 differ, 1 undecided\n");
  }

  @Test
  void aProofEndsAtItsTimeout() throws IOException {
    // A difference takes factors of a product of two large primes.
    String factors =
        """
    define i1 @f(i64 %x, i64 %y) {
      %a = zext i64 %x to i128
      %b = zext i64 %y to i128
      %p = mul i128 %a, %b
      %r = icmp eq i128 %p, 21267647932558653302378126310941659999
      ret i1 %r
    }
    """;
    String never = factors.replace("ret i1 %r", "ret i1 false");
    assertThat(check(factors, never, "--prove", "--timeout", 1).out())
        .contains("the solver ran out of time");
  }

  @Test
  void optionsThatDoNotGoTogetherAreRefused() throws IOException {
    assertThat(check(ADDS, ADDS, "--timeout", 1).misused().err()).contains("is for --prove");
    assertThat(check(ADDS, ADDS, "--prove", "--no-poison").misused().err()).contains("not both");
  }

  @Test
  void optWritesOnlyAResultThatDoesNotDiffer() throws IOException {
    Path input = write(folder.resolve("in.ll"), Run.VALID);
    Path output = folder.resolve("out.bc");
    // Making a function local and then dropping it changes what others may call.
    assertThat(
            bitloom("opt", "--prove", "-passes=internalize,globaldce", input, "-o", output)
                .failed()
                .err())
        .contains("@f differs");
    assertThat(Files.exists(output)).isFalse();
    bitloom("opt", "--prove", "-passes=instcombine", input, "-o", output).succeeded();
    assertThat(bitloom("dis", output, "-o", "-").succeeded().out()).contains("ret i32 5");
  }
}
