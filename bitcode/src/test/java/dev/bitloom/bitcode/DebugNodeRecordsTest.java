package dev.bitloom.bitcode;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.debug.DwarfNames;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeSchema;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the schema and the record layouts against real LLVM: every field, in every release. */
class DebugNodeRecordsTest {
  /** Fields that exclude another, or that LLVM's own bitcode loses. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "sourceLanguageName",
          "sourceLanguageVersion",
          "numerator",
          "denominator",
          "rangesBaseAddress");

  /** LLVM does not keep these distinct. */
  private static final Set<NodeKind> NEVER_DISTINCT =
      Set.of(NodeKind.EXPRESSION, NodeKind.SUBRANGE, NodeKind.GENERIC_SUBRANGE);

  static List<Release> releases() {
    return List.of(Release.values());
  }

  @ParameterizedTest
  @MethodSource("releases")
  void readsBackEveryField(Release release) {
    IrModule module = IrParser.parse(everyField(release), release);
    assertThat(IrPrinter.text(BitcodeReader.read(BitcodeWriter.write(module))))
        .isEqualTo(IrPrinter.text(module));
  }

  @ParameterizedTest
  @MethodSource("releases")
  void llvmAgreesOnEveryField(Release release) {
    Llvm llvm = Llvm.require(release.number());
    byte[] theirs = llvm.assemble(everyField(release), "-disable-verify");
    List<String> expected = nodes(llvm.disassemble(theirs));
    IrModule parsed = IrParser.parse(everyField(release), release);
    assertThat(nodes(llvm.disassemble(BitcodeWriter.write(parsed)))).isEqualTo(expected);
    assertThat(nodes(IrPrinter.text(BitcodeReader.read(theirs)))).isEqualTo(expected);
  }

  private static List<String> nodes(String text) {
    return text.substring(text.indexOf("!all = ")).lines().toList();
  }

  /** One node of each kind, in which no two fields have the same value. */
  private static String everyField(Release release) {
    StringJoiner list = new StringJoiner(", ", "!all = !{", "}\n");
    StringBuilder nodes = new StringBuilder();
    for (NodeKind kind : NodeKind.values()) {
      if (kind == NodeKind.TUPLE || !kind.releases().contains(release)) {
        continue;
      }
      StringJoiner fields = new StringJoiner(", ", "(", ")\n");
      int position = 0;
      for (NodeField field : NodeSchema.of(kind).fields()) {
        position++;
        if (field.printedReleases().contains(release) && isGiven(kind, field, release)) {
          fields.add(field.name() + ": " + value(field, position));
        }
      }
      list.add("!" + kind.ordinal());
      String distinct = NEVER_DISTINCT.contains(kind) ? "" : "distinct ";
      nodes.append("!" + kind.ordinal() + " = " + distinct + "!" + kind.textName() + fields);
    }
    return list + nodes.toString();
  }

  private static boolean isGiven(NodeKind kind, NodeField field, Release release) {
    // LLVM 7 writes this field, but does not read it.
    if (release == Release.LLVM_7
        && kind == NodeKind.COMPOSITE_TYPE
        && field.name().equals("discriminator")) {
      return false;
    }
    return !LEFT_OUT.contains(field.name()) && !field.name().startsWith("ptrAuth");
  }

  private static String value(NodeField field, int position) {
    String node = "!{!\"" + field.name() + "\"}";
    return switch (field.kind()) {
      case NODE, NODE_OR_SIGNED -> node;
      case NODE_LIST -> "{" + node + ", null}";
      case STRING -> "\"" + field.name() + "\"";
      case UNSIGNED, UNSIGNED_OR_NODE, BIG_INTEGER -> Integer.toString(position);
      case SIGNED, SIGNED_OR_NODE, EXPRESSION_OR_NODE ->
          Integer.toString(field.name().equals("count") ? 9 : -position);
      case BOOL -> Boolean.toString(field.defaultValue() == 0);
      case FLAGS -> "DIFlagArtificial";
      case SUBPROGRAM_FLAGS -> "DISPFlagDefinition | DISPFlagOptimized";
      default -> DwarfNames.of(field.kind()).name(1);
    };
  }
}
