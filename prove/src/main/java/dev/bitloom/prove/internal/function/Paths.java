package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Walks a function's blocks in an order that has every path's, with its loops unrolled: a block is
 * visited once for each number of backward edges that may have been taken before it.
 */
final class Paths {
  /** Control on its way to a block, with the values that it has computed. */
  private record Arrival(String when, BasicBlock from, Map<Value, Held> values) {}

  private final Execution run;
  private final Terms terms;
  private final List<BasicBlock> order;
  private final Map<BasicBlock, Integer> places = new HashMap<>();
  private final Map<Integer, List<Arrival>> arrivals = new HashMap<>();
  final int iterations;
  private int round;

  /** Whether the run goes round its loops more often than is modelled. */
  String overrun = FALSE;

  /** Whether a loop is the cause, and not a string. */
  boolean overran;

  Paths(Execution run, IrFunction function, int iterations) {
    this.run = run;
    this.terms = run.terms;
    this.iterations = iterations;
    this.order = ControlFlowGraph.of(function).reversePostOrder();
    order.forEach(block -> places.put(block, places.size()));
  }

  void walk() {
    run.execute(order.get(0));
    for (int visit = 1; visit < (iterations + 1) * order.size(); visit++) {
      List<Arrival> ways = arrivals.remove(visit);
      round = visit / order.size();
      if (ways != null) {
        BasicBlock block = order.get(visit % order.size());
        run.resume(terms.share(or(ways.stream().map(Arrival::when).toList())), joined(block, ways));
        run.execute(block);
      }
    }
  }

  void jump(BasicBlock from, BasicBlock to, String when, Map<Value, Held> values) {
    int place = requireNonNull(places.get(to));
    int next = place <= requireNonNull(places.get(from)) ? round + 1 : round;
    if (next > iterations) {
      overran = true;
      overrun = terms.share(or(overrun, when));
    } else if (!when.equals(FALSE)) {
      arrivals
          .computeIfAbsent(next * order.size() + place, unused -> new ArrayList<>())
          .add(new Arrival(terms.share(when), from, values));
    }
  }

  /** The values that every way brings, and the block's phis. */
  private Map<Value, Held> joined(BasicBlock block, List<Arrival> ways) {
    Map<Value, Held> values = new LinkedHashMap<>();
    for (Value value : ways.get(0).values.keySet()) {
      boolean isStale = value instanceof Instruction made && made.block() == block;
      if (!isStale && ways.stream().allMatch(way -> way.values.containsKey(value))) {
        values.put(
            value,
            merged(ways, ways.stream().map(way -> requireNonNull(way.values.get(value))).toList()));
      }
    }
    for (Instruction at = block.first(); at instanceof Phi phi; at = at.next()) {
      Held value =
          merged(
              ways,
              ways.stream()
                  .map(way -> run.held(phi.operand(phi.indexOf(way.from)), way.values))
                  .toList());
      values.put(
          phi,
          Held.computed(
              value.varies(),
              () ->
                  value.use().stream()
                      .map(
                          lane ->
                              run.operations.arithmetic.withFlags(lane, phi.flags(), phi.type()))
                      .toList()));
    }
    return values;
  }

  private Held merged(List<Arrival> ways, List<Held> values) {
    if (values.stream().allMatch(values.get(0)::equals)) {
      return values.get(0);
    }
    return Held.computed(
        values.stream().anyMatch(Held::varies),
        () -> {
          List<Lane> lanes = new ArrayList<>(values.get(0).use());
          for (int i = 1; i < ways.size(); i++) {
            List<Lane> other = values.get(i).use();
            for (int lane = 0; lane < lanes.size(); lane++) {
              lanes.set(
                  lane,
                  terms.share(Lane.choose(ways.get(i).when, other.get(lane), lanes.get(lane))));
            }
          }
          return lanes;
        });
  }
}
