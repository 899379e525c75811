package dev.bitloom.bitcode;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.bitstream.internal.WrapperHeader;
import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BitcodeWriterTest {
  static List<Case> modules() {
    return Fixtures.modules();
  }

  @ParameterizedTest
  @MethodSource("modules")
  void readsBackAsItWasAndWritesTheSameBytesAgain(Case source) {
    IrModule module = IrParser.parse(source.text());
    byte[] bitcode = BitcodeWriter.write(module);
    IrModule read = BitcodeReader.read(bitcode);
    assertThat(IrPrinter.text(read)).isEqualTo(IrPrinter.text(module));
    assertThat(BitcodeWriter.write(read)).isEqualTo(bitcode);
  }

  @ParameterizedTest
  @MethodSource("modules")
  void llvmSeesItsOwnModuleInNoMoreBytes(Case source) {
    Llvm llvm = Llvm.require(source.release());
    byte[] theirs = llvm.assemble(source.text(), "-preserve-bc-uselistorder=false");
    byte[] ours = BitcodeWriter.write(BitcodeReader.read(theirs));
    assertThat(llvm.disassemble(ours)).isEqualTo(llvm.disassemble(theirs));
    assertThat(ours.length).isAtMost(theirs.length);
  }

  @Test
  void threadsDoNotChangeTheBytes() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 700; i++) {
      text.append(
          "define i32 @f%d(i32 %%x) { %%y = add i32 %%x, %d, !n !{i32 %d} ret i32 %%y }\n"
              .formatted(i, i, i / 2));
    }
    IrModule module = IrParser.parse(text.toString());
    assertThat(BitcodeWriter.write(module, 3)).isEqualTo(BitcodeWriter.write(module));
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64-apple-macosx14.0, 0x01000007",
    "armv7-apple-ios, 12",
    "thumbv7em-none-unknown-macho, 12",
    "arm64-apple-darwin, -1"
  })
  void wrapsTheFilesOfAppleTargets(String triple, int cpuType) {
    IrModule module = new IrModule(Release.NEWEST);
    module.setTargetTriple(triple);
    byte[] bitcode = BitcodeWriter.write(module);
    assertThat(WrapperHeader.find(ByteBuffer.wrap(bitcode)).cpuType()).isEqualTo(cpuType);
    assertThat(BitcodeReader.read(bitcode).targetTriple()).isEqualTo(triple);
  }

  /** Old readers take several of these for something else without a word. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "11 | !n = !{!0} !0 = !{i8 poison} | poison needs LLVM 12",
        "8 | !n = !{!0} !0 = !{<vscale x 1 x i8> undef} | needs LLVM 9",
        "21 | define i64 @f() { %x = ptrtoaddr ptr null to i64 ret i64 %x } | function @f: ptrtoaddr",
        "17 | define i8 @f(i8 %a) { %x = or disjoint i8 %a, 1 ret i8 %x } | needs LLVM 18",
        "15 | declare void @f() skipprofile | skipprofile needs LLVM 16",
        "21 | !n = !{!0} !0 = !DIBasicType(dataSize: 1) | of DIBasicType needs LLVM 22",
        "20 | !n = !{!0} !0 = !DIBasicType(size: !DIExpression()) | must be a number in LLVM 20",
      })
  void refusesWhatTheReleaseLacks(int release, String text, String message) {
    IrModule module = IrParser.parse(text, Release.NEWEST);
    Internals.ir().setRelease(module.context(), Release.of(release));
    assertThat(assertThrows(InvalidIrException.class, () -> BitcodeWriter.write(module)))
        .hasMessageThat()
        .contains(message);
  }

  @Test
  void structsThatPointToEachOtherMayChainBeyondTheLimitOnNesting() {
    StringBuilder text = new StringBuilder("%link0 = type { i8 }\n");
    for (int i = 1; i <= 5000; i++) {
      text.append("%link" + i + " = type { %link" + (i - 1) + "* }\n");
    }
    IrModule module = IrParser.parse(text + "@chain = external global %link5000\n");
    assertThat(IrPrinter.text(BitcodeReader.read(BitcodeWriter.write(module))))
        .isEqualTo(IrPrinter.text(module));
  }
}
