package dev.bitloom.bitcode.internal.write;

import static dev.bitloom.bitstream.internal.Abbreviation.forCode;

import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.TypeCode;
import dev.bitloom.bitstream.internal.Abbreviation;
import dev.bitloom.bitstream.internal.BitstreamWriter;
import dev.bitloom.enumerator.internal.Slice;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.StructNames;
import java.util.ArrayList;
import java.util.List;

/** Writes the block of types. */
final class TypeWriter {
  private static final int ID_WIDTH = 4;

  private final RecordWriter record;
  private final int typedPointer;
  private final int function;
  private final int struct;
  private final int array;
  private final int char6Name;
  private final int byteName;

  private TypeWriter(RecordWriter record) {
    this.record = record;
    BitstreamWriter stream = record.stream;
    int type = Abbreviations.bitsFor(record.numbers.types().size());
    stream.enterBlock(BlockId.TYPES, ID_WIDTH);
    typedPointer = stream.define(forCode(TypeCode.TYPED_POINTER).fixed(type).vbr(2).build());
    function = stream.define(forCode(TypeCode.FUNCTION).fixed(1).arrayOfFixed(type));
    struct = stream.define(Abbreviation.builder().fixed(5).fixed(1).arrayOfFixed(type));
    array = stream.define(Abbreviation.builder().fixed(4).vbr(8).fixed(type).build());
    char6Name = stream.define(forCode(TypeCode.NAME).arrayOfChar6());
    byteName = stream.define(forCode(TypeCode.NAME).arrayOfFixed(8));
  }

  static void writeBlock(RecordWriter record) {
    TypeWriter writer = new TypeWriter(record);
    Slice<Type> types = record.numbers.types();
    List<StructType> structs = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i) instanceof StructType struct) {
        structs.add(struct);
      }
    }
    StructNames.makeUnique(structs);
    record.add(types.size()).write(TypeCode.COUNT);
    for (int i = 0; i < types.size(); i++) {
      Type type = types.get(i);
      record.require(type.releases(), type);
      writer.write(type);
    }
    record.stream.endBlock();
  }

  private void write(Type type) {
    switch (type.kind()) {
      case VOID -> record.write(TypeCode.VOID);
      case LABEL -> record.write(TypeCode.LABEL);
      case METADATA -> record.write(TypeCode.METADATA);
      case TOKEN -> record.write(TypeCode.TOKEN);
      case X86_MMX -> record.write(TypeCode.X86_MMX);
      case X86_AMX -> record.write(TypeCode.X86_AMX);
      case INTEGER -> record.add(type.scalarBits()).write(TypeCode.INTEGER);
      case FLOAT -> record.write(floatCode(((FloatType) type).format()));
      case POINTER -> {
        int code = type.partCount() == 0 ? TypeCode.OPAQUE_POINTER : TypeCode.TYPED_POINTER;
        addParts(type).add(type.addressSpace()).write(code, typedPointer);
      }
      case FIXED_VECTOR -> addLength(type).write(TypeCode.VECTOR, array);
      case SCALABLE_VECTOR -> addLength(type).add(true).write(TypeCode.VECTOR);
      case ARRAY -> addLength(type).write(TypeCode.ARRAY, array);
      case FUNCTION -> {
        record.add(((FunctionType) type).isVarArg());
        addParts(type).write(TypeCode.FUNCTION, function);
      }
      case STRUCT -> writeStruct((StructType) type);
      case TARGET -> writeTarget((TargetType) type);
    }
  }

  private static int floatCode(FloatFormat format) {
    return switch (format) {
      case HALF -> TypeCode.HALF;
      case BFLOAT -> TypeCode.BFLOAT;
      case FLOAT -> TypeCode.FLOAT;
      case DOUBLE -> TypeCode.DOUBLE;
      case X86_FP80 -> TypeCode.X86_FP80;
      case FP128 -> TypeCode.FP128;
      case PPC_FP128 -> TypeCode.PPC_FP128;
    };
  }

  private void writeStruct(StructType type) {
    writeName(type.name());
    int code =
        type.isLiteral()
            ? TypeCode.LITERAL_STRUCT
            : type.isOpaque() ? TypeCode.OPAQUE_STRUCT : TypeCode.IDENTIFIED_STRUCT;
    record.add(type.isPacked());
    addParts(type).write(code, struct);
  }

  private void writeTarget(TargetType type) {
    writeName(type.name());
    record.add(type.partCount());
    addParts(type);
    for (int i = 0; i < type.integerCount(); i++) {
      record.addUnsigned(type.integer(i));
    }
    record.write(TypeCode.TARGET);
  }

  private void writeName(String name) {
    if (!name.isEmpty()) {
      record.addString(name).write(TypeCode.NAME, char6Name, byteName);
    }
  }

  private RecordWriter addLength(Type sequence) {
    return record.add(sequence.elementCount()).addType(sequence.part(0));
  }

  private RecordWriter addParts(Type type) {
    for (int i = 0; i < type.partCount(); i++) {
      record.addType(type.part(i));
    }
    return record;
  }
}
