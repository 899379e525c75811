package dev.bitloom.parser.internal;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.GlobalVariable.CodeModel;
import dev.bitloom.ir.GlobalVariable.SanitizerMark;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Placeholders;
import java.util.List;

/** What follows a global's header: its initializer, target or body, and its properties. */
final class GlobalParser {
  private final Tokens in;
  private final IrModule module;
  private final AttributeParser attributes;
  private final ConstantParser constants;
  private final MetadataParser metadata;
  private final LocalScope locals;
  private final BodyParser bodies;

  GlobalParser(Parsers parsers, BodyParser bodies) {
    this.in = parsers.in;
    this.module = parsers.module;
    this.attributes = parsers.attributes;
    this.constants = parsers.constants;
    this.metadata = parsers.metadata;
    this.locals = parsers.locals;
    this.bodies = bodies;
  }

  /** {@code $name = comdat any} */
  void comdatDefinition() {
    Symbol name = in.symbol;
    if (name.comdat != null) {
      throw in.error(in.quoted() + " is defined twice");
    }
    in.next();
    in.expect(Token.EQUAL);
    in.expect(Word.COMDAT);
    name.comdat = module.comdat(name.text);
    // Its name before release 13.
    if (in.word().equals("noduplicates")) {
      in.next();
      name.comdat.setSelection(Comdat.Selection.NODEDUPLICATE);
    } else {
      name.comdat.setSelection(in.expectOneOf(Comdat.Selection.values(), "a kind such as 'any'"));
    }
  }

  /** Continues a global, whose first token is the current one, from where its header ended. */
  void finish(GlobalValue global, Outline.Entry entry) {
    if (global instanceof IrFunction function) {
      in.source.function = function;
      function(function, entry);
      in.source.function = null;
      return;
    }
    in.seek(entry.resume);
    if (global instanceof GlobalVariable variable) {
      variable(variable, entry.hasContent);
    } else {
      indirect(global);
    }
  }

  private void variable(GlobalVariable variable, boolean initialized) {
    if (initialized) {
      variable.setInitializer(constants.constant(variable.valueType()));
    }
    while (in.accept(Token.COMMA)) {
      if (in.token == Token.METADATA_NAME) {
        metadata.attachTo(variable);
      } else if (in.accept(Word.CODE_MODEL, Feature.CODE_MODEL)) {
        variable.setCodeModel(codeModel());
      } else if (!acceptPlacement(variable) && !acceptSanitizerMark(variable)) {
        throw in.expected(
            "a property such as 'align'", List.of("align", "section", "partition", "comdat"));
      }
    }
    variable.setAttributes(
        attributes.list(attributes.functionAttributes(), AttributeSet.EMPTY, List.of()));
  }

  private CodeModel codeModel() {
    for (CodeModel model : CodeModel.values()) {
      if (in.token == Token.STRING
          && model != CodeModel.DEFAULT
          && model.keyword().equals(in.string())) {
        in.next();
        return model;
      }
    }
    throw in.expected("\"tiny\", \"small\", \"kernel\", \"medium\" or \"large\"");
  }

  private boolean acceptSanitizerMark(GlobalVariable variable) {
    int at = in.start;
    SanitizerMark mark = in.acceptOneOf(SanitizerMark.values());
    if (mark != null) {
      in.require(Feature.SANITIZER_METADATA, at);
      variable.setMark(mark, true);
    }
    return mark != null;
  }

  /** Accepts a section, partition, comdat or alignment. */
  private boolean acceptPlacement(GlobalObject global) {
    if (in.accept(Word.SECTION)) {
      global.setSection(in.expectString());
    } else if (in.accept(Word.PARTITION, Feature.PARTITIONS)) {
      global.setPartition(in.expectString());
    } else if (in.accept(Word.ALIGN)) {
      global.setAlignment(Align.of(in.expectAlignment()));
    } else if (in.keyword == Word.COMDAT) {
      global.setComdat(comdat(global));
    } else {
      return false;
    }
    return true;
  }

  private Comdat comdat(GlobalObject member) {
    int at = in.start;
    in.next();
    Symbol name;
    if (in.accept(Token.OPEN_PAREN)) {
      name = in.symbol;
      in.expect(Token.COMDAT_NAME);
      in.expect(Token.CLOSE_PAREN);
    } else if (member.name().isEmpty()) {
      throw in.source.invalid(at, "a global without a name must name its comdat");
    } else {
      name = in.symbols.intern(member.name());
    }
    if (name.comdat == null) {
      throw in.source.invalid(at, "the comdat '$" + name + "' is never defined");
    }
    return name.comdat;
  }

  private void indirect(GlobalValue global) {
    Constant target =
        constants.startsSelfTyped() ? constants.selfTyped() : constants.typedConstant();
    if (global instanceof GlobalAlias alias) {
      alias.setAliasee(target);
    } else {
      ((GlobalIFunc) global).setResolver(target);
    }
    while (in.accept(Token.COMMA)) {
      if (in.accept(Word.PARTITION, Feature.PARTITIONS)) {
        global.setPartition(in.expectString());
      } else if (global instanceof GlobalIFunc ifunc && in.token == Token.METADATA_NAME) {
        metadata.attachTo(ifunc);
      } else {
        throw in.expected("'partition'");
      }
    }
  }

  private void function(IrFunction function, Outline.Entry entry) {
    in.next();
    while (in.token == Token.METADATA_NAME) {
      metadata.attachTo(function);
    }
    in.seek(entry.resume);
    boolean more = true;
    while (more) {
      more = acceptPlacement(function);
    }
    if (in.accept(Word.GC)) {
      function.setGarbageCollector(in.expectString());
    }
    function.setPrefixData(in.accept(Word.PREFIX) ? constants.typedConstant() : null);
    function.setPrologueData(in.accept(Word.PROLOGUE) ? constants.typedConstant() : null);
    function.setPersonality(in.accept(Word.PERSONALITY) ? constants.typedConstant() : null);
    if (!entry.hasContent) {
      checkParameterNames(function, entry);
      return;
    }
    while (in.token == Token.METADATA_NAME) {
      metadata.attachTo(function);
    }
    if (in.token != Token.OPEN_BRACE) {
      throw in.expected("an attribute or '{'", AttributeParser.keywords());
    }
    bodies.body(function, entry);
  }

  /** A declaration keeps no names, but they must not clash. */
  private void checkParameterNames(IrFunction function, Outline.Entry entry) {
    locals.open(function);
    for (int i = 0; i < function.argumentCount(); i++) {
      LocalValue parameter = Placeholders.of(function.functionType().parameter(i));
      locals.defineParameter(entry.parameters.get(i), parameter, entry.parameterOffsets.get(i));
    }
    locals.close();
  }
}
