package dev.bitloom.bitcode;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.bitcode.Records.block;
import static dev.bitloom.bitcode.Records.rec;
import static dev.bitloom.bitcode.Records.text;

import dev.bitloom.bitcode.Records.Item;
import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.ConstantCode;
import dev.bitloom.bitcode.internal.format.FunctionCode;
import dev.bitloom.bitcode.internal.format.MinorCode;
import dev.bitloom.bitcode.internal.format.ModuleCode;
import dev.bitloom.bitcode.internal.format.TypeCode;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.verify.internal.Verifier;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Records that no current writer makes, spelled as LLVM 3.2 spelled them. */
class ReaderOldFormsTest {
  private static final int I32 = 0;
  private static final int POINTER = 1;
  private static final int FAR_POINTER = 2;
  private static final int FUNCTION_POINTER = 5;
  private static final int I65 = 6;

  private static Item types() {
    return Records.types(
        rec(TypeCode.INTEGER, 32),
        rec(TypeCode.TYPED_POINTER, I32, 0),
        rec(TypeCode.TYPED_POINTER, I32, 1),
        rec(TypeCode.VOID),
        rec(TypeCode.FUNCTION, 0, 3, POINTER, I32),
        rec(TypeCode.TYPED_POINTER, 4, 0),
        rec(TypeCode.INTEGER, 65));
  }

  private static Item name(int value, String name) {
    return text(MinorCode.ValueNames.VALUE, name, value);
  }

  /** A file with no producer and no version, whose operands are absolute ids. */
  private static String read(Item... contents) {
    IrModule module = BitcodeReader.read(Records.bytes(List.of(block(BlockId.MODULE, contents))));
    assertThat(module.release()).isEqualTo(Release.OLDEST);
    Verifier.requireValid(module);
    return ReaderTest.print(module);
  }

  /** In the body, value 0 is the function, 1 is {@code i32* %p} and 2 is {@code i32 %x}. */
  private static String function(int blocks, Item... code) {
    Item body = block(BlockId.FUNCTION, code);
    body.children.add(0, rec(FunctionCode.DECLARE_BLOCKS, blocks));
    body.children.add(rec(FunctionCode.RET));
    body.children.add(block(BlockId.VALUE_NAMES, name(1, "p"), name(2, "x")));
    return read(
        types(),
        rec(ModuleCode.FUNCTION, FUNCTION_POINTER, 0, 0, 0, 0, 0, 0, 0),
        block(BlockId.VALUE_NAMES, name(0, "f")),
        body);
  }

  /** No old writer made this, but Zig does: the case is {@code ptrtoint (inttoptr 7)}. */
  @Test
  void aCaseMayBeTheAddressOfANumber() {
    Item constants =
        block(
            BlockId.CONSTANTS,
            rec(ConstantCode.SET_TYPE, I32),
            rec(ConstantCode.INTEGER, 14),
            rec(ConstantCode.SET_TYPE, POINTER),
            rec(ConstantCode.CAST, 10, I32, 3),
            rec(ConstantCode.SET_TYPE, I32),
            rec(ConstantCode.CAST, 9, POINTER, 4));
    assertThat(function(2, constants, rec(FunctionCode.SWITCH, I32, 2, 1, 5, 1)))
        .contains("i32 7, label");
  }

  @Test
  void typesComeFromPointers() {
    String text =
        function(
            1,
            rec(FunctionCode.INBOUNDS_GEP_OLD, 1, 2),
            rec(FunctionCode.LOAD, 3, 3, 0),
            rec(FunctionCode.STORE_OLD, 1, 4, 0, 1),
            rec(FunctionCode.ALLOCA, POINTER, I32, 2, 0),
            rec(FunctionCode.CALL, 0, 1, 0, 5, 4));
    assertThat(text)
        .contains(
            """
              %1 = getelementptr inbounds i32, i32* %p, i32 %x
              %2 = load i32, i32* %1, align 4
              store volatile i32 %2, i32* %p
              %3 = alloca i32, i32 %x
              tail call void @f(i32* %3, i32 %2)
            """);
  }

  @Test
  void aCmpxchgGaveOnlyTheOldValue() {
    String text =
        function(
            1,
            rec(FunctionCode.CMPXCHG_OLD, 1, 2, 2, 0, 5, 1),
            rec(FunctionCode.STORE_OLD, 1, 3, 0, 0));
    assertThat(text).contains("%1 = cmpxchg i32* %p, i32 %x, i32 %x acq_rel acquire");
    assertThat(text).contains("%2 = extractvalue { i32, i1 } %1, 0\n  store i32 %2");
  }

  @Test
  void aBitcastCouldChangeTheAddressSpace() {
    assertThat(function(1, rec(FunctionCode.CAST, 1, FAR_POINTER, 11)))
        .contains("%1 = ptrtoint i32* %p to i64\n  %2 = inttoptr i64 %1 to i32 addrspace(1)*");
  }

  @Test
  void casesWereRanges() {
    String text =
        function(2, rec(FunctionCode.SWITCH, 0x4B5_0000, I32, 2, 1, 1, 2, 0, 2, 6, 1, 18, 1));
    assertThat(
            text.lines()
                .filter(line -> line.startsWith("    i32 "))
                .map(line -> line.substring(8, 9))
                .toList())
        .containsExactly("1", "2", "3", "9");
  }

  @Test
  void attributesWereAMaskAndLinkageSaidMore() {
    long noAliasAlign8 = 1 << 6 | 8 << 16;
    long noUnwindUwTable = 1 << 5 | 1L << 41;
    String text =
        read(
            block(
                BlockId.ATTRIBUTE_LISTS,
                rec(
                    MinorCode.Attributes.LIST_OLD,
                    1,
                    noAliasAlign8,
                    0xFFFF_FFFFL,
                    noUnwindUwTable)),
            types(),
            rec(ModuleCode.GLOBAL_VARIABLE, POINTER, 0, 4, 11, 0, 0),
            rec(ModuleCode.FUNCTION, FUNCTION_POINTER, 0, 1, 5, 1, 0, 0, 0),
            rec(ModuleCode.ALIAS_OLD, POINTER, 0, 3, 1),
            block(BlockId.CONSTANTS, rec(ConstantCode.INTEGER, 15)),
            block(BlockId.VALUE_NAMES, name(0, "v"), name(1, "f"), name(2, "a")));
    assertThat(text).contains("@v = linkonce_odr global i32 -7, comdat");
    assertThat(text).contains("declare dllimport void @f(i32* noalias align 8, i32) #0");
    assertThat(text).contains("#0 = { nounwind uwtable }");
    assertThat(text).contains("@a = internal alias i32, i32* @v");
  }

  @Test
  void oneWordOfAWideIntegerIsExtendedWithZeros() {
    Item constants =
        block(BlockId.CONSTANTS, rec(ConstantCode.SET_TYPE, I65), rec(ConstantCode.INTEGER, 3));
    assertThat(read(types(), rec(ModuleCode.GLOBAL_VARIABLE, I65, 2, 2, 0, 0, 0), constants))
        .contains("i65 18446744073709551615");
  }
}
