package dev.bitloom.bitcode;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.DwarfNames;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A release's text has the names of DWARF constants that it knows, and numbers for the others. */
class DwarfNamesInTextTest {
  @ParameterizedTest
  @EnumSource(Release.class)
  void fieldsAreSpelledAsLlvmSpellsThem(Release release) {
    Llvm llvm = Llvm.require(release.number());
    Stream<String> nodes =
        Stream.of(
                nodes(DwarfNames.TAG, "!GenericDINode(tag: %s)"),
                nodes(DwarfNames.LANGUAGE, "!DICompositeType(tag: 19, runtimeLang: %s)"),
                nodes(DwarfNames.ENCODING, "!DIBasicType(encoding: %s)"),
                nodes(DwarfNames.CALLING_CONVENTION, "!DISubroutineType(cc: %s, types: null)"))
            .flatMap(each -> each);
    byte[] bitcode = llvm.assemble(module(nodes.toList()), "-disable-verify");
    String theirs = disassemble(llvm, bitcode);
    assertThat(metadata(IrPrinter.text(BitcodeReader.read(bitcode)))).isEqualTo(metadata(theirs));
    assertThat(metadata(disassemble(llvm, BitcodeWriter.write(IrParser.parse(theirs, release)))))
        .isEqualTo(metadata(theirs));
  }

  /** llvm-dis names only the operations that are valid, so llvm-as is the judge of the others. */
  @ParameterizedTest
  @EnumSource(Release.class)
  void operationsAreNamedWhereLlvmKnowsThem(Release release) {
    Llvm llvm = Llvm.require(release.number());
    List<String> nodes =
        values(DwarfNames.OPERATION)
            .mapToObj(
                code -> "!DIExpression(" + code + ", 0".repeat(Dwarf.argumentCount(code)) + ")")
            .toList();
    String ours = IrPrinter.text(IrParser.parse(module(nodes), release));
    assertThat(ours).contains("DW_OP_LLVM_fragment");
    assertThat(llvm.disassemble(llvm.assemble(ours, "-disable-verify")))
        .isEqualTo(llvm.disassemble(llvm.assemble(module(nodes), "-disable-verify")));

    for (int code : values(DwarfNames.OPERATION).toArray()) {
      String name = DwarfNames.OPERATION.name(code);
      if (DwarfNames.OPERATION.releases(name).first().number() == release.number() + 1) {
        byte[] text = module(List.of("!DIExpression(" + name + ")")).getBytes(ISO_8859_1);
        assertThat(llvm.run("llvm-as", text, "-disable-verify").errors()).contains(name);
      }
    }
  }

  @Test
  void aLaterNameIsReadAsItsNumber() {
    String text = module(List.of("!DICompositeType(tag: 19, runtimeLang: DW_LANG_Zig)"));
    assertThat(IrPrinter.text(IrParser.parse(text, Release.LLVM_14))).contains("runtimeLang: 39");
  }

  /** llvm-dis may print a convention that has no name as a raw byte, which llvm-as refuses. */
  private static String disassemble(Llvm llvm, byte[] bitcode) {
    return Pattern.compile("(?<=cc: )[\\x80-\\xff]")
        .matcher(llvm.disassemble(bitcode))
        .replaceAll(raw -> Integer.toString(raw.group().charAt(0)));
  }

  private static IntStream values(DwarfNames names) {
    return IntStream.range(1, 1 << 16).filter(value -> names.name(value) != null);
  }

  private static Stream<String> nodes(DwarfNames names, String form) {
    return values(names).mapToObj(form::formatted);
  }

  private static String module(List<String> nodes) {
    return IntStream.range(0, nodes.size())
        .mapToObj(i -> "!all = !{!" + i + "}\n!" + i + " = " + nodes.get(i) + "\n")
        .collect(joining());
  }

  private static String metadata(String text) {
    return text.substring(text.indexOf("!all = "));
  }
}
