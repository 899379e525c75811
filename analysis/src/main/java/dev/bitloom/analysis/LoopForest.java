package dev.bitloom.analysis;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.control.Loops;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Value;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The natural loops in the reachable code of a function. */
public final class LoopForest {
  final Dominance dominance;
  final Function<Value, String> names;
  private final Loops loops;
  private final Map<Loop, NaturalLoop> views = new LinkedHashMap<>();
  private final List<NaturalLoop> all;

  LoopForest(Dominance dominance, Function<Value, String> names) {
    this.dominance = dominance;
    this.names = names;
    this.loops = new Loops(dominance.internal());
    ArrayDeque<Loop> pending = new ArrayDeque<>();
    loops.innermostFirst().stream().filter(loop -> loop.parent() == null).forEach(pending::add);
    for (Loop loop = pending.poll(); loop != null; loop = pending.poll()) {
      views.put(loop, new NaturalLoop(this, loop, views.get(loop.parent())));
      Lists.reverse(loop.children()).forEach(pending::push);
    }
    this.all = List.copyOf(views.values());
  }

  /** Every loop, each followed by those inside it, and otherwise in the order in which they run. */
  public List<NaturalLoop> all() {
    return all;
  }

  /** The innermost loop that holds a block, else null. */
  public @Nullable NaturalLoop loopOf(BasicBlock block) {
    dominance.requireKnown(block);
    return views.get(loops.of(block));
  }

  /** Whether these are all the cycles. One that can be entered at two blocks is no natural loop. */
  public boolean isReducible() {
    return loops.isReducible();
  }

  NaturalLoop viewOf(Loop loop) {
    return Objects.requireNonNull(views.get(loop));
  }
}
