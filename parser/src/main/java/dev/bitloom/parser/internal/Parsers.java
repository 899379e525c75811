package dev.bitloom.parser.internal;

import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;

/** The parsers and scopes that the parts of one module share. */
final class Parsers {
  final Tokens in;
  final IrModule module;
  final TypeParser types;
  final AttributeParser attributes;
  final LocalScope locals;
  final BlockLabels labels;
  final ConstantParser constants;
  final ValueParser values;
  final MetadataParser metadata;
  final UndeclaredIntrinsics intrinsics;
  final UseListOrders useLists;

  Parsers(Source source, IrModule module) {
    IrContext context = module.context();
    this.in = new Tokens(source, module.release());
    this.module = module;
    this.types = new TypeParser(in, module);
    this.attributes = new AttributeParser(in, types);
    this.locals = new LocalScope(in, context);
    this.labels = new BlockLabels(in, locals);
    this.constants = new ConstantParser(in, context, types, labels);
    this.values = new ValueParser(in, context, types, constants, locals);
    this.metadata = new MetadataParser(in, module, types, constants, values);
    this.intrinsics = new UndeclaredIntrinsics(in, module);
    this.useLists = new UseListOrders(in, constants, values, labels);
  }
}
