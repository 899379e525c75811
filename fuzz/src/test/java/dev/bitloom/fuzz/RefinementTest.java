package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.ir.IrModule;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.verify.internal.Verifier;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each part of a file under {@code refinement/} is a rewrite: a signature, the body before, and
 * after the line {@code =>} the body after. The folder's file names say what the check must answer.
 */
class RefinementTest {
  static List<Case> rewrites() {
    return Fixtures.cases(RefinementTest.class, "refinement").stream()
        .flatMap(file -> file.parts().stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("rewrites")
  void givesTheVerdictOfItsFile(Case rewrite) {
    String[] sides = rewrite.text().split("(?m)^=>\n", -1);
    String opening = sides[0].substring(0, sides[0].indexOf("{\n", sides[0].indexOf("@f(")) + 2);
    List<Verdict> verdicts =
        Refinement.check(valid(sides[0] + "}\n"), valid(opening + sides[1] + "}\n"));
    Verdict verdict = verdicts.get(verdicts.size() - 1);
    assertWithMessage("%s", verdict)
        .that(rewrite.name())
        .startsWith(verdict.outcome().name().toLowerCase(Locale.ROOT));
  }

  @Test
  void aCounterexampleNamesTheInputAndBothResults() {
    String text = "define i1 @f(i8 %%x) {\n %%c = icmp %s i8 %%x, 7\n ret i1 %%c\n}";
    assertThat(
            Refinement.check(valid(text.formatted("ult")), valid(text.formatted("ule")))
                .get(0)
                .toString())
        .isEqualTo(
            "@f differs with i8 %x = 7: the first returns (i1 false), the second returns (i1 true)");
  }

  @Test
  void aFunctionThatIsGoneDiffersIfOthersMayCallIt() {
    assertThat(outcome("define void @f() { ret void }", "declare void @f()"))
        .isEqualTo(Verdict.Outcome.DIFFERS);
    assertThat(outcome("define internal void @f() { ret void }", "@g = global i8 0"))
        .isEqualTo(Verdict.Outcome.UNJUDGED);
  }

  @Test
  void undefIsNotPoisonInOldReleasesEither() {
    String text = "; LLVM release 11\ndefine i8 @f() {\n %p = add nuw i8 255, 1\n ret i8 RESULT\n}";
    assertThat(outcome(text.replace("RESULT", "undef"), text.replace("RESULT", "%p")))
        .isEqualTo(Verdict.Outcome.DIFFERS);
  }

  @ParameterizedTest
  @CsvSource({
    "'!tbaa !3', '!tbaa !4', AGREES",
    "'!tbaa !3', '!tbaa !3', DIFFERS",
    "'!tbaa !3', '!tbaa !8', DIFFERS",
    "'!alias.scope !7', '!noalias !7', AGREES",
    "'!alias.scope !7', '!alias.scope !7', DIFFERS"
  })
  void aLoadMayPassAStoreOnlyIfTheirTagsKeepThemApart(
      String store, String load, Verdict.Outcome expected) {
    String text =
        """
      define i8 @f(ptr %p, ptr %q) {
        FIRST
        SECOND
        ret i8 %v
      }
      !0 = !{!"root"}
      !1 = !{!"apple", !9, i64 0}
      !2 = !{!"pear", !9, i64 0}
      !3 = !{!1, !1, i64 0}
      !4 = !{!2, !2, i64 0}
      !5 = distinct !{!5}
      !6 = distinct !{!6, !5}
      !7 = !{!6}
      !8 = !{!9, !9, i64 0}
      !9 = !{!"fruit", !0, i64 0}
      """;
    String writes = "store i8 77, ptr %p, " + store;
    String reads = "%v = load i8, ptr %q, " + load;
    assertThat(
            outcome(
                text.replace("FIRST", writes).replace("SECOND", reads),
                text.replace("FIRST", reads).replace("SECOND", writes)))
        .isEqualTo(expected);
  }

  private static Verdict.Outcome outcome(String first, String second) {
    return Refinement.check(valid(first), valid(second)).get(0).outcome();
  }

  @Test
  void aLongChainOfAliasesIsNotJudged() {
    StringBuilder text = new StringBuilder("@a0 = global i8 0\n");
    for (int i = 1; i <= 100; i++) {
      text.append("@a%d = alias i8, ptr @a%d\n".formatted(i, i - 1));
    }
    text.append("define i8 @f() {\n store i8 1, ptr @a100\n ret i8 RESULT\n}");
    Verdict verdict =
        Refinement.check(
                valid(text.toString().replace("RESULT", "1")),
                valid(text.toString().replace("RESULT", "2")))
            .get(0);
    assertThat(verdict.outcome()).isEqualTo(Verdict.Outcome.UNJUDGED);
    assertThat(verdict.toString()).contains("aliases nest");
  }

  @Test
  void globalsThatOnlyLostTheirNamesArePairedByPosition() {
    String text = "define internal i8 @%s() { ret i8 %d }";
    assertThat(
            Refinement.check(valid(text.formatted("f", 1)), valid(text.formatted("0", 2)))
                .get(0)
                .outcome())
        .isEqualTo(Verdict.Outcome.DIFFERS);
  }

  @Test
  void everyFixtureRefinesItself() {
    for (Case fixture : Fixtures.modules()) {
      for (Verdict verdict :
          Refinement.check(valid(fixture.text()), valid(fixture.text()), 50, 0)) {
        assertWithMessage("%s: %s", fixture, verdict)
            .that(verdict.outcome())
            .isNotEqualTo(Verdict.Outcome.DIFFERS);
      }
    }
  }

  private static IrModule valid(String text) {
    IrModule module = IrParser.parse(text);
    Verifier.requireValid(module);
    return module;
  }
}
