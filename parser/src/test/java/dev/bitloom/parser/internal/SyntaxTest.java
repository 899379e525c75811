package dev.bitloom.parser.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SyntaxTest {
  static List<Case> spellings() {
    return Expectations.parts(SyntaxTest.class, "syntax");
  }

  static List<Case> inference() {
    return Expectations.parts(SyntaxTest.class, "inference");
  }

  static List<Case> modules() {
    return Fixtures.modules();
  }

  private static IrModule parse(Case example) {
    return IrParser.parse(example.bytes(), null, note -> {});
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void readsWhatIsWritten(Case example) {
    List<String> notes = new ArrayList<>();
    Expectations.check(example, IrPrinter.text(IrParser.parse(example.bytes(), null, notes::add)));
    Expectations.checkNotes(example, notes);
  }

  @ParameterizedTest
  @MethodSource({"spellings", "modules"})
  void readsItsOwnPrintedText(Case example) {
    String printed = IrPrinter.text(parse(example));
    assertThat(IrPrinter.text(IrParser.parse(ByteStrings.bytes(printed), null, note -> {})))
        .isEqualTo(printed);
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void buildsTheModuleThatLlvmBuilds(Case example) {
    Llvm llvm = Llvm.require(example.release());
    assertThat(throughLlvm(llvm, IrPrinter.text(parse(example))))
        .isEqualTo(throughLlvm(llvm, example.text()));
  }

  /** Without what depends on the order of uses, or on the summary. */
  private static String throughLlvm(Llvm llvm, String text) {
    return llvm.disassemble(llvm.assemble(text.replaceAll("(?m)^\\^.*", "")))
        .replaceAll("; preds = .*", "");
  }

  @ParameterizedTest
  @MethodSource("inference")
  void infersTheRelease(Case example) {
    IrModule module = parse(example);
    String pointers = module.context().hasTypedPointers() ? " typed" : " opaque";
    assertThat(example.directives("is")).containsExactly(module.release().number() + pointers);
  }

  @Test
  void aForcedReleaseWinsOverTheComment() {
    assertThat(IrParser.parse("; LLVM release 9\n", Release.LLVM_17).release())
        .isEqualTo(Release.LLVM_17);
    assertThat(IrParser.parse("; LLVM release 99\n", Release.LLVM_8).release())
        .isEqualTo(Release.LLVM_8);
  }

  @Test
  void namesThatShareAHashStayApart() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 1024; i++) {
      String name = Integer.toBinaryString(1024 + i).replace("0", "Aa").replace("1", "BB");
      text.append("@" + name + " = global ptr @" + name + "\n");
    }
    List<GlobalVariable> variables = IrParser.parse(text.toString()).variables();
    assertThat(variables).hasSize(1024);
    variables.forEach(variable -> assertThat(variable.initializer()).isSameInstanceAs(variable));
  }

  @Test
  void readsALongChainOfForwardReferences() {
    StringBuilder text = new StringBuilder("!chain = !{!0}\n");
    for (int i = 0; i < 50_000; i++) {
      text.append("!" + i + " = !{!" + (i + 1) + "}\n");
    }
    text.append("!50000 = !{}\n");
    int length = 0;
    MdNode node = IrParser.parse(text.toString()).namedMetadata().get("chain").get(0);
    for (; node.operandCount() > 0; node = node.node(0)) {
      length++;
    }
    assertThat(length).isEqualTo(50_000);
  }

  @Test
  void readsAnIntegerOfThousandsOfDigits() {
    BigInteger value = BigInteger.valueOf(7).pow(5000);
    IrModule module = IrParser.parse("@g = global i20000 " + value);
    assertThat(Constants.intValue(module.variables().get(0).initializer()).toUnsigned())
        .isEqualTo(value);
  }
}
