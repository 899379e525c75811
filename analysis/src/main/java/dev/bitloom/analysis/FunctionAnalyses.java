package dev.bitloom.analysis;

import com.google.common.graph.ElementOrder;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.ImmutableGraph;
import dev.bitloom.analysis.internal.value.KnownBits;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of one valid definition, each computed on first need and kept. They change nothing,
 * read no other function's body, and are for one thread.
 *
 * <p>They do not follow edits. The graph, both kinds of dominance and the loops stay right until a
 * block or an edge comes or goes; aliasing and trip counts, until an instruction changes. After
 * that, call {@link #invalidate} and ask again. A block that an analysis has not seen, or a value
 * of another function, raises {@link IllegalArgumentException}.
 */
public final class FunctionAnalyses {
  private final IrFunction function;
  private @Nullable ImmutableGraph<BasicBlock> controlFlow;
  private @Nullable Dominance dominators;
  private @Nullable PostDominance postDominators;
  private @Nullable LoopForest loops;
  private @Nullable Aliasing aliasing;
  private @Nullable IrPrinter printer;

  private FunctionAnalyses(IrFunction function) {
    this.function = function;
  }

  /**
   * New analyses, of which none is computed yet.
   *
   * @throws IllegalArgumentException if the function is a declaration
   */
  public static FunctionAnalyses of(IrFunction function) {
    if (function.isDeclaration()) {
      throw new IllegalArgumentException(function + " is a declaration, with no body to analyze");
    }
    return new FunctionAnalyses(function);
  }

  /**
   * The control-flow graph. Its nodes are all the blocks in order, unreachable ones too, and
   * parallel edges count as one.
   */
  public ImmutableGraph<BasicBlock> controlFlow() {
    if (controlFlow == null) {
      ImmutableGraph.Builder<BasicBlock> graph =
          GraphBuilder.directed()
              .allowsSelfLoops(true)
              .nodeOrder(ElementOrder.<BasicBlock>insertion())
              .immutable();
      function.forEach(graph::addNode);
      for (BasicBlock block : function) {
        block.successors().forEach(successor -> graph.putEdge(block, successor));
      }
      controlFlow = graph.build();
    }
    return controlFlow;
  }

  /** What lies on every path from the entry. */
  public Dominance dominators() {
    if (dominators == null) {
      dominators = new Dominance(function);
    }
    return dominators;
  }

  /** What lies on every path out of the function. */
  public PostDominance postDominators() {
    if (postDominators == null) {
      postDominators = new PostDominance(dominators());
    }
    return postDominators;
  }

  /** The natural loops. */
  public LoopForest loops() {
    if (loops == null) {
      loops = new LoopForest(dominators(), this::nameOf);
    }
    return loops;
  }

  /** Which accesses of memory may overlap. */
  public Aliasing aliasing() {
    if (aliasing == null) {
      aliasing = new Aliasing(dominators());
    }
    return aliasing;
  }

  /**
   * The bits that an integer or a pointer has wherever it is available; of a vector, those that all
   * its lanes share.
   */
  public BitPattern knownBits(Value value) {
    return bits(value, null);
  }

  /** The same at an instruction, so that the branches and assumptions that lead there count. */
  public BitPattern knownBits(Value value, Instruction place) {
    dominators().requireKnown(place);
    return bits(value, place);
  }

  private BitPattern bits(Value value, @Nullable Instruction place) {
    if (!value.type().isIntOrIntVector() && !value.type().isPointerOrPointerVector()) {
      throw new IllegalArgumentException(value + " is neither an integer nor a pointer");
    }
    dominators().requireKnown(value);
    KnownBits bits = new ValueFacts(function, dominators()::internal).knownBits(value, place);
    return new BitPattern(bits.zeros(), bits.ones());
  }

  /**
   * A value as the module's text spells it, for messages: {@code %sum}, {@code %5} for one with no
   * name, {@code @table} or {@code 42}.
   */
  public String nameOf(Value value) {
    if (printer == null) {
      printer = IrPrinter.isolated(function.module());
    }
    return printer.name(value);
  }

  /** Forgets what was computed. Objects that were handed out before should be dropped. */
  public void invalidate() {
    controlFlow = null;
    dominators = null;
    postDominators = null;
    loops = null;
    aliasing = null;
    printer = null;
  }
}
