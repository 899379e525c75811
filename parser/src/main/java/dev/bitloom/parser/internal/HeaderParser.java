package dev.bitloom.parser.internal;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeKind.Place;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import java.util.ArrayList;
import java.util.List;

/** Reads just enough of each global to create it: up to the first place where another is named. */
final class HeaderParser {
  private final Tokens in;
  private final IrModule module;
  private final TypeParser types;
  private final AttributeParser attributes;
  private long nextNumber;

  HeaderParser(Parsers parsers) {
    this.in = parsers.in;
    this.module = parsers.module;
    this.types = parsers.types;
    this.attributes = parsers.attributes;
  }

  void header(Outline.Entry entry) {
    entry.global = in.token == Token.WORD ? function(entry) : variableOrAlias(entry);
  }

  private GlobalValue variableOrAlias(Outline.Entry entry) {
    Symbol name = name();
    in.expect(Token.EQUAL);
    Qualifiers qualifiers = new Qualifiers(in);
    qualifiers.readThreadLocal();
    qualifiers.readUnnamedAddress();
    if (in.keyword == Word.ALIAS || in.keyword == Word.IFUNC) {
      boolean isAlias = in.keyword == Word.ALIAS;
      in.next();
      Type type = types.type();
      in.expect(Token.COMMA);
      int space = targetAddressSpace();
      GlobalValue global =
          isAlias
              ? new GlobalAlias(module, name.text, type, space)
              : new GlobalIFunc(module, name.text, type, space);
      return add(name, qualifiers, global);
    }
    int space = types.addressSpace(0);
    boolean external = in.accept(Word.EXTERNALLY_INITIALIZED);
    boolean constant = in.accept(Word.CONSTANT);
    if (!constant && !in.accept(Word.GLOBAL)) {
      throw in.expected(
          "'global', 'constant', 'alias' or 'ifunc'",
          List.of("global", "constant", "alias", "ifunc", "internal", "private", "external"));
    }
    GlobalVariable variable = new GlobalVariable(module, name.text, variableType(), space);
    variable.setConstant(constant);
    variable.setExternallyInitialized(external);
    entry.hasContent = !qualifiers.declaresOnly();
    return add(name, qualifiers, variable);
  }

  private Type variableType() {
    int at = in.start;
    Type type = types.type();
    return switch (type.kind()) {
      case FUNCTION, LABEL, METADATA, TOKEN ->
          throw in.source.invalid(at, "a variable cannot have type " + type);
      default -> type;
    };
  }

  /** An alias is in its target's address space. Finds that in the text, and stays where it was. */
  private int targetAddressSpace() {
    int at = in.start;
    Opcode opcode = in.token == Token.WORD ? in.symbol.opcode : Opcode.NONE;
    if (opcode == Opcode.GETELEMENTPTR) {
      in.next();
      in.acceptFlags(ExpressionParser.GEP_FLAGS);
      if (in.accept(Word.INRANGE)) {
        in.skipBrackets();
      }
      in.expect(Token.OPEN_PAREN);
      types.type();
      in.expect(Token.COMMA);
    } else if (opcode.isCast()) {
      in.next();
      in.expect(Token.OPEN_PAREN);
      while (in.keyword != Word.TO && in.token != Token.CLOSE_PAREN && in.token != Token.END) {
        if (!in.skipBrackets()) {
          in.next();
        }
      }
      in.expect(Word.TO);
    }
    Type type = types.type();
    if (!type.isPointer()) {
      throw in.source.invalid(at, "the target must be a pointer, but has type " + type);
    }
    in.seek(at);
    return type.addressSpace();
  }

  private GlobalValue function(Outline.Entry entry) {
    entry.hasContent = in.keyword == Word.DEFINE;
    in.next();
    while (!entry.hasContent && in.accept(Token.METADATA_NAME)) {
      // After a numbered node, a bracket opens the result type.
      boolean numbered = in.token == Token.METADATA_ID;
      in.next();
      if (!numbered) {
        in.skipBrackets();
      }
    }
    int at = in.start;
    Qualifiers qualifiers = new Qualifiers(in);
    checkLinkage(qualifiers.linkage(), entry.hasContent, at);
    int convention = CallParser.convention(in);
    AttributeSet resultAttributes = attributes.valueAttributes(Place.RESULT);
    Type result = types.typeOrVoid();
    Symbol name = name();
    List<AttributeSet> parameterAttributes = new ArrayList<>();
    FunctionType type = parameters(result, entry, parameterAttributes);
    qualifiers.readUnnamedAddress();
    if (in.keyword == Word.ADDRSPACE) {
      in.require(Feature.FUNCTION_ADDRESS_SPACE, in.start);
    }
    int space = types.addressSpace(types.layout().programAddressSpace());
    IrFunction function = new IrFunction(module, name.text, type, space);
    function.setCallingConvention(convention);
    AttributeSet own = attributes.functionAttributes();
    if (own.has(AttributeKind.ALIGN)) {
      function.setAlignment(Align.of(own.number(AttributeKind.ALIGN)));
    }
    function.setAttributes(
        attributes.list(own.without(AttributeKind.ALIGN), resultAttributes, parameterAttributes));
    return add(name, qualifiers, function);
  }

  private void checkLinkage(Linkage linkage, boolean defined, int at) {
    boolean allowed =
        switch (linkage) {
          case EXTERNAL -> true;
          case EXTERN_WEAK -> !defined;
          case APPENDING, COMMON -> false;
          default -> defined;
        };
    if (!allowed) {
      String what = defined ? "definition" : "declaration";
      throw in.source.invalid(at, "a function's " + what + " cannot be " + linkage.keyword());
    }
  }

  private FunctionType parameters(Type result, Outline.Entry entry, List<AttributeSet> sets) {
    List<Type> parameters = new ArrayList<>();
    entry.parameters = new ArrayList<>();
    entry.parameterOffsets = new ArrayList<>();
    in.expect(Token.OPEN_PAREN);
    boolean more = !in.accept(Token.CLOSE_PAREN);
    while (more && in.token != Token.ELLIPSIS) {
      parameters.add(types.type());
      sets.add(attributes.valueAttributes(Place.PARAMETER));
      boolean named = in.token == Token.LOCAL_NAME || in.token == Token.LOCAL_ID;
      entry.parameters.add(named ? in.symbol : null);
      entry.parameterOffsets.add(in.start);
      if (named) {
        in.next();
      } else if (in.token == Token.WORD) {
        throw in.expected("an attribute, a name, ',' or ')'", AttributeParser.keywords());
      }
      more = in.listContinues(Token.CLOSE_PAREN);
    }
    if (more) {
      in.next();
      in.expect(Token.CLOSE_PAREN);
    }
    return FunctionType.of(result, parameters.toArray(new Type[parameters.size()]), more);
  }

  /** The name of a global that is being defined. An empty one takes the next number. */
  private Symbol name() {
    if (in.token != Token.GLOBAL_NAME && in.token != Token.GLOBAL_ID) {
      throw in.expected(Token.GLOBAL_NAME.description);
    }
    Symbol name =
        in.symbol.isNumber() || !in.symbol.text.isEmpty() ? in.symbol : in.numbered(nextNumber);
    if (name.global != null) {
      throw in.error(in.quoted() + " is defined twice");
    }
    if (name.isNumber()) {
      if (name.number() < nextNumber) {
        throw in.error("expected a number of at least " + nextNumber + " here");
      }
      nextNumber = name.number() + 1;
    }
    in.next();
    return name;
  }

  private GlobalValue add(Symbol name, Qualifiers qualifiers, GlobalValue global) {
    qualifiers.applyTo(global);
    name.global = global;
    return module.add(global);
  }
}
