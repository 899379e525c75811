package dev.bitloom.passes;

import dev.bitloom.analysis.FunctionAnalyses;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.passes.internal.manager.FunctionContext;

/**
 * What a {@link CustomFunctionPass} has while it works on one function. The globals that it asks
 * for can be used at once. They join the module when all functions are done, in the order of those,
 * so the output is the same for any number of threads.
 */
public final class FunctionPassContext {
  private final FunctionContext context;
  private final FunctionAnalyses analyses;

  FunctionPassContext(FunctionContext context) {
    this.context = context;
    this.analyses = FunctionAnalyses.of(context.function());
  }

  /** The function's analyses. A pass that asks again after an edit invalidates them first. */
  public FunctionAnalyses analyses() {
    return analyses;
  }

  /**
   * The function with this name, which is declared if there is none. Other threads get the same
   * one, so leave it unchanged.
   *
   * @throws InvalidIrException if the name means something else, or a function of another type
   */
  public IrFunction declareFunction(String name, FunctionType type) {
    IrFunction function = context.function().module().function(name);
    if (function == null) {
      function = context.externalFunction(name, type);
    }
    if (function == null || function.functionType() != type) {
      throw new InvalidIrException(
          "@" + ByteStrings.identifier(name) + " is taken, and is no function of type " + type);
    }
    return function;
  }

  /** A pointer to the first byte of a new private constant: these bytes and a zero. */
  public Constant cString(String bytes) {
    GlobalVariable string = context.cString(bytes);
    IrContext types = string.context();
    Type pointer = types.pointerTo(types.intType(8), string.type().addressSpace());
    return string.type() == pointer ? string : ConstantExpr.cast(Opcode.BITCAST, string, pointer);
  }

  /**
   * Says what the pass did at an instruction, or why it did not, to whoever {@linkplain
   * PipelineOptions#withRemarks listens}.
   */
  public void remark(Instruction place, boolean isDone, String message) {
    context.remark(place, isDone, message);
  }
}
