package dev.bitloom.ir.internal.text.print;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Placeholders;
import dev.bitloom.parser.internal.IrParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IrPrinterTest {
  /** Each of these is already as its release prints it. */
  static List<Case> settled() {
    return Fixtures.cases(IrPrinterTest.class, "settled");
  }

  static Stream<Case> all() {
    return Stream.concat(settled().stream(), Fixtures.modules().stream());
  }

  @ParameterizedTest
  @MethodSource("settled")
  void printsSettledTextAsItIs(Case source) {
    assertThat(IrPrinter.text(IrParser.parse(source.text()))).isEqualTo(source.text());
  }

  @ParameterizedTest
  @MethodSource("all")
  void printsWhatLlvmPrints(Case source) {
    Llvm llvm = Llvm.require(source.release());
    String expected = llvm.disassemble(llvm.assemble(source.text()));
    assertThat(IrPrinter.text(IrParser.parse(expected, Release.of(source.release()))))
        .isEqualTo("; LLVM release " + source.release() + "\n" + expected);
  }

  @Test
  void spellsRandomFloatsAsLlvmDoes() {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 2000; i++) {
      double value =
          Double.parseDouble(
              random.nextInt(i % 2 == 0 ? 1000 : 10_000_000)
                  + "e"
                  + random.nextInt(-330, 300) / (1 + i % 40));
      text.append(
          String.format("@g%d = global double 0x%016X\n", i, Double.doubleToLongBits(value)));
    }
    Llvm llvm = Llvm.require(22);
    String expected = llvm.disassemble(llvm.assemble(text.toString()));
    assertThat(IrPrinter.text(IrParser.parse(expected))).endsWith(expected);
  }

  @Test
  void streamsAVeryDeepChainOfNodes() throws IOException {
    IrModule module = new IrModule(Release.NEWEST);
    MdNode node = MdNode.tuple(module.context());
    for (int i = 0; i < 100_000; i++) {
      node = MdNode.tuple(module.context(), node);
    }
    module.declareNamedMetadata("chain").add(node);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    IrPrinter.print(module, "two\nlines", out);
    String text = ByteStrings.of(out.toByteArray());
    assertThat(text)
        .startsWith(
            "; LLVM release 22\n; ModuleID = 'two?lines'\n\n!chain = !{!0}\n\n!0 = !{!1}\n");
    assertThat(text).endsWith("!99999 = !{!100000}\n!100000 = !{}\n");
  }

  @Test
  void aFailureToWriteIsTheStreamsOwnException() {
    IOException full = new IOException("full");
    OutputStream stream =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw full;
          }
        };
    assertThat(
            assertThrows(
                IOException.class, () -> IrPrinter.print(new IrModule(Release.NEWEST), stream)))
        .isSameInstanceAs(full);
  }

  @Test
  void aPartHasTheModulesNumbersUnlessItIsIsolated() {
    IrModule module =
        IrParser.parse(
            "define i8 @f(i8) {\n %2 = add i8 %0, 1, !a !1\n ret i8 %2\n}\n!n = !{!0}\n!0 = !{}\n!1 = !{!0}");
    Instruction add = module.function("f").entryBlock().first();
    assertThat(IrPrinter.of(module).instruction(add)).isEqualTo("%2 = add i8 %0, 1, !a !1");
    assertThat(IrPrinter.isolated(module).instruction(add)).isEqualTo("%2 = add i8 %0, 1, !a !0");
    assertThat(IrPrinter.of(module).metadata(add.attachments().nodeAt(0))).isEqualTo("!1 = !{!0}");
    assertThat(IrPrinter.of(module).operand(add.block())).isEqualTo("label %1");
  }

  @Test
  void printsAFunctionThatIsHalfBuilt() {
    IrModule module = new IrModule(Release.NEWEST);
    Type type = module.context().intType(8);
    IrFunction function = module.add(new IrFunction(module, "f", FunctionType.of(type), 0));
    BasicBlock entry = function.appendBlock("");
    entry.append(Instructions.freeze(Placeholders.of(type)));
    entry.append(Instructions.branch(new BasicBlock(module.context())));
    function.appendBlock("empty");
    assertThat(IrPrinter.of(module).definition(function).replaceAll(" +", " "))
        .isEqualTo(
            "define i8 @f() {\n %1 = freeze i8 %<badref>\n br label %<badref>\n\nempty: ; No predecessors!\n}");
  }

  @Test
  void writesTextThatReadsBackWhereLlvmWouldNot() {
    String text =
        IrPrinter.text(
            IrParser.parse(
                "%only = type { i8 }\n@g = global i8 0, !a !0 #0\n!0 = !{%only poison}\nattributes #0 = { \"a\\22b\" }"));
    assertThat(text).contains("%only = type { i8 }");
    assertThat(IrPrinter.text(IrParser.parse(text))).isEqualTo(text);
  }
}
