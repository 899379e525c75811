package dev.bitloom.examples;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.io.IOException;

/** Builds a program from nothing, for the release that is named: {@code Factorials 22 | lli}. */
public final class Factorials {
  private Factorials() {}

  public static void main(String[] arguments) throws IOException {
    Bitloom.write(build(Release.of(Integer.parseInt(arguments[0]))), Format.BITCODE, System.out);
  }

  /** The same code serves releases with typed pointers and with opaque ones. */
  static IrModule build(Release release) {
    IrModule module = new IrModule(release);
    IrContext types = module.context();
    Type i32 = types.intType(32);
    IrFunction factorial = defineFactorial(module);
    IrFunction printf =
        module.declareFunction(
            "printf", FunctionType.variadic(i32, types.pointerTo(types.intType(8))));

    IrFunction main = module.declareFunction("main", FunctionType.of(i32));
    IrBuilder builder = new IrBuilder(module).atEnd(main.appendBlock("entry"));
    Value format = builder.cString("%d! = %d\n");
    for (int n : new int[] {0, 5, 10}) {
      builder.call(printf, format, builder.int32(n), builder.call(factorial, builder.int32(n)));
    }
    builder.ret(builder.int32(0));
    return module;
  }

  private static IrFunction defineFactorial(IrModule module) {
    Type i32 = module.context().intType(32);
    IrFunction function = module.declareFunction("factorial", FunctionType.of(i32, i32));
    BasicBlock entry = function.appendBlock("entry");
    BasicBlock loop = function.appendBlock("loop");
    BasicBlock done = function.appendBlock("done");

    IrBuilder builder = new IrBuilder(module);
    builder.atEnd(entry).branch(loop);

    builder.atEnd(loop);
    Phi factor = builder.phi(i32);
    Phi product = builder.phi(i32);
    Value nextProduct = builder.mul(product, factor);
    Value nextFactor = builder.add(factor, builder.int32(1));
    builder.branch(builder.compare(Predicate.SLT, factor, function.argument(0)), loop, done);
    factor.addIncoming(builder.int32(1), entry);
    factor.addIncoming(nextFactor, loop);
    product.addIncoming(builder.int32(1), entry);
    product.addIncoming(nextProduct, loop);

    builder.atEnd(done).ret(nextProduct);
    return function;
  }
}
