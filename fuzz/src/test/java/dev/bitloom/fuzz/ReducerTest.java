package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.verify.internal.Verifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReducerTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void everyCandidateIsValidAndNothingNeedlessStays(int seed) {
    IrModule module = ModuleGenerator.COVERING.generate(Release.values()[2 * seed + 1], seed, 25);
    String original = Bitloom.toText(module);
    IrModule reduced =
        Reducer.reduce(
            module,
            candidate -> {
              assertThat(Verifier.verify(candidate)).isEmpty();
              return Bitloom.toText(candidate).contains("\ndefine ");
            });
    assertThat(reduced.globals()).hasSize(1);
    assertThat(reduced.functions().get(0).instructionCount()).isEqualTo(1);
    assertThat(reduced.namedMetadata()).isEmpty();
    assertThat(Bitloom.toText(module)).isEqualTo(original);
  }

  @Test
  void leavesOneInstructionBetweenItsOwnParametersAndResult() {
    IrModule module =
        IrParser.parse(
            """
            define double @f(ptr %p, float %unused) {
              %x = load i16, ptr %p
              %y = udiv i16 %x, 3
              %z = uitofp i16 %y to double
              ret double %z
            }
            """);
    IrModule reduced =
        Reducer.reduce(
            module,
            candidate -> Bitloom.toText(candidate).matches("(?s).*(%\\w+) = udiv i16 %.*\\1\\b.*"));
    assertThat(Bitloom.toText(reduced))
        .endsWith("define i16 @f(i16 %0) {\n  %2 = udiv i16 %0, 0\n  ret i16 %2\n}\n");
  }

  @Test
  void dropsAParameterFromTheCallsToo() {
    IrModule module =
        IrParser.parse(
            "declare i8 @g(i1, i32)\ndefine void @f() { call i8 @g(i1 true, i32 77)\n ret void }");
    assertThat(
            Bitloom.toText(
                Reducer.reduce(
                    module,
                    candidate -> Bitloom.toText(candidate).matches("(?s).*call \\w+ @g.*77.*"))))
        .contains("call void @g(i32 77)");
  }

  @Test
  void prunesMetadataAroundWhatMatters() {
    IrModule module =
        IrParser.parse(
            "!a = !{!0}\n!b = !{!1}\n!0 = !{!1, !2, i8 1}\n!1 = distinct !{!1}\n!2 = !{null, !\"needle\", !1}");
    assertThat(
            Bitloom.toText(
                Reducer.reduce(module, candidate -> Bitloom.toText(candidate).contains("needle"))))
        .endsWith("\n!a = !{!0}\n\n!0 = !{!1}\n!1 = !{!\"needle\"}\n");
  }

  @ParameterizedTest
  @CsvSource({"i64, udiv, i8", "<8 x i32>, udiv, i8", "<4 x double>, fdiv, float"})
  void simplifiesTypes(String type, String operation, String simplest) {
    IrModule module =
        IrParser.parse(
            "define T @f(T %x, T %y) {\n  %z = OP T %x, %y\n  ret T %z\n}\n"
                .replace("T", type)
                .replace("OP", operation));
    IrModule reduced =
        Reducer.reduce(module, candidate -> Bitloom.toText(candidate).contains(operation));
    assertThat(Bitloom.toText(reduced)).contains(operation + " " + simplest + " ");
  }
}
