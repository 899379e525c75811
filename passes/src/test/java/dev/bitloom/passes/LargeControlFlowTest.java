package dev.bitloom.passes;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.ir.IrModule;
import dev.bitloom.parser.internal.IrParser;
import org.junit.jupiter.api.Test;

/** Shapes that would overflow the stack of a recursive pass, or stall a quadratic one. */
class LargeControlFlowTest {
  private static final int SIZE = Integer.getInteger("bitloom.size", 5_000);
  private static final String START = "define i32 @f(i32 %x, i1 %c) {\n";

  private static String repeat(String text) {
    return LargeModules.repeat(SIZE, text);
  }

  private static int sizeAfter(String passes, String text) {
    IrModule module = IrParser.parse(text.replace("$", "" + SIZE));
    Pipeline.parse(passes + ",verify").run(module, PipelineOptions.DEFAULT, note -> {});
    return module.function("f").instructionCount();
  }

  @Test
  void mergesAChainOfBlocks() {
    String chain = repeat("b#: %v+ = mul i32 %v#, %x\n br label %b+\n");
    String text = START + "%v0 = add i32 %x, 1\n br label %b0\n" + chain + "b$: ret i32 %v$ }";
    assertThat(sizeAfter("sccp,adce,simplifycfg", text)).isEqualTo(SIZE + 2);
  }

  @Test
  void flattensAChainOfBranches() {
    String chain =
        repeat(
            "br i1 %c, label %t#, label %j#\n t#: %w# = mul i32 %v#, %x\n br label %j#\n"
                + "j#: %v+ = phi i32 [%w#, %t#], [%v#, %h#]\n br label %h+\n h+:");
    String text = START + "h0: %v0 = add i32 %x, 1\n" + chain;
    assertThat(sizeAfter("adce,simplifycfg", text + " ret i32 %v$ }")).isEqualTo(2 * SIZE + 2);
    assertThat(sizeAfter("adce,simplifycfg", text + " ret i32 0 }")).isEqualTo(1);
  }

  @Test
  void editsALargeSwitchAndPhi() {
    String rest =
        ", label %join [\n"
            + repeat("i32 #, label %b#\n")
            + "]\n"
            + repeat("b#: br label %join\n")
            + "join: %r = phi i32 [-1, %entry]"
            + repeat(", [#, %b#]")
            + "\n ret i32 %r }";
    assertThat(sizeAfter("sccp,adce,simplifycfg", START + "entry: switch i32 %x" + rest))
        .isEqualTo(SIZE + 3);
    assertThat(sizeAfter("sccp", START + "entry: switch i32 7" + rest)).isEqualTo(3);
    assertThat(sizeAfter("simplifycfg", START + "entry: switch i32 7" + rest)).isEqualTo(1);
  }

  @Test
  void bypassesCasesThatFallThrough() {
    String text =
        START
            + "switch i32 %x, label %b$ [\n"
            + repeat("i32 #, label %b#\n")
            + "]\n"
            + repeat("b#: br label %b+\n")
            + "b$: ret i32 0 }";
    assertThat(sizeAfter("simplifycfg", text)).isEqualTo(1);
  }

  @Test
  void gathersAChainOfTests() {
    String text =
        START
            + repeat("b#: %e# = icmp eq i32 %x, #\n br i1 %e#, label %r#, label %b+\n")
            + repeat("r#: ret i32 #\n")
            + "b$: ret i32 -1 }";
    assertThat(sizeAfter("adce,simplifycfg", text)).isEqualTo(SIZE + 3);
  }

  @Test
  void inlinesAChainOfCallsAndABlockOfThem() {
    String text =
        repeat("define internal void @g#() { call void @g+()\n ret void }\n")
            + "define internal void @g$() { ret void }\n"
            + START
            + repeat("call void @g0()\n")
            + "ret i32 0 }";
    assertThat(sizeAfter("inline", text)).isEqualTo(1);
  }
}
