package dev.bitloom.rules.generate;

import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes the class that leads from an instruction to its rules. A value's kind is a small number
 * for its opcode or intrinsic. For each kind of root there is a table with a row for each rule, in
 * order of priority: the rule's class, its number there, one more than the code of its predicate,
 * for each of three operands the two kinds that it may have, and what it needs of the outlines of
 * those operands and of the root, in two characters each.
 */
final class IndexWriter {
  private static final int ANY = 0;
  private static final int CONSTANT = 1;

  private final List<String> classes;
  private final Map<Rule, int[]> addresses;
  private final Map<String, Integer> kinds = new LinkedHashMap<>();
  private final Lines lines;
  private final OutlineWriter outlines = new OutlineWriter(this::onlyKind);

  IndexWriter(List<String> classes, Map<Rule, int[]> addresses, Lines lines) {
    this.classes = classes;
    this.addresses = addresses;
    this.lines = lines;
    for (Operation operation : Operation.values()) {
      kinds.putIfAbsent(key(operation), CONSTANT + 1 + kinds.size());
    }
  }

  private static String key(Operation operation) {
    return (operation.isIntrinsic() ? "Intrinsic." : "Opcode.") + operation.irName();
  }

  private int kind(Operation operation) {
    return Objects.requireNonNull(kinds.get(key(operation)));
  }

  void write(List<Rule> rules) {
    lines.add("static final int ANY = " + ANY + ";");
    lines.add("static final int CONSTANT = " + CONSTANT + ";");
    lines.add("static final int KINDS = " + (CONSTANT + 1 + kinds.size()) + ";");
    OutlineWriter.writeNames(lines);
    writeKind("int kind(Opcode opcode)", "opcode", "Opcode.");
    writeKind("int kind(Intrinsic intrinsic)", "intrinsic", "Intrinsic.");
    writeTables(rules);
    writeSwitch(
        "Value apply(int family, int rule, Rewriter r, Value root)", ".apply(rule, r, root)");
    writeSwitch("RuleInfo info(int family, int rule)", ".info(rule)");
    lines.add("");
    String sizes = classes.stream().map(name -> name + ".SIZE").collect(Collectors.joining(", "));
    lines.open("static int[] sizes()");
    lines.add("return new int[] {" + sizes + "};");
    lines.close();
  }

  private void writeKind(String method, String subject, String prefix) {
    openSwitch(method, subject);
    kinds.forEach(
        (key, kind) -> {
          if (key.startsWith(prefix)) {
            lines.add("case " + key.substring(prefix.length()) + " -> " + kind + ";");
          }
        });

    closeSwitch("ANY");
  }

  private void writeSwitch(String method, String call) {
    openSwitch(method, "family");
    for (int i = 0; i < classes.size(); i++) {
      lines.add("case " + i + " -> " + classes.get(i) + call + ";");
    }
    closeSwitch("null");
  }

  private void writeTables(List<Rule> rules) {
    Map<Integer, List<String>> tables = new TreeMap<>();
    Map<Integer, Integer> simplifications = new TreeMap<>();
    for (Rule rule : rules) {
      for (int kind : kindsOf(rule.pattern())) {
        tables.computeIfAbsent(kind, k -> new ArrayList<>()).add(row(rule, kind));
        simplifications.merge(kind, rule.isSimplification() ? 1 : 0, Integer::sum);
      }
    }
    openSwitch("String table(int kind)", "kind");
    tables.forEach(
        (kind, rows) ->
            lines.add("case " + kind + " -> \"" + String.join("\"\n        + \"", rows) + "\";"));
    closeSwitch("\"\"");
    openSwitch("int simplifications(int kind)", "kind");
    simplifications.forEach((kind, count) -> lines.add("case " + kind + " -> " + count + ";"));
    closeSwitch("0");
    openSwitch("int firstInterchangeable(int kind)", "kind");
    Arrays.stream(Operation.values())
        .filter(Operation::commutes)
        .map(this::kind)
        .distinct()
        .forEach(kind -> lines.add("case " + kind + " -> 0;"));
    lines.add("case " + kind(Operation.SELECT) + " -> 1;");
    closeSwitch("-1");
  }

  private List<Integer> kindsOf(Term term) {
    if (!term.is(Term.Kind.INSTRUCTION)) {
      return List.of(term.isConstantOperand() ? CONSTANT : ANY);
    }
    int kind = kind(term.operation());
    return term.operation().isEitherLogic() ? List.of(kind, kind(Operation.SELECT)) : List.of(kind);
  }

  private int onlyKind(Term term) {
    List<Integer> allowed = kindsOf(term);
    return allowed.size() == 1 && allowed.get(0) != ANY ? allowed.get(0) : -1;
  }

  private static int predicate(Rule rule) {
    Term root = rule.pattern();
    return root.operation().isCompare() && root.predicate().is(Term.Kind.PREDICATE)
        ? rule.typing().predicateCode(root.predicate()) + 1
        : ANY;
  }

  private String row(Rule rule, int rootKind) {
    Term root = rule.pattern();
    List<List<Integer>> operands =
        new ArrayList<>(root.operands().stream().map(this::kindsOf).toList());
    boolean isLogicSelect = root.operation().isEitherLogic() && rootKind == kind(Operation.SELECT);
    if (isLogicSelect) {
      Set<Integer> either = new LinkedHashSet<>(operands.get(0));
      either.addAll(operands.get(1));
      List<Integer> both =
          either.size() > 2 || either.contains(ANY) ? List.of(ANY) : List.copyOf(either);
      operands = List.of(both, both, List.of(CONSTANT));
    }
    int[] address = Objects.requireNonNull(addresses.get(rule));
    StringBuilder row =
        new StringBuilder(escape(address[0]) + escape(address[1]) + escape(predicate(rule)));
    for (int i = 0; i < 3; i++) {
      List<Integer> allowed = i < operands.size() ? operands.get(i) : List.of(ANY);
      row.append(escape(allowed.get(0))).append(escape(allowed.get(allowed.size() - 1)));
    }
    for (int i = 0; i < 3; i++) {
      int needs = i < root.operands().size() ? outlines.ofOperand(rule, root.operand(i)) : 0;
      row.append(escapeWord(isLogicSelect ? OutlineWriter.ofLogicOperand() : needs));
    }
    return row.append(escapeWord(OutlineWriter.ofRoot(rule))).toString();
  }

  private static String escapeWord(int bits) {
    return escape(bits >>> Character.SIZE) + escape((char) bits);
  }

  private static String escape(int code) {
    return code < 256 ? "\\" + Integer.toOctalString(code) : String.format("\\u%04x", code);
  }

  private void openSwitch(String method, String subject) {
    lines.add("");
    lines.open("static " + method);
    lines.open("return switch (" + subject + ")");
  }

  private void closeSwitch(String otherwise) {
    lines.add("default -> " + otherwise + ";");
    lines.close(";");
    lines.close();
  }
}
