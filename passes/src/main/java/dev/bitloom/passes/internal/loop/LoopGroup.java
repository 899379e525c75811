package dev.bitloom.passes.internal.loop;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.manager.Group;
import dev.bitloom.passes.internal.manager.LoopPass;
import dev.bitloom.passes.internal.manager.Step;
import java.util.ArrayDeque;
import java.util.List;

/** {@code loop(...)}: each loop goes through all the steps before the loop around it does. */
public final class LoopGroup implements FunctionPass, Group {
  /**
   * The analyses are computed anew after a change of control flow. This bounds that work, in
   * blocks.
   */
  private static final int WORK_PER_BLOCK = 60;

  private static final int SPARE_WORK = 300_000;

  private final List<Step> steps;

  public LoopGroup(List<Step> steps) {
    this.steps = steps;
  }

  @Override
  public List<Step> steps() {
    return steps;
  }

  @Override
  public Change run(FunctionContext context) {
    IrFunction function = context.function();
    return function.firstBlock() == function.lastBlock()
            || context.loops().innermostFirst().isEmpty()
        ? Change.NONE
        : new Run(context).all();
  }

  /** The work on one function. */
  private final class Run implements LoopPass.Walk {
    private final FunctionContext context;
    private final ArrayDeque<BasicBlock> headers = new ArrayDeque<>();
    private BasicBlock header;
    private long work;

    Run(FunctionContext context) {
      this.context = context;
      this.header = context.function().entryBlock();
      this.work = (long) WORK_PER_BLOCK * context.dominators().graph().size() + SPARE_WORK;
    }

    Change all() {
      Change total = LoopForm.simplify(context);
      context.loops().innermostFirst().forEach(loop -> headers.add(loop.header()));
      while (!headers.isEmpty() && work > 0) {
        header = headers.pop();
        for (Step step : steps) {
          total = total.and(run(step));
        }
      }
      return total;
    }

    private Change run(Step step) {
      Loop loop = header.isAttached() ? context.loops().headedBy(header) : null;
      if (loop == null || loop.preheader() == null || loop.latch() == null) {
        return Change.NONE;
      }
      work -= loop.blocks().size();
      Change change =
          context.perform(step, function -> ((LoopPass) step.pass()).run(loop, function, this));
      if (change == Change.CONTROL_FLOW) {
        LoopForm.simplify(context);
        work -= 2L * context.dominators().graph().size();
      }
      return change;
    }

    @Override
    public void moveHeader(BasicBlock block) {
      header = block;
    }

    @Override
    public void add(BasicBlock block) {
      headers.push(block);
    }
  }
}
