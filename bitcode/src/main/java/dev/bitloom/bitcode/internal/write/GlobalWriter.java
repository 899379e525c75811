package dev.bitloom.bitcode.internal.write;

import static dev.bitloom.bitstream.internal.Abbreviation.forCode;

import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.MinorCode;
import dev.bitloom.bitcode.internal.format.ModuleCode;
import dev.bitloom.bitcode.internal.format.Wire;
import dev.bitloom.bitstream.internal.Abbreviation;
import dev.bitloom.enumerator.internal.ValueEnumerator;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Feature;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the records of comdats and globals, and gathers their names in the string table. */
final class GlobalWriter {
  private static final GlobalVariable.SanitizerMark[] MARKS = GlobalVariable.SanitizerMark.values();

  private static final int STRING_TABLE_ID_WIDTH = 3;

  private final RecordWriter record;
  private final ValueEnumerator numbers;
  private final StringBuilder stringTable;

  /** Where the names of comdats and partitions are, since others share them. */
  private final Map<String, Integer> sharedNames = new HashMap<>();

  GlobalWriter(RecordWriter record) {
    this.record = record;
    this.numbers = record.numbers;
    this.stringTable = new StringBuilder(Math.min(numbers.globals().size(), 1 << 16) * 24);
  }

  /** Writes into the module's block. */
  void writeRecords() {
    int text = record.stream.define(Abbreviation.builder().fixed(5).arrayOfFixed(8));
    IrModule module = numbers.module();
    writeText(ModuleCode.TRIPLE, module.targetTriple(), text);
    writeText(ModuleCode.DATA_LAYOUT, module.dataLayout().toString(), text);
    writeText(ModuleCode.ASM, module.inlineAsm(), text);
    for (String section : numbers.sections().items()) {
      writeText(ModuleCode.SECTION_NAME, section, text);
    }
    for (String collector : numbers.garbageCollectors().items()) {
      writeText(ModuleCode.GC_NAME, collector, text);
    }
    String source = module.sourceFileName();
    if (source != null) {
      record.addString(source).write(ModuleCode.SOURCE_FILENAME, text);
    }
    for (Comdat comdat : numbers.comdats().items()) {
      addSharedName(comdat.name());
      record.add(Wire.COMDAT_SELECTION.encode(comdat.selection())).write(ModuleCode.COMDAT);
    }
    int variables = record.stream.define(variableAbbreviation());
    int functions = record.stream.define(functionAbbreviation());
    for (GlobalValue global : numbers.globals()) {
      addName(global.name());
      record.addType(global.valueType());
      if (global instanceof GlobalVariable variable) {
        addVariable(variable).write(ModuleCode.GLOBAL_VARIABLE, variables);
      } else if (global instanceof IrFunction function) {
        addFunction(function).write(ModuleCode.FUNCTION, functions);
      } else {
        addIndirect(global)
            .write(global instanceof GlobalAlias ? ModuleCode.ALIAS : ModuleCode.IFUNC);
      }
    }
  }

  /** Writes the block that follows the module's. */
  void writeStringTable() {
    record.stream.enterBlock(BlockId.STRING_TABLE, STRING_TABLE_ID_WIDTH);
    int blob = record.stream.define(forCode(MinorCode.Table.BLOB).blob());
    record.writeWithBlob(MinorCode.Table.BLOB, blob, stringTable());
    record.stream.endBlock();
  }

  private void writeText(int code, String text, int abbreviation) {
    if (!text.isEmpty()) {
      record.addString(text).write(code, abbreviation);
    }
  }

  private RecordWriter addVariable(GlobalVariable variable) {
    record.add(
        (long) variable.type().addressSpace() << Wire.VARIABLE_ADDRESS_SPACE_SHIFT
            | Wire.VARIABLE_EXPLICIT_TYPE
            | (variable.isConstant() ? Wire.VARIABLE_CONSTANT : 0));
    addOptional(variable.initializer());
    record.add(Wire.LINKAGE.encode(variable.linkage()));
    addPlacement(variable);
    record.add(Wire.THREAD_LOCAL.encode(variable.threadLocalMode()));
    record.add(Wire.UNNAMED_ADDRESS.encode(variable.unnamedAddress()));
    record.add(variable.isExternallyInitialized());
    addStorageAndComdat(variable);
    record.add(numbers.attributes().numberOf(variable.attributes())).add(variable.isDsoLocal());
    addPartition(variable);
    int marks = 0;
    for (GlobalVariable.SanitizerMark mark : MARKS) {
      marks |= variable.hasMark(mark) ? 1 << mark.ordinal() : 0;
    }
    addIfKnown(Feature.SANITIZER_METADATA, marks);
    return addIfKnown(Feature.CODE_MODEL, Wire.CODE_MODEL.encode(variable.codeModel()));
  }

  private Abbreviation variableAbbreviation() {
    Abbreviation.Builder fields = head(ModuleCode.GLOBAL_VARIABLE).vbr(3).vbr(6).fixed(5);
    fields
        .vbr(4)
        .vbr(2)
        .fixed(2)
        .literal(0)
        .fixed(2)
        .literal(0)
        .literal(0)
        .vbr(2)
        .literal(0)
        .fixed(1);
    return withZeros(
        fields,
        Feature.PARTITIONS,
        Feature.PARTITIONS,
        Feature.SANITIZER_METADATA,
        Feature.CODE_MODEL);
  }

  private RecordWriter addFunction(IrFunction function) {
    record.add(function.callingConvention()).add(function.isDeclaration());
    record.add(Wire.LINKAGE.encode(function.linkage()));
    record.add(numbers.attributes().numberOf(function.attributes()));
    addPlacement(function);
    record.add(numbers.garbageCollectors().numberOf(function.garbageCollector()));
    record.add(Wire.UNNAMED_ADDRESS.encode(function.unnamedAddress()));
    addOptional(function.prologueData());
    addStorageAndComdat(function);
    addOptional(function.prefixData());
    addOptional(function.personality());
    record.add(function.isDsoLocal());
    addIfKnown(Feature.FUNCTION_ADDRESS_SPACE, function.type().addressSpace());
    return addPartition(function);
  }

  private Abbreviation functionAbbreviation() {
    Abbreviation.Builder fields = head(ModuleCode.FUNCTION).vbr(4).fixed(1).fixed(5).vbr(6);
    fields.vbr(4).vbr(2).fixed(2).literal(0).fixed(2).literal(0).literal(0).vbr(6).literal(0);
    fields.vbr(6).fixed(1);
    return withZeros(
        fields, Feature.FUNCTION_ADDRESS_SPACE, Feature.PARTITIONS, Feature.PARTITIONS);
  }

  private RecordWriter addIndirect(GlobalValue global) {
    Constant target =
        global instanceof GlobalAlias alias ? alias.aliasee() : ((GlobalIFunc) global).resolver();
    record.add(global.type().addressSpace()).add(numbers.numberOf(target));
    record.add(Wire.LINKAGE.encode(global.linkage()));
    record.add(Wire.VISIBILITY.encode(global.visibility()));
    if (global instanceof GlobalAlias) {
      record.add(Wire.DLL_STORAGE.encode(global.dllStorage()));
      record.add(Wire.THREAD_LOCAL.encode(global.threadLocalMode()));
      record.add(Wire.UNNAMED_ADDRESS.encode(global.unnamedAddress()));
    }
    record.add(global.isDsoLocal());
    return addPartition(global);
  }

  /** The name and the type. */
  private Abbreviation.Builder head(int code) {
    return forCode(code).vbr(8).vbr(6).fixed(Abbreviations.bitsFor(numbers.types().size()));
  }

  /** Ends with a zero for each of the features that the release has. */
  private Abbreviation withZeros(Abbreviation.Builder fields, Feature... operands) {
    for (Feature feature : operands) {
      if (record.has(feature)) {
        fields.literal(0);
      }
    }
    return fields.build();
  }

  private void addPlacement(GlobalObject object) {
    record.addAlignment(object.alignment()).add(numbers.sections().numberOf(object.section()));
    record.add(Wire.VISIBILITY.encode(object.visibility()));
  }

  private void addStorageAndComdat(GlobalObject object) {
    Comdat comdat = object.comdat();
    record.add(Wire.DLL_STORAGE.encode(object.dllStorage()));
    record.add(comdat == null ? 0 : numbers.comdats().numberOf(comdat) + 1);
  }

  private void addOptional(@Nullable Constant constant) {
    record.add(constant == null ? 0 : numbers.numberOf(constant) + 1);
  }

  /** An operand that came with a feature, and that is zero when the feature is not used. */
  private RecordWriter addIfKnown(Feature feature, int operand) {
    if (operand != 0) {
      record.require(feature);
    }
    return record.has(feature) ? record.add(operand) : record;
  }

  private RecordWriter addPartition(GlobalValue global) {
    if (!global.partition().isEmpty()) {
      record.require(Feature.PARTITIONS);
      return addSharedName(global.partition());
    }
    return record.has(Feature.PARTITIONS) ? record.add(0).add(0) : record;
  }

  private RecordWriter addSharedName(String name) {
    addName(name);
    sharedNames.putIfAbsent(name, stringTable.length() - name.length());
    return record;
  }

  void addName(String name) {
    Integer shared = sharedNames.isEmpty() ? null : sharedNames.get(name);
    record.add(shared == null ? stringTable.length() : shared).add(name.length());
    if (shared == null) {
      stringTable.append(name);
    }
  }

  byte[] stringTable() {
    return ByteStrings.bytes(stringTable.toString());
  }
}
