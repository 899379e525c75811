package dev.bitloom.parser.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Constants: literals, aggregates, globals and the pointers derived from them. */
final class ConstantParser {
  static final Constant[] NO_CONSTANTS = {};
  private static final List<String> WORDS =
      List.of("true", "false", "null", "undef", "poison", "zeroinitializer", "getelementptr");

  private final Tokens in;
  private final IrContext context;
  private final TypeParser types;
  private final BlockLabels labels;
  private final ExpressionParser expressions;
  private int depth;

  ConstantParser(Tokens in, IrContext context, TypeParser types, BlockLabels labels) {
    this.in = in;
    this.context = context;
    this.types = types;
    this.labels = labels;
    this.expressions = new ExpressionParser(in, types, this);
  }

  Constant typedConstant() {
    return constant(types.type());
  }

  Constant constant(Type type) {
    if (in.isSmallInteger() && type instanceof IntType integer) {
      long value = in.number;
      in.next();
      return IntConstant.of(integer, value);
    }
    int at = in.start;
    if (++depth > Limits.CONSTANT_DEPTH) {
      throw in.source.unsupported(
          at, "constants nest more than " + Limits.CONSTANT_DEPTH + " deep");
    }
    Constant constant;
    try {
      constant = startsSelfTyped() ? selfTyped() : ofType(type);
    } catch (IrException e) {
      throw in.source.locate(at, e);
    }
    depth--;
    if (constant.type() != type) {
      String what = constant instanceof GlobalValue ? "this global" : "this constant";
      throw in.source.invalid(
          at, what + " has type " + constant.type() + ", but " + type + " is expected");
    }
    return constant;
  }

  /** Whether the constant that starts here has a type of its own, whatever is expected. */
  boolean startsSelfTyped() {
    return switch (in.keyword) {
      case TRUE, FALSE, C, BLOCKADDRESS, DSO_LOCAL_EQUIVALENT, NO_CFI, PTRAUTH -> true;
      default ->
          in.token == Token.GLOBAL_NAME
              || in.token == Token.GLOBAL_ID
              || (in.token == Token.WORD && in.symbol.opcode != Opcode.NONE);
    };
  }

  Constant selfTyped() {
    if (in.token != Token.WORD) {
      return global();
    }
    return switch (in.keyword) {
      case TRUE, FALSE -> consumed(Constants.bool(context.boolType(), in.keyword == Word.TRUE));
      case C -> {
        in.next();
        yield Constants.string(context, in.expectString());
      }
      case BLOCKADDRESS -> blockAddress();
      case DSO_LOCAL_EQUIVALENT -> symbol(SymbolConstant.Kind.DSO_LOCAL_EQUIVALENT);
      case NO_CFI -> symbol(SymbolConstant.Kind.NO_CFI);
      case PTRAUTH -> authenticatedPointer();
      default -> expressions.expression();
    };
  }

  GlobalValue global() {
    if (in.token != Token.GLOBAL_NAME && in.token != Token.GLOBAL_ID) {
      throw in.expected(Token.GLOBAL_NAME.description);
    }
    GlobalValue global = in.symbol.global;
    if (global == null) {
      throw in.error(in.quoted() + " is never declared");
    }
    in.next();
    return global;
  }

  IrFunction function() {
    int at = in.start;
    if (!(global() instanceof IrFunction function)) {
      throw in.source.invalid(at, "expected a function");
    }
    return function;
  }

  private Constant consumed(Constant constant) {
    in.next();
    return constant;
  }

  private Constant ofType(Type type) {
    return switch (in.token) {
      case INTEGER, HEX_INTEGER -> {
        requireSuits(type.isInteger(), "an integer", type);
        yield IntConstant.of(context, in.expectBits(type.scalarBits()));
      }
      case FLOAT, HEX_FLOAT -> {
        requireSuits(type.isFloat(), "a floating-point number", type);
        FloatType real = (FloatType) type;
        yield consumed(FloatConstant.of(real, FloatLiterals.bits(in, real.format())));
      }
      case OPEN_SQUARE -> {
        requireSuits(type.kind() == TypeKind.ARRAY, "an array", type);
        yield sequence(type, Token.CLOSE_SQUARE);
      }
      case OPEN_BRACE -> struct(type, false);
      case LESS -> {
        if (in.peek() == '{' && !type.isVector()) {
          yield struct(type, true);
        }
        requireSuits(type.kind() == TypeKind.FIXED_VECTOR, "a vector", type);
        yield sequence(type, Token.GREATER);
      }
      case LOCAL_NAME, LOCAL_ID ->
          throw in.error("expected a constant, not the local " + in.quoted());
      default -> word(type);
    };
  }

  private Constant word(Type type) {
    boolean isValue = type.isFirstClass() && type.kind() != TypeKind.LABEL;
    switch (in.keyword) {
      case NULL -> requireSuits(type.isPointer(), "null", type);
      case NONE -> requireSuits(type.kind() == TypeKind.TOKEN, "none", type);
      case ZEROINITIALIZER ->
          requireSuits(isValue && type.kind() != TypeKind.METADATA, "zeroinitializer", type);
      case UNDEF, POISON -> {
        requireSuits(isValue, in.word(), type);
        if (in.keyword == Word.POISON) {
          in.require(Feature.POISON, in.start);
        }
        return consumed(UndefConstant.of(type, in.keyword == Word.POISON));
      }
      case SPLAT -> {
        in.require(Feature.SPLAT_SYNTAX, in.start);
        requireSuits(type.isVector(), "a splat", type);
        in.next();
        in.expect(Token.OPEN_PAREN);
        Constant splat = Constants.splat(type, typedConstant());
        in.expect(Token.CLOSE_PAREN);
        return splat;
      }
      case ASM -> throw in.error("inline assembly can only be called");
      default -> throw in.expected("a value of type " + type, WORDS);
    }
    return consumed(type.zero());
  }

  private void requireSuits(boolean suits, String what, Type type) {
    if (!suits) {
      throw in.error("expected a value of type " + type + ", found " + what);
    }
  }

  private Constant struct(Type type, boolean packed) {
    boolean suits = type instanceof StructType struct && struct.isPacked() == packed;
    requireSuits(suits, packed ? "a packed struct" : "a struct that is not packed", type);
    if (packed) {
      in.next();
    }
    in.next();
    Constant struct = Constants.aggregate(type, elements(type, Token.CLOSE_BRACE));
    if (packed) {
      in.expect(Token.GREATER);
    }
    return struct;
  }

  private Constant sequence(Type type, Token close) {
    in.next();
    if (in.token == close && type.elementCount() == 0) {
      return consumed(UndefConstant.of(type, Feature.EMPTY_ARRAY_IS_POISON.isIn(in.release)));
    }
    if (type.elementType(0).isInteger() && DataConstant.canHold(type)) {
      int first = in.start;
      Constant packed = packedIntegers(type, close);
      if (packed != null) {
        return packed;
      }
      in.seek(first);
    }
    return Constants.aggregate(type, elements(type, close));
  }

  /** Reads a table of plain integers without interning each; null if it holds anything else. */
  private @Nullable Constant packedIntegers(Type type, Token close) {
    int width = type.elementType(0).scalarBits();
    long[] values = new long[16];
    int count = 0;
    do {
      if (in.token != Token.INT_TYPE || in.number != width) {
        return null;
      }
      in.next();
      if (!in.isInteger()) {
        return null;
      }
      values = count < values.length ? values : Arrays.copyOf(values, 2 * count);
      values[count++] = in.isSmallInteger() ? in.number : in.bigInteger().longValue();
      in.next();
    } while (in.accept(Token.COMMA));
    return count == type.elementCount() && in.accept(close)
        ? DataConstant.of(type, values, 0, count)
        : null;
  }

  private Constant[] elements(Type aggregate, Token close) {
    if (in.accept(close)) {
      return NO_CONSTANTS;
    }
    List<Constant> elements = new ArrayList<>();
    do {
      int at = in.start;
      Type type = types.type();
      int index = elements.size();
      if (index < aggregate.elementCount() && type != aggregate.elementType(index)) {
        throw in.source.invalid(at, "expected an element of type " + aggregate.elementType(index));
      }
      elements.add(constant(type));
    } while (in.listContinues(close));
    return elements.toArray(new Constant[elements.size()]);
  }

  /** One or more typed constants in parentheses. */
  Constant[] operands() {
    in.expect(Token.OPEN_PAREN);
    List<Constant> operands = new ArrayList<>();
    do {
      operands.add(typedConstant());
    } while (in.listContinues(Token.CLOSE_PAREN));
    return operands.toArray(new Constant[operands.size()]);
  }

  private Constant blockAddress() {
    in.next();
    in.expect(Token.OPEN_PAREN);
    IrFunction function = function();
    in.expect(Token.COMMA);
    BasicBlock block = labels.block(function);
    in.expect(Token.CLOSE_PAREN);
    return BlockAddress.of(function, block);
  }

  private Constant symbol(SymbolConstant.Kind kind) {
    in.require(Feature.of(kind), in.start);
    in.next();
    int at = in.start;
    GlobalValue global = global();
    boolean needsFunction = kind == SymbolConstant.Kind.DSO_LOCAL_EQUIVALENT;
    if (needsFunction && global.valueType().kind() != TypeKind.FUNCTION) {
      throw in.source.invalid(at, "expected a function, or an alias or ifunc of one");
    }
    return SymbolConstant.of(kind, global);
  }

  private Constant authenticatedPointer() {
    int at = in.start;
    in.require(Feature.PTRAUTH, at);
    in.next();
    Constant[] operands = operands();
    if (operands.length == 5) {
      in.require(Feature.PTRAUTH_DEACTIVATION_SYMBOL, at);
    }
    return SymbolConstant.of(SymbolConstant.Kind.PTRAUTH, operands);
  }
}
