package dev.bitloom.rules.generate;

import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.rules.language.FoldPattern;
import dev.bitloom.rules.language.JavaFold;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Stage;
import dev.bitloom.rules.language.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes the class that leads from an instruction to its rules and folds. A value's kind is a small
 * number for its opcode or intrinsic. Each kind of root has a table, with a row for each pattern in
 * order of priority:
 *
 * <pre>
 * row:       stage, class, number there, predicate's code + 1, root's outline, count, condition...
 * condition: operand's position, its outline in two characters, count, kind...
 * </pre>
 */
final class IndexWriter {
  private static final int ANY = 0;
  private static final int CONSTANT = 1;
  private static final int CALL = 2;

  /** The position of a condition that any operand may meet. */
  private static final int ANYWHERE = 3;

  /** What an operand must be: of one of these kinds, if there are any, and with this outline. */
  private record Condition(int position, int outline, List<Integer> kinds) {}

  private final List<String> classes;
  private final Map<Rule, int[]> addresses;
  private final Map<Enum<?>, Integer> kinds = new LinkedHashMap<>(Map.of(Opcode.CALL, CALL));
  private final Map<Integer, List<String>> tables = new TreeMap<>();
  private final Lines lines;
  private final OutlineWriter outlines = new OutlineWriter(this::onlyKind);

  /** The last class holds the folds. */
  IndexWriter(List<String> classes, Map<Rule, int[]> addresses, Lines lines) {
    this.classes = classes;
    this.addresses = addresses;
    this.lines = lines;
  }

  private int kind(Enum<?> operation) {
    return kinds.computeIfAbsent(
        operation instanceof Operation named ? named.opcodeOrIntrinsic() : operation,
        unused -> CALL + kinds.size());
  }

  void write(List<Rule> rules, List<JavaFold> folds) {
    // Geps are too common to outline in depth, and their operands have no fixed places.
    Arrays.stream(Operation.values()).filter(each -> each != Operation.GEP).forEach(this::kind);
    constant("RULE_KINDS", CALL + kinds.size());
    rules.stream().filter(rule -> rule.stage() != Stage.LATE).forEach(this::addRows);
    for (int i = 0; i < folds.size(); i++) {
      addRows(folds.get(i), i);
    }
    rules.stream().filter(rule -> rule.stage() == Stage.LATE).forEach(this::addRows);
    constant("KINDS", CALL + kinds.size());
    constant("ANY", ANY);
    constant("CONSTANT", CONSTANT);
    constant("CALL", CALL);
    constant("ANYWHERE", ANYWHERE);
    constant("FOLDS", classes.size() - 1);
    Arrays.stream(Stage.values()).forEach(stage -> constant(stage.name(), stage.ordinal()));
    constant("STAGES", Stage.values().length);
    OutlineWriter.writeNames(lines);
    writeKinds("KIND_BY_OPCODE", Opcode.values(), ANY);
    writeKinds("KIND_BY_INTRINSIC", Intrinsic.values(), CALL);
    writeTables();
    writeByClass(
        "Value apply(int family, int rule, Rewriter r, Value root)", ".apply(rule, r, root)");
    writeByClass("RuleInfo info(int family, int rule)", ".info(rule)");
    lines.add("");
    String sizes = classes.stream().map(name -> name + ".SIZE").collect(Collectors.joining(", "));
    lines.open("static int[] sizes()");
    lines.add("return new int[] {" + sizes + "};");
    lines.close();
  }

  private void constant(String name, int value) {
    lines.add("static final int " + name + " = " + value + ";");
  }

  private void writeKinds(String name, Enum<?>[] operations, int otherwise) {
    String cells =
        Arrays.stream(operations)
            .map(operation -> escape(kinds.getOrDefault(operation, otherwise)))
            .collect(Collectors.joining());
    lines.add("static final char[] " + name + " = \"" + cells + "\".toCharArray();");
  }

  private void writeByClass(String method, String call) {
    lines.add("");
    lines.open("static " + method);
    lines.select("family", classes.stream().map(name -> name + call).toList());
    lines.close();
  }

  private void writeTables() {
    openSwitch("String table(int kind)");
    tables.forEach(
        (kind, rows) ->
            lines.add("case " + kind + " -> \"" + String.join("\"\n        + \"", rows) + "\";"));
    closeSwitch("\"\"");
    openSwitch("int firstInterchangeable(int kind)");
    Arrays.stream(Operation.values())
        .filter(Operation::commutes)
        .map(this::kind)
        .distinct()
        .forEach(kind -> lines.add("case " + kind + " -> 0;"));
    lines.add("case " + kind(Operation.SELECT) + " -> 1;");
    closeSwitch("-1");
    openSwitch("boolean isCall(int kind)");
    kinds.forEach(
        (operation, kind) -> {
          if (operation instanceof Intrinsic || operation == Opcode.CALL) {
            lines.add("case " + kind + " -> true;");
          }
        });
    closeSwitch("false");
  }

  /** The kinds that a term can match; none if it can match any. */
  private List<Integer> kindsOf(Term term) {
    if (!term.is(Term.Kind.INSTRUCTION)) {
      return term.isConstantOperand() ? List.of(CONSTANT) : List.of();
    }
    int kind = kind(term.operation());
    return term.operation().isEitherLogic() ? List.of(kind, kind(Operation.SELECT)) : List.of(kind);
  }

  private int onlyKind(Term term) {
    List<Integer> allowed = kindsOf(term);
    return allowed.size() == 1 && !term.is(Operation.GEP) ? allowed.get(0) : -1;
  }

  private void addRows(Rule rule) {
    Term root = rule.pattern();
    int[] address = Objects.requireNonNull(addresses.get(rule));
    if (root.is(Operation.GEP)) {
      Condition base = new Condition(0, 0, kindsOf(root.operand(0)));
      addRow(kind(Operation.GEP), rule.stage(), address, ANY, 0, List.of(base));
      return;
    }
    int predicate =
        root.operation().isCompare() && root.predicate().is(Term.Kind.PREDICATE)
            ? rule.typing().predicateCode(root.predicate()) + 1
            : ANY;
    for (int kind : kindsOf(root)) {
      boolean isLogicSelect = root.operation().isEitherLogic() && kind == kind(Operation.SELECT);
      List<Condition> conditions = new ArrayList<>();
      for (int i = 0; i < Math.min(root.operands().size(), ANYWHERE); i++) {
        Term operand = root.operand(i);
        conditions.add(
            isLogicSelect
                ? new Condition(ANYWHERE, OutlineWriter.ofLogicOperand(), kindsOf(operand))
                : new Condition(i, outlines.ofOperand(rule, operand), kindsOf(operand)));
      }
      if (isLogicSelect) {
        conditions.add(new Condition(2, OutlineWriter.ofLogicOperand(), List.of(CONSTANT)));
      }
      addRow(kind, rule.stage(), address, predicate, OutlineWriter.ofRoot(rule), conditions);
    }
  }

  private void addRows(JavaFold fold, int number) {
    for (FoldPattern pattern : fold.patterns()) {
      List<Condition> conditions = new ArrayList<>();
      for (FoldPattern.Operand operand : pattern.operands()) {
        List<Integer> allowed =
            new ArrayList<>(operand.operations().stream().map(this::kind).toList());
        if (operand.mayBeConstant()) {
          allowed.add(CONSTANT);
        }
        conditions.add(
            new Condition(
                pattern.anywhere() ? ANYWHERE : conditions.size(),
                OutlineWriter.ofOperand(fold, operand),
                allowed));
      }
      int[] address = {classes.size() - 1, number};
      int outline = OutlineWriter.ofRoot(fold, pattern);
      pattern
          .roots()
          .forEach(root -> addRow(kind(root), fold.stage(), address, ANY, outline, conditions));
    }
  }

  private void addRow(
      int kind, Stage stage, int[] address, int predicate, int outline, List<Condition> all) {
    List<Condition> conditions =
        all.stream().filter(each -> each.outline != 0 || !each.kinds.isEmpty()).toList();
    List<Integer> cells =
        new ArrayList<>(
            List.of(
                stage.ordinal(), address[0], address[1], predicate, outline, conditions.size()));
    for (Condition condition : conditions) {
      Collections.addAll(
          cells,
          condition.position,
          condition.outline >>> Character.SIZE,
          condition.outline & Character.MAX_VALUE,
          condition.kinds.size());
      cells.addAll(condition.kinds);
    }
    tables
        .computeIfAbsent(kind, unused -> new ArrayList<>())
        .add(cells.stream().map(IndexWriter::escape).collect(Collectors.joining()));
  }

  private static String escape(int code) {
    return code < 256 ? "\\" + Integer.toOctalString(code) : String.format("\\u%04x", code);
  }

  private void openSwitch(String method) {
    lines.add("");
    lines.open("static " + method);
    lines.open("return switch (kind)");
  }

  private void closeSwitch(String otherwise) {
    lines.add("default -> " + otherwise + ";");
    lines.close(";");
    lines.close();
  }
}
