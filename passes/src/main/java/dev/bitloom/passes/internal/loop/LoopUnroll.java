package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.induction.ScalarEvolution;
import dev.bitloom.analysis.internal.induction.Sum;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.edit.Duplicator;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.LoopPass;
import dev.bitloom.passes.internal.manager.Parameters;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces a short loop with its iterations, and lets a small one do several in each trip. */
public final class LoopUnroll implements LoopPass {
  /** The most code that a loop may become when it is replaced. */
  private static final int LARGEST_FULL = 150;

  /** The same if most of it folds away, and where the source asks for unrolling. */
  private static final int LARGEST_FOLDING = 600;

  private static final int LARGEST_REQUESTED = 16_000;

  /**
   * The most code in one trip of a loop that stays: what a processor can replay without decoding it
   * again.
   */
  private static final int LARGEST_PARTIAL = 40;

  private static final int MOST_COPIES = 8;
  private static final int MOST_SIMULATED = 64;

  /** The counter's step and test, which the copies share. */
  private static final int OVERHEAD = 3;

  private static final String DISABLE = "llvm.loop.unroll.disable";

  private final boolean partial;
  private final boolean runtime;
  private final boolean forSize;
  private final int mostIterations;

  /** {@code onlyFull} is for {@code loop-unroll-full}. */
  public LoopUnroll(Parameters parameters, boolean onlyFull) {
    parameters.accept("O1", "O2", "O3", "no-peeling", "no-profile-peeling", "no-upperbound");
    this.partial = parameters.flag("partial", !onlyFull);
    this.runtime = parameters.flag("runtime", !onlyFull);
    this.forSize = parameters.flag("size", false);
    this.mostIterations = parameters.number("full-unroll-max", Integer.MAX_VALUE);
  }

  @Override
  public Change run(Loop loop, FunctionContext context, Walk walk) {
    if (loop.hint(DISABLE) != null
        || loop.hint("llvm.loop.disable_nonforced") != null
        || requestedCopies(loop) == 1
        || !Duplicator.canCopy(loop.blocks())
        || !Blocks.isChoice(requireNonNull(loop.latch()).terminator())
            && !Blocks.isJump(loop.latch().terminator())) {
      return Change.NONE;
    }
    int size = Math.max(OVERHEAD + 1, Costs.size(loop.blocks(), context.layout()));
    ScalarEvolution evolution = LoopForm.evolutionOf(loop, context);
    long iterations = iterationsIfReplaced(loop, context, evolution, size);
    Instruction place = loop.latch().terminator();
    if (iterations > 0) {
      context.remark(place, true, "unrolled a loop completely, " + iterations + " times");
      new Unroller(loop, context, evolution).completely((int) iterations);
      return Change.CONTROL_FLOW;
    }
    if (!partial && !runtime) {
      return Change.NONE;
    }
    String obstacle = unrollInPart(loop, context, evolution, size);
    if (obstacle != null) {
      context.remark(place, false, "did not unroll a loop: " + obstacle);
    }
    return Change.controlFlowIf(obstacle == null);
  }

  private static long requestedCopies(Loop loop) {
    MdNode hint = loop.hint("llvm.loop.unroll.count");
    return hint != null && hint.operandCount() > 1 && hint.constant(1) instanceof IntConstant count
        ? count.value().limitedValue(LARGEST_REQUESTED)
        : 0;
  }

  private boolean wantsSmallCode(FunctionContext context) {
    return forSize
        || context.function().hasAttribute(AttributeKind.OPT_SIZE)
        || context.function().hasAttribute(AttributeKind.MIN_SIZE);
  }

  /** How many copies of the body make the loop needless; 0 if that is not known or not worth it. */
  private long iterationsIfReplaced(
      Loop loop, FunctionContext context, ScalarEvolution evolution, int size) {
    long counted =
        evolution.counts().bounds().stream()
            .filter(bound -> bound.isConstant() && bound.constant().activeBits() < Integer.SIZE - 1)
            .mapToLong(bound -> bound.constant().longValue() + 1)
            .min()
            .orElse(0);
    boolean isRequested =
        loop.hint("llvm.loop.unroll.full") != null
            || loop.hint("llvm.loop.unroll.enable") != null
            || (counted > 0 && requestedCopies(loop) >= counted);
    int limit = isRequested ? LARGEST_REQUESTED : wantsSmallCode(context) ? size : LARGEST_FULL;
    if (counted > 0 && counted <= mostIterations && counted * (size - OVERHEAD) <= limit) {
      return counted;
    }
    Simulation simulation = new Simulation(loop, context);
    long simulated =
        counted > MOST_SIMULATED || size > LARGEST_FOLDING
            ? 0
            : simulation.countUpTo(Math.min(MOST_SIMULATED, mostIterations) - 1) + 1;
    long left = simulation.residue();
    boolean foldsWell =
        !wantsSmallCode(context)
            && left <= LARGEST_FOLDING
            && left * left <= (long) LARGEST_FULL * simulated * size * 3 / 4;
    return left <= limit || foldsWell ? simulated : 0;
  }

  /** Returns why it was not done, or null. */
  private @Nullable String unrollInPart(
      Loop loop, FunctionContext context, ScalarEvolution evolution, int size) {
    BasicBlock latch = requireNonNull(loop.latch());
    long requested = requestedCopies(loop);
    int copies =
        requested > 0
            ? (int) Math.min(requested, LARGEST_REQUESTED / size)
            : Integer.highestOneBit(
                Math.min(MOST_COPIES, (LARGEST_PARTIAL - OVERHEAD) / (size - OVERHEAD)));
    if (requested == 0
        && (wantsSmallCode(context)
            || !loop.children().isEmpty()
            || new TargetLibrary(context.function().module()).isGpu())) {
      return "it is an outer loop, or the code is to stay small";
    }
    if (copies < 2
        || (requested == 0
            && loop.blocks().stream()
                .flatMap(block -> ImmutableList.copyOf(block).stream())
                .anyMatch(Costs::isRealCall))) {
      return "it is too large, or makes calls";
    }
    Sum count =
        loop.exitingBlocks().equals(List.of(latch)) ? evolution.counts().atExit(latch) : null;
    if (count == null || count.width() < Byte.SIZE) {
      return "its trip count is not known";
    }
    if (count.isConstant() && partial) {
      for (int divisor = copies; divisor > copies / 2; divisor--) {
        if (count
                .constant()
                .toUnsigned()
                .add(BigInteger.ONE)
                .mod(BigInteger.valueOf(divisor))
                .signum()
            == 0) {
          context.remark(latch.terminator(), true, "unrolled a loop " + divisor + " times");
          new Unroller(loop, context, evolution).evenly(divisor, DISABLE);
          return null;
        }
      }
    }
    copies = Math.min(Integer.highestOneBit(copies), 1 << (Byte.SIZE - 2));
    long most = evolution.counts().most();
    if (!runtime
        || loop.hint("llvm.loop.unroll.runtime.disable") != null
        || count.cost() > 2 * MOST_COPIES
        || (most >= 0 && most < copies)
        || !Opcode.FREEZE.releases().contains(context.release()) && !loop.alwaysContinues()) {
      return "its trip count is small or dear to compute";
    }
    context.remark(
        latch.terminator(), true, "unrolled a loop " + copies + " times, with a loop for the rest");
    new Unroller(loop, context, evolution).withRemainder(copies, count, DISABLE);
    return null;
  }
}
