package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Walks a module's instructions. The current one may be erased, or get others put before it. */
public final class AllInstructions implements Iterable<Instruction> {
  private final IrModule module;

  private AllInstructions(IrModule module) {
    this.module = module;
  }

  public static AllInstructions of(IrModule module) {
    return new AllInstructions(module);
  }

  @Override
  public Iterator<Instruction> iterator() {
    return new Walk(module.functions());
  }

  private static final class Walk implements Iterator<Instruction> {
    private final List<IrFunction> functions;
    private int nextFunction;
    private @Nullable BasicBlock block;
    private @Nullable Instruction upcoming;

    Walk(List<IrFunction> functions) {
      this.functions = functions;
    }

    @Override
    public boolean hasNext() {
      while (upcoming == null && (block != null || nextFunction < functions.size())) {
        block = block != null ? block.next() : functions.get(nextFunction++).firstBlock();
        upcoming = block == null ? null : block.first();
      }
      return upcoming != null;
    }

    @Override
    public Instruction next() {
      Instruction current = hasNext() ? upcoming : null;
      if (current == null) {
        throw new NoSuchElementException();
      }
      upcoming = current.next();
      return current;
    }
  }
}
