package dev.bitloom.bitcode;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.bitcode.Records.block;
import static dev.bitloom.bitcode.Records.module;
import static dev.bitloom.bitcode.Records.rec;
import static dev.bitloom.bitcode.Records.types;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.bitcode.Records.Item;
import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.ConstantCode;
import dev.bitloom.bitcode.internal.format.FunctionCode;
import dev.bitloom.bitcode.internal.format.MinorCode;
import dev.bitloom.bitcode.internal.format.ModuleCode;
import dev.bitloom.bitcode.internal.format.TypeCode;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each fault is refused as the right kind, with its place and its cause. */
class ReaderRefusalTest {
  private static final String LLVM = "LLVM22.1.0";
  private static final int I32 = 0;
  private static final int SIGNATURE = 1;
  private static final int PTR = 2;
  private static final int WIDE = 3;
  private static final Item ONE_BLOCK = rec(FunctionCode.DECLARE_BLOCKS, 1);

  private static Item someTypes() {
    return types(
        rec(TypeCode.INTEGER, 32),
        rec(TypeCode.FUNCTION, 0, I32, I32),
        rec(TypeCode.OPAQUE_POINTER, 0),
        rec(TypeCode.INTEGER, 1 << 23));
  }

  private static Item definition() {
    return rec(ModuleCode.FUNCTION, SIGNATURE, 0, 0, 0, 0, 0, 0, 0);
  }

  /** {@code i32 @f(i32)}, in which the function is value 0 and its argument value 1. */
  private static byte[] function(Item... body) {
    return module(
        LLVM,
        someTypes(),
        definition(),
        block(BlockId.VALUE_NAMES, Records.text(MinorCode.ValueNames.VALUE, "f", 0)),
        block(BlockId.FUNCTION, body));
  }

  private static byte[] constants(Item... records) {
    return module(LLVM, someTypes(), block(BlockId.CONSTANTS, records));
  }

  private static String invalid(byte[] file) {
    return assertThrows(InvalidIrException.class, () -> BitcodeReader.read(file)).getMessage();
  }

  private static String unsupported(byte[] file) {
    return assertThrows(UnsupportedIrException.class, () -> BitcodeReader.read(file)).getMessage();
  }

  @Test
  void namesTheBitTheFunctionAndTheRecord() {
    assertThat(invalid(function(ONE_BLOCK, rec(FunctionCode.CAST, 1, 57, 0))))
        .matches(
            "bit \\d+, function @f, record CAST: type #57 is undefined; the module has 4 types");
  }

  @Test
  void aDamagedBodyFailsOnlyWhenItIsLoaded() {
    IrFunction function = BitcodeReader.open(function(ONE_BLOCK)).module().function("f");
    assertThat(function.isDeclaration()).isFalse();
    assertThat(assertThrows(InvalidIrException.class, function::loadBody).reason())
        .contains("terminators");
  }

  @Test
  void whatIsUnknownIsUnsupported() {
    assertThat(unsupported(function(ONE_BLOCK, rec(99)))).contains("record #99");
    assertThat(unsupported(constants(rec(99)))).contains("block CONSTANTS, record #99");
    assertThat(unsupported(module(LLVM, types(rec(99))))).contains("block TYPES, record #99");
    assertThat(unsupported(module(LLVM, rec(99)))).contains("block MODULE, record #99");
    assertThat(unsupported(module(LLVM, block(99)))).contains("block #99");
    assertThat(unsupported(module(LLVM, block(BlockId.ATTRIBUTE_GROUPS, rec(3, 1, 0, 0, 999)))))
        .contains("attribute 999");
    assertThat(unsupported(module("LLVM99.0.0"))).contains("LLVM 99");
  }

  @Test
  void nothingIsSkippedInSilence() {
    assertThat(unsupported(function(ONE_BLOCK, rec(FunctionCode.RET, 1, 5))))
        .contains("only 1 are understood");
    assertThat(unsupported(function(ONE_BLOCK, rec(FunctionCode.BINARY, 1, 1, 0, 4))))
        .contains("add flag 4");
  }

  @Test
  void referencesMustBeDefined() {
    assertThat(invalid(function(ONE_BLOCK, rec(FunctionCode.RET, -1, I32))))
        .contains("value #3 is undefined");
    assertThat(invalid(function(ONE_BLOCK, rec(FunctionCode.RET, -1_000_000_000, I32))))
        .contains("is undefined");
    assertThat(invalid(function(ONE_BLOCK, rec(FunctionCode.BR, 1))))
        .contains("block #1 is undefined");
    assertThat(invalid(module(LLVM, someTypes(), definition()))).contains("has no body");
    assertThat(invalid(module(LLVM, block(BlockId.FUNCTION)))).contains("belongs to no definition");
  }

  @Test
  void aValueUsedEarlyMustHaveTheTypeItWasUsedAt() {
    Item useAsPointer = rec(FunctionCode.FREEZE, -1, PTR);
    Item defineAsInteger = rec(FunctionCode.FREEZE, 2);
    assertThat(invalid(function(ONE_BLOCK, useAsPointer, defineAsInteger)))
        .contains("used earlier as ptr");
  }

  @Test
  void aConstantCannotContainItself() {
    assertThat(
            invalid(
                constants(rec(ConstantCode.BINARY, 0, 1, 1), rec(ConstantCode.BINARY, 0, 0, 0))))
        .containsMatch("record BINARY: constant #\\d contains itself");
  }

  @Test
  void aLongChainOfConstantsDoesNotOverflowTheStack() {
    Item[] chain = new Item[100_000];
    Arrays.setAll(chain, i -> rec(ConstantCode.BINARY, 0, i + 1, i + 1));
    chain[chain.length - 1] = rec(ConstantCode.UNDEF);
    assertThat(unsupported(constants(chain))).contains("constants nest more than");
  }

  @Test
  void aFewBitsCannotAskForMuchMemory() {
    assertThat(invalid(function(rec(FunctionCode.DECLARE_BLOCKS, 2_000_000_000))))
        .contains("cannot have");
    Item[] integers = new Item[5000];
    Arrays.setAll(
        integers,
        i -> i == 0 ? rec(ConstantCode.SET_TYPE, WIDE) : rec(ConstantCode.INTEGER, 2L * i));
    assertThat(unsupported(constants(integers))).contains("far more memory");
    Item farParameter = block(BlockId.ATTRIBUTE_GROUPS, rec(3, 1, 2_000_000_000, 0, 9));
    assertThat(unsupported(module(LLVM, farParameter, block(BlockId.ATTRIBUTE_LISTS, rec(2, 1)))))
        .contains("far more memory");
  }

  @Test
  void otherFilesAreNamedForWhatTheyLack() {
    assertThat(invalid(new byte[] {'B', 'C'})).contains("too short");
    assertThat(invalid(new byte[16])).contains("not LLVM bitcode");
    assertThat(invalid(Records.bytes(List.of()))).contains("without a module");
    Item module = block(BlockId.MODULE);
    assertThat(unsupported(Records.bytes(List.of(module, module)))).contains("several modules");
  }
}
