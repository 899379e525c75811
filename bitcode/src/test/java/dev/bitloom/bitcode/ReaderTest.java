package dev.bitloom.bitcode;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.bitcode.Records.Item;
import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.verify.internal.Verifier;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReaderTest {
  static List<Case> modules() {
    return Fixtures.modules();
  }

  static String print(IrModule module) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      IrPrinter.print(module, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ByteStrings.of(text.toByteArray());
  }

  /** Without the heading, and the lists of predecessors, which follow use-list order. */
  private static String comparable(String text) {
    return text.replaceAll("(?m)^; LLVM release.*\n|^; ModuleID.*\n| *; preds = .*", "").strip();
  }

  private static byte[] bitcode(int release, String text) {
    return BitcodeWriter.write(IrParser.parse(text, Release.of(release)));
  }

  private static byte[] writtenBy(String producer, byte[] file) {
    List<Item> blocks = Records.parse(file);
    blocks.set(0, Records.identification(producer));
    return Records.bytes(blocks);
  }

  @ParameterizedTest
  @MethodSource("modules")
  void seesInLlvmsBitcodeWhatLlvmSees(Case file) {
    Llvm llvm = Llvm.require(file.release());
    byte[] bitcode = llvm.assemble(file.text());
    BitcodeFile read = BitcodeReader.open(bitcode);
    assertThat(read.producer()).startsWith("LLVM" + file.release() + ".");
    assertThat(read.module().release().number()).isEqualTo(file.release());
    assertThat(comparable(print(read.module()))).isEqualTo(comparable(llvm.disassemble(bitcode)));
    assertThat(read.notes()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("modules")
  void bodiesLoadInAnyOrderAndOnManyThreads(Case file) {
    byte[] bitcode = bitcode(file.release(), file.text());
    IrModule module = BitcodeReader.open(Unpooled.wrappedBuffer(bitcode)).module();
    List<IrFunction> functions = new ArrayList<>(module.functions());
    assertThat(functions.stream().filter(f -> f.isBodyLoaded() && !f.isDeclaration()).toList())
        .isEmpty();
    Collections.reverse(functions);
    Parallel.forEach(functions, 4, IrFunction::loadBody);
    assertThat(BitcodeWriter.write(module))
        .isEqualTo(BitcodeWriter.write(BitcodeReader.read(bitcode)));
  }

  @Test
  void aBlockKnowsThatAnUnloadedBodyTakesItsAddress() {
    String text =
        """
        define void @target() {
          br label %there
        there:
          ret void
        }
        define i8* @user() {
          ret i8* blockaddress(@target, %there)
        }
        """;
    IrModule module = BitcodeReader.open(bitcode(14, text)).module();
    BasicBlock there = module.function("target").lastBlock();
    assertThat(module.function("user").isBodyLoaded()).isFalse();
    assertThat(there.isAddressTaken()).isTrue();
    Value address = module.function("user").entryBlock().terminator().operand(0);
    assertThat(((BlockAddress) address).block() == there).isTrue();
  }

  @Test
  void listsWhatItDrops() {
    String text =
        "target datalayout = \"e\"\ntarget triple = \"x86_64-unknown-linux\"\n@g = global i8 0";
    byte[] bitcode =
        Llvm.require(22)
            .run("opt", ByteStrings.bytes(text), "-module-summary", "-module-hash")
            .orFail()
            .output();
    assertThat(BitcodeReader.open(bitcode).droppedBlocks()).containsExactly("symbol table");
    assertThat(BitcodeReader.open(bitcode).module().hasSummary()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          7  | 7  | declare void @f(i8*)
          14 | 12 | define i32 @f() { ret i32 poison }
          14 | 12 | declare i8 @llvm.smax.i8(i8, i8)
          22 | 15 | declare void @f(ptr)
          22 | 16 | declare void @f() memory(read)
          22 | 18 | define i8 @f(i8 %x) { %y = or disjoint i8 %x, 1 ret i8 %y }
          22 | 20 | define i1 @f(i8 %x) { %y = icmp samesign ult i8 %x, 1 ret i1 %y }
          22 | 21 | declare void @f() memory(errnomem: write)
          """)
  void anotherProducersModuleIsPlacedByItsContent(int written, int expected, String text) {
    List<Item> blocks = Records.parse(writtenBy("APPLE_1_1500.3.9.4_0", bitcode(written, text)));
    blocks
        .get(1)
        .children
        .removeIf(item -> item.children != null && item.code == BlockId.METADATA_KINDS);
    BitcodeFile file = BitcodeReader.open(Records.bytes(blocks));
    assertThat(file.module().release().number()).isEqualTo(expected);
    assertThat(file.notes().get(0)).contains("judging by its content");
    Verifier.requireValid(file.module());
  }

  @ParameterizedTest
  @MethodSource("modules")
  void anotherProducersModuleStaysReadableByTheLlvmThatItIsBuiltOn(Case file) {
    Llvm llvm = Llvm.require(file.release());
    byte[] bitcode = llvm.assemble(file.text());
    IrModule module = BitcodeReader.read(writtenBy("other 1.0", bitcode));
    assertThat(module.release().number()).isAtMost(file.release());
    assertThat(comparable(llvm.disassemble(BitcodeWriter.write(module))))
        .isEqualTo(comparable(llvm.disassemble(bitcode)));
  }

  @Test
  void aDevelopmentBuildsModuleIsUpgradedToTheReleaseItNames() {
    String text =
        """
        @g = global i8 0
        define i64 @f() readnone {
          ret i64 udiv (i64 ptrtoint (i8* @g to i64), i64 3)
        }
        """;
    IrModule module = BitcodeReader.read(writtenBy("LLVM17.0.0git", bitcode(14, text)));
    assertThat(module.release()).isEqualTo(Release.LLVM_17);
    Verifier.requireValid(module);
    assertThat(print(module)).contains("= udiv i64 ptrtoint (ptr @g to i64), 3");
    assertThat(print(module)).contains("memory(none)");
  }
}
