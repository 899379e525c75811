package dev.bitloom.analysis.internal.global;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A snapshot of which definitions call or name which, in strongly connected components. To name a
 * function counts, since optimization may turn that into a call.
 */
public final class CallGraph {
  /** One definition. */
  private static final class Node {
    final IrFunction function;
    final List<Node> named = new ArrayList<>();
    final List<Node> called = new ArrayList<>();

    /** Its place in a post-order of calls alone. */
    int order = -1;

    int number = -1;
    int lowest;
    int nextEdge;
    int component = -1;
    int wave;
    boolean isRecursive;

    Node(IrFunction function) {
      this.function = function;
    }
  }

  private final Map<IrFunction, Node> nodes = new LinkedHashMap<>();
  private final List<List<List<IrFunction>>> waves = new ArrayList<>();
  private int count;
  private int components;

  public CallGraph(IrModule module) {
    for (IrFunction function : module.functions()) {
      if (!function.isDeclaration()) {
        nodes.put(function, new Node(function));
      }
    }
    Mentions mentions = new Mentions();
    for (Node node : nodes.values()) {
      addEdges(node, mentions);
    }
    for (Node node : nodes.values()) {
      orderByCalls(node);
    }
    for (Node node : nodes.values()) {
      findComponents(node);
    }
  }

  private void addEdges(Node node, Mentions mentions) {
    for (BasicBlock block = node.function.firstBlock(); block != null; block = block.next()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          for (GlobalValue global :
              at.operand(i) instanceof Constant constant
                  ? mentions.in(constant)
                  : List.<GlobalValue>of()) {
            Node target = nodes.get(global);
            if (target != null) {
              node.named.add(target);
              if (at instanceof Call call && i == call.calleeIndex()) {
                node.called.add(target);
              }
            }
          }
        }
      }
    }
  }

  private void orderByCalls(Node root) {
    ArrayDeque<Node> path = new ArrayDeque<>();
    if (root.order == -1) {
      root.order = -2;
      path.push(root);
    }
    for (Node node = path.peek(); node != null; node = path.peek()) {
      if (node.nextEdge == node.called.size()) {
        node.order = count++;
        node.nextEdge = 0;
        path.pop();
      } else if (node.called.get(node.nextEdge++).order == -1) {
        path.push(node.called.get(node.nextEdge - 1));
        path.element().order = -2;
      }
    }
  }

  /** Tarjan's method, which ends each component after all that it leads to. */
  private void findComponents(Node root) {
    ArrayDeque<Node> path = new ArrayDeque<>();
    ArrayDeque<Node> open = new ArrayDeque<>();
    if (root.number < 0) {
      path.push(root);
    }
    for (Node node = path.peek(); node != null; node = path.peek()) {
      if (node.number < 0) {
        node.number = node.lowest = count++;
        open.push(node);
      }
      if (node.nextEdge == node.named.size()) {
        path.pop();
        if (node.lowest == node.number) {
          close(node, open);
        }
        continue;
      }
      Node target = node.named.get(node.nextEdge);
      if (target.number < 0) {
        path.push(target);
      } else {
        node.lowest = target.component < 0 ? Math.min(node.lowest, target.lowest) : node.lowest;
        node.nextEdge++;
      }
    }
  }

  private void close(Node first, ArrayDeque<Node> open) {
    List<Node> members = new ArrayList<>();
    do {
      members.add(open.pop());
      members.get(members.size() - 1).component = components;
    } while (first.component < 0);
    int wave = 0;
    for (Node member : members) {
      for (Node target : member.named) {
        wave = target.component == components ? wave : Math.max(wave, target.wave + 1);
      }
    }
    members.sort(Comparator.comparingInt(member -> member.order));
    List<IrFunction> functions = new ArrayList<>();
    for (Node member : members) {
      member.wave = wave;
      member.isRecursive =
          member.called.stream().anyMatch(callee -> callee.component == components);
      functions.add(member.function);
    }
    if (wave == waves.size()) {
      waves.add(new ArrayList<>());
    }
    waves.get(wave).add(functions);
    components++;
  }

  /**
   * The components in groups, each of which needs only earlier groups. In a component, callees come
   * first where they can.
   */
  public List<List<List<IrFunction>>> waves() {
    return waves;
  }

  /** The definitions, each before those that it calls except round a cycle. */
  public List<IrFunction> callersFirst() {
    List<IrFunction> functions = new ArrayList<>();
    waves.forEach(wave -> wave.forEach(functions::addAll));
    Collections.reverse(functions);
    return functions;
  }

  /**
   * Whether a walk by {@link #waves} is done with one function when it gets to another, on any
   * number of threads.
   */
  public boolean isDoneBefore(IrFunction first, IrFunction second) {
    Node a = nodes.get(first);
    Node b = nodes.get(second);
    return a != null
        && b != null
        && (a.wave < b.wave || (a.component == b.component && a.order < b.order));
  }

  /** Whether a function calls some function of its own component, perhaps itself. */
  public boolean isRecursive(IrFunction function) {
    Node node = nodes.get(function);
    return node != null && node.isRecursive;
  }
}
