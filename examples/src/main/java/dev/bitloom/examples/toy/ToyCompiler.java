package dev.bitloom.examples.toy;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.debug.CompileUnit;
import dev.bitloom.ir.debug.DebugInfoBuilder;
import dev.bitloom.ir.debug.DebugSubprogram;
import dev.bitloom.ir.debug.DebugType;
import dev.bitloom.ir.debug.SourceFile;
import dev.bitloom.ir.debug.SourceLanguage;
import dev.bitloom.ir.debug.TypeEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * Compiles a Toy program with debug info. Nothing in it depends on the release.
 *
 * <pre>{@code
 * ToyCompiler gcd.toy x86_64-unknown-linux-gnu 14 | llc-14 -O0 -relocation-model=pic -o gcd.s
 * cc gcd.s -o gcd && gdb gcd
 * }</pre>
 */
public final class ToyCompiler {
  final IrModule module;
  final Type integer;
  final DebugType debugInteger;
  final Map<String, Value> globals = new HashMap<>();
  private final Map<String, IrFunction> functions = new HashMap<>();
  private final SourceFile file;
  private final DebugInfoBuilder debug;
  private final IrFunction printf;
  private final Constant numberFormat;

  public static void main(String[] arguments) {
    if (arguments.length != 3) {
      System.err.println("usage: ToyCompiler FILE TRIPLE RELEASE");
      System.exit(2);
    }
    try {
      Release release = Release.of(Integer.parseInt(arguments[2]));
      IrModule module = compile(Path.of(arguments[0]), arguments[1], release);
      Bitloom.write(module, Format.BITCODE, System.out);
    } catch (CompileException e) {
      System.err.println(arguments[0] + ":" + e.getMessage());
      System.exit(1);
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("cannot compile " + arguments[0] + ": " + e);
      System.exit(1);
    }
  }

  static IrModule compile(Path source, String triple, Release release) throws IOException {
    Syntax.Program program = new Parser(Files.readString(source)).program();
    IrModule module = new IrModule(release);
    module.setTargetTriple(triple);
    module.setDataLayout(Bitloom.dataLayout(triple, release));
    ToyCompiler compiler = new ToyCompiler(module, SourceFile.of(source));
    program.globals().forEach(compiler::defineGlobal);
    program.functions().forEach(compiler::declareFunction);
    program.functions().forEach(compiler::defineFunction);
    return module;
  }

  private ToyCompiler(IrModule module, SourceFile file) {
    this.module = module;
    this.file = file;
    // A debugger reads expressions in the unit's language, and Toy's are nearly C's.
    debug =
        new DebugInfoBuilder(module, CompileUnit.of(SourceLanguage.C99, file).withProducer("Toy"));
    integer = module.context().intType(32);
    debugInteger = debug.types().basic("int", 32, TypeEncoding.SIGNED);
    numberFormat = new IrBuilder(module).cString("%d\n");
    printf = module.declareFunction("printf", FunctionType.variadic(integer, numberFormat.type()));
  }

  private void defineGlobal(Syntax.Global global) {
    Token name = global.name();
    GlobalVariable variable =
        module.defineVariable(freeSymbol(name), Constants.integer(integer, global.value()));
    variable.setLinkage(Linkage.INTERNAL);
    debug.globalVariable(variable, variable.name(), file.line(name.line()), debugInteger);
    globals.put(name.text(), variable);
  }

  private void declareFunction(Syntax.Function source) {
    Type[] parameters =
        Collections.nCopies(source.parameters().size(), integer).toArray(Type[]::new);
    IrFunction function =
        module.declareFunction(freeSymbol(source.name()), FunctionType.of(integer, parameters));
    function.setLinkage(function.name().equals("main") ? Linkage.EXTERNAL : Linkage.INTERNAL);
    // Without a frame pointer, gdb stops in a function before its parameters are stored.
    function.setAttributes(
        AttributeList.EMPTY.withFunction(Attribute.string("frame-pointer", "all")));
    functions.put(source.name().text(), function);
  }

  private void defineFunction(Syntax.Function source) {
    IrFunction function = function(source.name());
    DebugType type =
        debug
            .types()
            .subroutine(debugInteger, Collections.nCopies(function.argumentCount(), debugInteger));
    DebugSubprogram subprogram =
        debug.subprogram(function, function.name(), file.line(source.name().line()), type);
    new FunctionCompiler(this, function, subprogram).compile(source);
  }

  IrFunction function(Token name) {
    IrFunction function = functions.get(name.text());
    if (function == null) {
      throw name.error("there is no function " + name);
    }
    return function;
  }

  void print(IrBuilder builder, Value number) {
    builder.call(printf, numberFormat, number);
  }

  private String freeSymbol(Token name) {
    String symbol = ByteStrings.fromText(name.text());
    if (module.global(symbol) != null) {
      throw name.error("the name " + name + " is taken");
    }
    return symbol;
  }
}
