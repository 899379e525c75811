package dev.bitloom.api;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.debug.CompileUnit;
import dev.bitloom.ir.debug.DebugExpression;
import dev.bitloom.ir.debug.DebugInfoBuilder;
import dev.bitloom.ir.debug.DebugScope;
import dev.bitloom.ir.debug.DebugStruct;
import dev.bitloom.ir.debug.DebugSubprogram;
import dev.bitloom.ir.debug.DebugType;
import dev.bitloom.ir.debug.DebugTypes;
import dev.bitloom.ir.debug.DebugVariable;
import dev.bitloom.ir.debug.Enumerator;
import dev.bitloom.ir.debug.SourceFile;
import dev.bitloom.ir.debug.SourceLanguage;
import dev.bitloom.ir.debug.SubprogramFlag;
import dev.bitloom.ir.debug.TypeEncoding;
import dev.bitloom.ir.debug.TypeQualifier;
import java.util.List;

/** A program that uses all of the debug-info builder, and is the same code for every release. */
final class DebugSampler {
  static final SourceFile FILE = new SourceFile("sampler.c", "/src");
  static final CompileUnit UNIT = CompileUnit.of(SourceLanguage.C11, FILE).withProducer("sampler");

  final IrModule module;
  final DebugInfoBuilder debug;
  private final IrContext context;
  private final DebugTypes types;
  private final Type i8;
  private final Type i32;
  private final DebugType integer;
  private final DebugType unsigned;

  DebugSampler(Release release, String triple, CompileUnit unit) {
    module = new IrModule(release);
    module.setTargetTriple(triple);
    module.setDataLayout(Bitloom.dataLayout(triple, release));
    context = module.context();
    i8 = context.intType(8);
    i32 = context.intType(32);
    debug = new DebugInfoBuilder(module, unit);
    types = debug.types();
    integer = types.basic("int", 32, TypeEncoding.SIGNED);
    unsigned = types.basic("unsigned", 32, TypeEncoding.UNSIGNED);
    describeList();
    describeData();
    describeMain();
  }

  private void describeList() {
    StructType layout = StructType.identified(context, "node");
    layout.setBody(false, i32, context.pointerTo(layout));
    DataLayout sizes = module.dataLayout();
    DebugStruct node = types.struct("node", FILE.line(1), sizes.sizeInBits(layout));
    node.addMember("value", types.qualified(TypeQualifier.CONST, integer), 0)
        .addMember("next", types.pointer(node), 8 * sizes.fieldOffset(layout, 1));
    DebugType list = types.typedef("list", FILE.line(2), node);
    GlobalVariable tail =
        global("tail", list, Constants.aggregate(layout, number(2), layout.field(1).zero()));
    global("head", list, Constants.aggregate(layout, number(1), tail));
  }

  private void describeData() {
    Type row = ArrayType.of(i32, 3);
    Constant ones = Constants.aggregate(row, number(1), number(2), number(3));
    Constant tens = Constants.aggregate(row, number(10), number(20), number(30));
    global(
        "grid", types.array(integer, 2, 3), Constants.aggregate(ArrayType.of(row, 2), ones, tens));

    List<Enumerator> signs = List.of(new Enumerator("DOWN", -1), new Enumerator("UP", 1));
    global("sign", types.enumeration("direction", FILE.line(3), integer, signs), number(-1));
    DebugType word = types.typedef("word", FILE.line(4), unsigned);
    types.enumeration("mask", FILE.line(4), word, List.of(new Enumerator("ALL", 0xffff_ffffL)));

    DebugStruct bits = types.struct("", FILE.line(5), 32);
    bits.addBitField("low", unsigned, 0, 4).addBitField("high", integer, 4, 4);
    DebugStruct both = types.union("both", FILE.line(5), 32);
    global("packed", both.addMember("bits", bits, 0).addMember("all", word, 0), number(0xf5));

    DebugType character = types.basic("char", 8, TypeEncoding.SIGNED_CHAR);
    Constant nowhere = context.pointerTo(i8).zero();
    DebugType print = types.variadic(null, List.of(types.pointer(character), types.pointer(null)));
    global("print", types.pointer(print), nowhere);
    global("handle", types.pointer(types.opaqueStruct("hidden", FILE.line(6))), nowhere);
    types.retain(
        types.typedef("text", FILE.line(7), types.array(character, DebugTypes.UNKNOWN_COUNT)));
    types.retain(types.typedef("alias", FILE.line(8), types.reference(integer)));
  }

  private void describeMain() {
    IrFunction main = module.declareFunction("main", FunctionType.of(i32, i32));
    DebugType signature = types.subroutine(integer, List.of(integer));
    DebugSubprogram scope =
        debug.subprogram(
            main, "main", FILE.line(10), signature, SubprogramFlag.MAIN, SubprogramFlag.RECURSIVE);
    IrBuilder builder = new IrBuilder(module).atEnd(main.appendBlock("entry"));
    Type pair = ArrayType.of(i32, 2);
    Value frame = builder.alloca(pair);
    Value link = builder.alloca(frame.type());
    Value count = builder.alloca(i32);
    builder.store(main.argument(0), count);
    builder.store(Constants.aggregate(pair, number(5), number(6)), frame);
    builder.store(frame, link);
    scope.parameter("count", 10, integer).declare(builder, count);
    scope
        .variable("captured", 11, integer)
        .declare(builder, link, DebugExpression.EMPTY.deref().plus(4));
    scope.variable("never", 12, integer);

    builder.locatedAt(scope.location(13, 1)).store(number(41), count);
    DebugScope block = scope.block(14, 70_000);
    block.variable("known", 14, integer).value(builder, number(7));
    DebugVariable halves = block.variable("halves", 14, types.array(integer, 2));
    halves.value(builder, number(8), DebugExpression.EMPTY.fragment(0, 32));
    halves.value(builder, number(9), DebugExpression.EMPTY.fragment(32, 32));
    builder.locatedAt(block.location(15, 70_000)).store(number(42), count);
    DebugScope included = block.inFile(new SourceFile("included.h", "/src"));
    builder.locatedAt(included.location(3, 1)).store(number(43), count);
    builder.locatedAt(scope.location(16, 1)).ret(number(0));
  }

  private GlobalVariable global(String name, DebugType type, Constant value) {
    GlobalVariable variable = module.defineVariable(name, value);
    debug.globalVariable(variable, name, FILE.line(9), type);
    return variable;
  }

  private Constant number(int value) {
    return Constants.integer(i32, value);
  }
}
