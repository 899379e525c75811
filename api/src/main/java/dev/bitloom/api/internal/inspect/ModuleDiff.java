package dev.bitloom.api.internal.inspect;

import dev.bitloom.ir.IrModule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares two modules part by part. Numbering, the names of locals, the order of globals and of
 * metadata, and the source file's name do not count.
 */
public final class ModuleDiff {
  private static final int CONTEXT = 2;

  /** Two numbered nodes that stand in the same place, and the part that first led to them. */
  private record NodePair(String a, String b, String part) {}

  private final Listing a;
  private final Listing b;
  private final Pairing locals = new Pairing();
  private final Pairing nodes = new Pairing();
  private final Deque<NodePair> pendingNodes = new ArrayDeque<>();
  private final List<String> output = new ArrayList<>();

  private ModuleDiff(Listing a, Listing b) {
    this.a = a;
    this.b = b;
  }

  /**
   * The differences, in lines that start with {@code @@} (a heading), {@code -}, {@code +} or a
   * space; none if the modules are the same. The locals of both modules lose their names.
   */
  public static List<String> between(IrModule a, IrModule b) {
    ModuleDiff diff = new ModuleDiff(new Listing(a), new Listing(b));
    diff.compareParts();
    diff.compareNodes();
    return diff.output;
  }

  private void compareParts() {
    Set<String> names = new LinkedHashSet<>(a.parts().keySet());
    names.addAll(b.parts().keySet());
    // A phi or a blockaddress may name a local before its definition, so definitions pair first.
    Map<String, int[]> alignments = new LinkedHashMap<>();
    for (String name : names) {
      alignments.put(name, align(lines(a, name), lines(b, name)));
    }
    alignments.forEach(this::comparePart);
  }

  private static List<Line> lines(Listing listing, String part) {
    return listing.parts().getOrDefault(part, List.of());
  }

  private int[] align(List<Line> left, List<Line> right) {
    int[] partners =
        Alignment.of(
            left.stream().map(Line::shape).toList(), right.stream().map(Line::shape).toList());
    for (int i = 0; i < partners.length; i++) {
      for (int k = 0; partners[i] >= 0 && k < left.get(i).definitions(); k++) {
        locals.add(left.get(i).locals().get(k), right.get(partners[i]).locals().get(k));
      }
    }
    return partners;
  }

  private void comparePart(String name, int[] partners) {
    List<Line> left = lines(a, name);
    List<Line> right = lines(b, name);
    List<String> script = new ArrayList<>();
    int next = 0;
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] < 0 || !usesSameLocals(left.get(i), right.get(partners[i]))) {
        script.add("-" + left.get(i).text());
        continue;
      }
      while (next < partners[i]) {
        script.add("+" + right.get(next++).text());
      }
      script.add(" " + right.get(next).text());
      queueNodes(left.get(i), right.get(next++), name);
    }
    while (next < right.size()) {
      script.add("+" + right.get(next++).text());
    }
    show(name + (left.isEmpty() ? " (added)" : right.isEmpty() ? " (removed)" : ""), script);
  }

  /** Locals whose definitions changed pair up here, so that their users do not differ as well. */
  private boolean usesSameLocals(Line left, Line right) {
    for (int i = 0; i < left.locals().size(); i++) {
      String first = left.locals().get(i);
      String second = right.locals().get(i);
      if (!locals.add(first, second) && !locals.contains(first, second)) {
        return false;
      }
    }
    return true;
  }

  private void queueNodes(Line left, Line right, String part) {
    for (int i = 0; i < left.nodes().size(); i++) {
      NodePair pair = new NodePair(left.nodes().get(i), right.nodes().get(i), part);
      if (!nodes.contains(pair.a(), pair.b())) {
        pendingNodes.add(pair);
      }
    }
  }

  /** A changed node is shown once, not at each of the many places from which it can be reached. */
  private void compareNodes() {
    Set<String> shown = new HashSet<>();
    while (!pendingNodes.isEmpty()) {
      NodePair pair = pendingNodes.remove();
      if (nodes.contains(pair.a(), pair.b())) {
        continue;
      }
      Line left = a.node(pair.a());
      Line right = b.node(pair.b());
      boolean alike = left.shape().equals(right.shape()) && usesSameLocals(left, right);
      if (alike && nodes.add(pair.a(), pair.b())) {
        queueNodes(left, right, pair.part());
      } else if (shown.add(pair.a() + pair.b())) {
        String kind = pair.a().startsWith("!") ? "metadata" : "a type";
        String sharing = alike ? ", which stands for another node elsewhere" : "";
        show(
            kind + " used by " + pair.part() + sharing,
            List.of("-" + left.text(), "+" + right.text()));
      }
    }
  }

  /** Adds the changed lines of a script, with a few of their neighbours. */
  private void show(String title, List<String> script) {
    BitSet wanted = new BitSet();
    for (int i = 0; i < script.size(); i++) {
      if (script.get(i).charAt(0) != ' ') {
        wanted.set(Math.max(0, i - CONTEXT), Math.min(script.size(), i + CONTEXT + 1));
      }
    }
    for (int i = wanted.nextSetBit(0); i >= 0; i = wanted.nextSetBit(i + 1)) {
      if (i == 0 || !wanted.get(i - 1)) {
        output.add("@@ " + title);
      }
      output.add(script.get(i));
    }
  }
}
