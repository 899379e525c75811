package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.TypeCode;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.VectorType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Reads the type block, and from it learns whether the module's pointers are typed. */
final class TypeReader {
  private final IrContext context;
  private final TypeList types;
  private final RecordCursor record;

  /** Only an identified struct can be named before its record. */
  private final Map<Long, StructType> forwardStructs = new HashMap<>();

  private final Set<String> structNames = new HashSet<>();
  private String nextName = "";
  private long declaredCount;
  private boolean sawTypedPointer;

  TypeReader(IrContext context, TypeList types, RecordCursor record) {
    this.context = context;
    this.types = types;
    this.record = record;
  }

  void read() {
    if (types.size() > 0) {
      throw new InvalidIrException("the module has a second block of types");
    }
    while (record.nextRecord()) {
      switch (record.code()) {
        case TypeCode.COUNT -> declaredCount = record.next();
        case TypeCode.NAME -> nextName = record.restAsString();
        default -> add(readType());
      }
      record.expectEnd();
    }
    if (types.size() != declaredCount) {
      throw new InvalidIrException(
          Long.toUnsignedString(declaredCount)
              + " types are announced, but "
              + types.size()
              + " follow");
    }
  }

  private void add(Type type) {
    if (!forwardStructs.isEmpty() && forwardStructs.containsKey((long) types.size())) {
      throw new InvalidIrException("type #" + types.size() + " is used before it is defined");
    }
    types.add(type);
  }

  private Type readType() {
    return switch (record.code()) {
      case TypeCode.VOID -> context.voidType();
      case TypeCode.LABEL -> context.labelType();
      case TypeCode.METADATA -> context.metadataType();
      case TypeCode.TOKEN -> context.tokenType();
      case TypeCode.X86_MMX -> context.simpleType(TypeKind.X86_MMX);
      case TypeCode.X86_AMX -> context.simpleType(TypeKind.X86_AMX);
      case TypeCode.HALF -> context.floatType(FloatFormat.HALF);
      case TypeCode.BFLOAT -> context.floatType(FloatFormat.BFLOAT);
      case TypeCode.FLOAT -> context.floatType(FloatFormat.FLOAT);
      case TypeCode.DOUBLE -> context.floatType(FloatFormat.DOUBLE);
      case TypeCode.X86_FP80 -> context.floatType(FloatFormat.X86_FP80);
      case TypeCode.FP128 -> context.floatType(FloatFormat.FP128);
      case TypeCode.PPC_FP128 -> context.floatType(FloatFormat.PPC_FP128);
      case TypeCode.INTEGER -> context.intType(record.nextInt());
      case TypeCode.TYPED_POINTER -> readTypedPointer();
      case TypeCode.OPAQUE_POINTER -> readOpaquePointer();
      case TypeCode.FUNCTION, TypeCode.FUNCTION_OLD -> readFunction();
      case TypeCode.ARRAY -> readArray();
      case TypeCode.VECTOR -> readVector();
      case TypeCode.LITERAL_STRUCT ->
          StructType.literal(context, record.nextBoolean(), nextTypes(record.remaining()));
      case TypeCode.IDENTIFIED_STRUCT, TypeCode.OPAQUE_STRUCT -> readIdentifiedStruct();
      case TypeCode.TARGET -> readTarget();
      default -> throw record.unknownRecord();
    };
  }

  private Type readTypedPointer() {
    sawTypedPointer = true;
    context.setTypedPointers(true);
    return PointerType.typed(nextType(), record.nextIntOr(0));
  }

  private Type readOpaquePointer() {
    // LLVM 13 mixes both forms, and then gives globals typed pointers.
    context.setTypedPointers(sawTypedPointer);
    return PointerType.opaque(context, record.nextInt());
  }

  private Type readFunction() {
    boolean varArg = record.nextBoolean();
    if (record.code() == TypeCode.FUNCTION_OLD) {
      record.skip();
    }
    return FunctionType.of(nextType(), nextTypes(record.remaining()), varArg);
  }

  private Type readArray() {
    long length = record.next();
    return ArrayType.of(nextType(), length);
  }

  private Type readVector() {
    int lanes = record.nextInt();
    return VectorType.of(nextType(), lanes, record.nextOr(0) != 0);
  }

  private Type readIdentifiedStruct() {
    String name = takeName();
    if (!name.isEmpty() && !structNames.add(name)) {
      throw new InvalidIrException("two structs are named %" + ByteStrings.identifier(name));
    }
    StructType struct = forwardStruct(types.size());
    struct.setName(name);
    boolean packed = record.nextBoolean();
    if (record.code() == TypeCode.IDENTIFIED_STRUCT) {
      struct.setBody(packed, nextTypes(record.remaining()));
    }
    forwardStructs.remove((long) types.size());
    return struct;
  }

  private Type readTarget() {
    Type[] parameters = nextTypes(record.nextCount());
    int[] integers = new int[record.remaining()];
    for (int i = 0; i < integers.length; i++) {
      integers[i] = record.nextUnsignedInt();
    }
    return TargetType.of(context, takeName(), parameters, integers);
  }

  private String takeName() {
    String name = nextName;
    nextName = "";
    return name;
  }

  private Type[] nextTypes(int count) {
    Type[] parts = new Type[count];
    for (int i = 0; i < count; i++) {
      parts[i] = nextType();
    }
    return parts;
  }

  private Type nextType() {
    long id = record.next();
    return id >= types.size() && id < declaredCount ? forwardStruct(id) : types.get(id);
  }

  private StructType forwardStruct(long id) {
    StructType struct = forwardStructs.get(id);
    if (struct == null) {
      struct = StructType.identified(context, "");
      forwardStructs.put(id, struct);
    }
    return struct;
  }
}
