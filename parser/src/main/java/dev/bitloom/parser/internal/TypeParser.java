package dev.bitloom.parser.internal;

import com.google.common.primitives.Ints;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Types and their definitions. */
final class TypeParser {

  private static final List<String> WORDS =
      List.of("void", "ptr", "half", "bfloat", "float", "double", "fp128", "label", "metadata");

  private final Tokens in;
  private final IrModule module;
  private final IrContext context;

  /** Structs that were named before their definition, with the place of that first use. */
  private final Map<Symbol, Integer> awaited = new LinkedHashMap<>();

  /** The structs that have a definition, with its place. */
  private final Map<StructType, Integer> structs = new LinkedHashMap<>();

  private @Nullable Type defaultPointer;
  private boolean allDefined;
  private int depth;

  TypeParser(Tokens in, IrModule module) {
    this.in = in;
    this.module = module;
    this.context = module.context();
  }

  /** {@code %name = type ...} */
  void definition() {
    int at = in.start;
    Symbol name = in.symbol;
    if (name.type != null && !awaited.containsKey(name)) {
      throw in.error("the type " + in.quoted() + " is defined twice");
    }
    in.next();
    in.expect(Token.EQUAL);
    in.expect(Word.TYPE);
    boolean packed = in.token == Token.LESS && in.peek() == '{';
    if (in.keyword != Word.OPAQUE && in.token != Token.OPEN_BRACE && !packed) {
      Type alias = type();
      if (name.type != null) {
        throw in.source.invalid(at, "only a struct type can be used before its definition ends");
      }
      name.type = alias;
      return;
    }
    StructType struct =
        name.type instanceof StructType known ? known : StructType.identified(context, name.text);
    name.type = struct;
    awaited.remove(name);
    structs.put(struct, at);
    if (!in.accept(Word.OPAQUE)) {
      struct.setBody(packed, fields(packed));
    }
  }

  /** From here on, a name without a definition is an error. */
  void endDefinitions() {
    allDefined = true;
    if (!awaited.isEmpty()) {
      in.seek(awaited.values().iterator().next());
      throw undefined();
    }
    StructCycles cycles = new StructCycles();
    for (Map.Entry<StructType, Integer> definition : structs.entrySet()) {
      if (cycles.reachesCycle(definition.getKey())) {
        in.require(Feature.STRUCT_HOLDING_ITSELF, definition.getValue());
        break;
      }
    }
  }

  DataLayout layout() {
    return module.dataLayout();
  }

  /** Any type but void. */
  Type type() {
    int at = in.start;
    Type type = typeOrVoid();
    if (type.isVoid()) {
      throw in.source.invalid(at, "only a function's result can be void");
    }
    return type;
  }

  Type typeOrVoid() {
    int at = in.start;
    if (++depth > Limits.TYPE_DEPTH) {
      throw in.source.unsupported(at, "types nest more than " + Limits.TYPE_DEPTH + " deep");
    }
    try {
      Type type = in.keyword == Word.PTR ? opaquePointer() : base();
      while (in.token == Token.STAR
          || in.token == Token.OPEN_PAREN
          || in.keyword == Word.ADDRSPACE) {
        type = in.token == Token.OPEN_PAREN ? functionType(type) : typedPointer(type);
      }
      depth--;
      return type;
    } catch (IrException e) {
      throw in.source.locate(at, e);
    }
  }

  /** {@code addrspace(N)} if it stands here, else {@code absent}. */
  int addressSpace(int absent) {
    if (!in.accept(Word.ADDRSPACE)) {
      return absent;
    }
    in.expect(Token.OPEN_PAREN);
    int space =
        in.token == Token.STRING
            ? namedAddressSpace()
            : (int) in.expectUnsigned(Limits.ADDRESS_SPACE);
    in.expect(Token.CLOSE_PAREN);
    return space;
  }

  private int namedAddressSpace() {
    DataLayout layout = layout();
    int space =
        switch (in.string()) {
          case "A" -> layout.allocaAddressSpace();
          case "G" -> layout.globalsAddressSpace();
          case "P" -> layout.programAddressSpace();
          default -> layout.namedAddressSpace(in.string());
        };
    if (space < 0) {
      throw in.error("the data layout gives no address space this name");
    }
    in.next();
    return space;
  }

  private Type base() {
    Type type;
    switch (in.token) {
      case INT_TYPE -> type = context.intType((int) Math.min(in.number, Integer.MAX_VALUE));
      case LOCAL_NAME, LOCAL_ID -> {
        type = named();
        in.next();
        return type;
      }
      case OPEN_BRACE, OPEN_SQUARE, LESS -> {
        return bracketed();
      }
      default -> {
        if (in.keyword == Word.TARGET) {
          return targetType();
        }
        type = primitive();
      }
    }
    in.requireToken(type.releases());
    in.next();
    return type;
  }

  private Type primitive() {
    return switch (in.keyword) {
      case VOID -> context.voidType();
      case LABEL -> context.labelType();
      case METADATA -> context.metadataType();
      case TOKEN -> context.tokenType();
      case X86_MMX -> context.simpleType(TypeKind.X86_MMX);
      case X86_AMX -> context.simpleType(TypeKind.X86_AMX);
      case HALF -> context.floatType(FloatFormat.HALF);
      case BFLOAT -> context.floatType(FloatFormat.BFLOAT);
      case FLOAT -> context.floatType(FloatFormat.FLOAT);
      case DOUBLE -> context.floatType(FloatFormat.DOUBLE);
      case X86_FP80 -> context.floatType(FloatFormat.X86_FP80);
      case FP128 -> context.floatType(FloatFormat.FP128);
      case PPC_FP128 -> context.floatType(FloatFormat.PPC_FP128);
      default -> throw in.expected("a type", WORDS);
    };
  }

  private Type named() {
    Symbol name = in.symbol;
    Type type = name.type;
    if (type == null) {
      if (allDefined) {
        throw undefined();
      }
      type = StructType.identified(context, name.text);
      name.type = type;
      awaited.put(name, in.start);
    }
    return type;
  }

  private IrException undefined() {
    return in.error("expected a type, but none is defined as " + in.quoted());
  }

  private Type opaquePointer() {
    if (context.hasTypedPointers()) {
      if (!Feature.OPAQUE_POINTERS.isIn(in.release) || Feature.ONE_POINTER_FORM.isIn(in.release)) {
        in.require(Feature.OPAQUE_POINTERS_BY_DEFAULT.releases(), "'ptr'", in.start);
        throw in.error("this release cannot mix 'ptr' with typed pointers");
      }
    }
    in.next();
    int space = addressSpace(0);
    if (in.token == Token.STAR) {
      throw in.error("'ptr*' is not a type; write 'ptr'");
    }
    if (space != 0) {
      return PointerType.opaque(context, space);
    }
    if (defaultPointer == null) {
      defaultPointer = PointerType.opaque(context, 0);
    }
    return defaultPointer;
  }

  private Type typedPointer(Type pointee) {
    int space = addressSpace(0);
    in.expect(Token.STAR);
    PointerType typed = PointerType.typed(pointee, space);
    return context.hasTypedPointers() ? typed : PointerType.opaque(context, space);
  }

  private Type bracketed() {
    int at = in.start;
    boolean packed = in.token == Token.LESS && in.peek() == '{';
    Type type;
    if (packed || in.token == Token.OPEN_BRACE) {
      type = StructType.literal(context, packed, fields(packed));
    } else if (in.accept(Token.OPEN_SQUARE)) {
      long length = in.expectUnsigned(-1);
      in.expect(Word.X);
      type = ArrayType.of(type(), length);
      in.expect(Token.CLOSE_SQUARE);
    } else {
      in.next();
      boolean scalable = in.accept(Word.VSCALE);
      if (scalable) {
        in.expect(Word.X);
      }
      int lanes = in.expectUnsigned32();
      in.expect(Word.X);
      type = VectorType.of(type(), lanes, scalable);
      in.expect(Token.GREATER);
    }
    if (!type.releases().contains(in.release)) {
      in.require(type.releases(), "the type " + type, at);
    }
    return type;
  }

  private Type[] fields(boolean packed) {
    if (packed) {
      in.next();
    }
    in.next();
    List<Type> fields = new ArrayList<>();
    if (!in.accept(Token.CLOSE_BRACE)) {
      do {
        fields.add(type());
      } while (in.listContinues(Token.CLOSE_BRACE));
    }
    if (packed) {
      in.expect(Token.GREATER);
    }
    return fields.toArray(new Type[fields.size()]);
  }

  private Type functionType(Type result) {
    in.next();
    List<Type> parameters = new ArrayList<>();
    boolean varArg = false;
    if (!in.accept(Token.CLOSE_PAREN)) {
      do {
        varArg = in.accept(Token.ELLIPSIS);
        if (varArg) {
          in.expect(Token.CLOSE_PAREN);
          break;
        }
        parameters.add(type());
      } while (in.listContinues(Token.CLOSE_PAREN));
    }
    return FunctionType.of(result, parameters.toArray(new Type[parameters.size()]), varArg);
  }

  /** {@code target("name", types..., integers...)} */
  private Type targetType() {
    in.requireToken(TypeKind.TARGET.releases());
    in.next();
    in.expect(Token.OPEN_PAREN);
    String name = in.expectString();
    List<Type> parameters = new ArrayList<>();
    List<Integer> integers = new ArrayList<>();
    while (in.listContinues(Token.CLOSE_PAREN)) {
      if (in.isInteger() || !integers.isEmpty()) {
        integers.add(in.expectUnsigned32());
      } else {
        parameters.add(typeOrVoid());
      }
    }
    return TargetType.of(
        context, name, parameters.toArray(new Type[parameters.size()]), Ints.toArray(integers));
  }
}
