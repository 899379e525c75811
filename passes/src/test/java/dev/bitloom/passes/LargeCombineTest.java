package dev.bitloom.passes;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.ir.IrModule;
import dev.bitloom.parser.internal.IrParser;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Shapes on which instcombine would stall if a visit scanned a whole block, phi or use-list. */
class LargeCombineTest {
  private static final int SIZE = 30_000;
  private static final String START = "declare i16 @g(i16)\ndefine i16 @f(i16 %v0) {\n";

  private static String repeat(String text) {
    return LargeModules.repeat(SIZE, text);
  }

  private static int sizeAfter(String body) {
    IrModule module = IrParser.parse(START + body.replace("$", "" + SIZE) + "}");
    List<String> notes = new ArrayList<>();
    Pipeline.parse("instcombine,verify").run(module, PipelineOptions.DEFAULT, notes::add);
    assertThat(notes).isEmpty();
    return module.function("f").instructionCount();
  }

  @Test
  void aBlockInWhichEveryOperandIsComputed() {
    String steps = repeat("%w# = mul i16 %v#, %v~\n %v+ = xor i16 %w#, %v0\n");
    assertThat(sizeAfter(steps + "ret i16 %v$")).isEqualTo(2 * SIZE + 1);
  }

  @Test
  void aChainOfTestsOfOneValue() {
    String chain =
        repeat(
            """
            b#: %r# = call i16 @g(i16 %v0)
            %c# = icmp eq i16 %r#, %v0
            br i1 %c#, label %end, label %b+
            """);
    assertThat(sizeAfter(chain + "b$: ret i16 1\n end: ret i16 2")).isEqualTo(3 * SIZE + 2);
  }

  @Test
  void aPhiWhoseEveryEntryChanges() {
    String text =
        "top: switch i16 %v0, label %end [\n"
            + repeat("i16 #, label %b#\n")
            + "]\n"
            + repeat("b#: %r# = call i16 @g(i16 #)\n %s# = or i16 %r#, 0\n br label %end\n")
            + "end: %p = phi i16 [0, %top]"
            + repeat(", [%s#, %b#]");
    assertThat(sizeAfter(text + "\n ret i16 %p")).isEqualTo(2 * SIZE + 3);
  }

  @Test
  void aBlockOfPhis() {
    String phis = repeat("%p# = phi i16 [#, %top], [%p+, %loop]\n");
    String last = "%p$ = phi i16 [0, %top], [%r, %loop]\n %r = call i16 @g(i16 %p0)\n";
    assertThat(sizeAfter("top: br label %loop\n loop: " + phis + last + "br label %loop"))
        .isEqualTo(SIZE + 4);
  }

  @Test
  void aValueThatGainsAUseWithEveryRewrite() {
    String uses = repeat("%w# = mul i16 %v0, 1\n call i16 @g(i16 %w#)\n");
    assertThat(sizeAfter(uses + "ret i16 0")).isEqualTo(SIZE + 1);
  }
}
