package dev.bitloom.parser.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a block by its label from anywhere in the text, before or after its function's body. */
final class BlockLabels {
  private record Promise(Symbol label, BasicBlock block, int usedAt) {}

  private final Tokens in;
  private final LocalScope locals;
  private final Map<IrFunction, Map<Symbol, Promise>> promised = new LinkedHashMap<>();
  private final Map<IrFunction, Map<String, BasicBlock>> finished = new HashMap<>();
  private @Nullable IrFunction current;

  BlockLabels(Tokens in, LocalScope locals) {
    this.in = in;
    this.locals = locals;
  }

  /** The function's block that the current token names. */
  BasicBlock block(IrFunction function) {
    if (in.token != Token.LOCAL_NAME && in.token != Token.LOCAL_ID) {
      throw in.expected("a block's label");
    }
    if (function == current) {
      return (BasicBlock) locals.use(function.context().labelType());
    }
    BasicBlock block = function.isDeclaration() ? promise(function) : existing(function);
    in.next();
    return block;
  }

  private BasicBlock promise(IrFunction function) {
    return promised
        .computeIfAbsent(function, key -> new LinkedHashMap<>())
        .computeIfAbsent(
            in.symbol, label -> new Promise(label, new BasicBlock(function.context()), in.start))
        .block;
  }

  private BasicBlock existing(IrFunction function) {
    BasicBlock block =
        finished.computeIfAbsent(function, BlockLabels::index).get(in.symbol.toString());
    if (block == null) {
      throw in.error("the function has no block " + in.quoted());
    }
    return block;
  }

  private static Map<String, BasicBlock> index(IrFunction function) {
    Map<String, BasicBlock> blocks = new HashMap<>();
    int number = 0;
    for (int i = 0; i < function.argumentCount(); i++) {
      number += function.argument(i).name().isEmpty() ? 1 : 0;
    }
    for (BasicBlock block : function) {
      String name = block.name();
      blocks.put(name.isEmpty() ? Integer.toString(number++) : ByteStrings.identifier(name), block);
      for (Instruction instruction : block) {
        number += instruction.name().isEmpty() && !instruction.type().isVoid() ? 1 : 0;
      }
    }
    return blocks;
  }

  /** Hands the blocks that were promised to the body that is about to be parsed. */
  void enter(IrFunction function) {
    current = function;
    Map<Symbol, Promise> promises = promised.remove(function);
    if (promises != null) {
      for (Promise promise : promises.values()) {
        locals.await(promise.label, promise.block, promise.usedAt);
      }
    }
  }

  void leave() {
    current = null;
  }

  void finish() {
    if (!promised.isEmpty()) {
      Promise broken = promised.values().iterator().next().values().iterator().next();
      throw in.source.invalid(broken.usedAt, "a function that is only declared has no blocks");
    }
  }
}
