package dev.bitloom.rules.generate;

import dev.bitloom.rules.language.JavaFold;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.RuleSet;
import dev.bitloom.rules.language.Term;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles a folder of rules to Java: a method for each rule, in a few classes for each file. */
public final class Generator {
  private static final String PACKAGE = "dev.bitloom.passes.internal.rules";
  private static final String FOLD_PACKAGE = "dev.bitloom.passes.internal.combine";
  private static final String INDEX = "RuleTables";
  private static final String FOLDS = "JavaFolds";

  /** Small classes keep the rules that a run never tries from being loaded. */
  private static final int RULES_PER_CLASS = 48;

  private Generator() {}

  /**
   * Takes the folder of rules and the folder to write to. With {@code --strict} after them, a
   * duplicate or shadowed rule is an error; without, it is only left out.
   */
  public static void main(String[] arguments) throws IOException {
    RuleSet set = RuleSet.read(Path.of(arguments[0]));
    Map<String, String> sources =
        generate(
            List.of(arguments).contains("--strict") ? set.checked() : set.rules(), set.folds());
    Path folder = Files.createDirectories(Path.of(arguments[1], PACKAGE.split("\\.", -1)));
    try (Stream<Path> old = Files.list(folder)) {
      for (Path file : old.toList()) {
        if (!sources.containsKey(file.getFileName().toString())) {
          Files.delete(file);
        }
      }
    }
    for (Map.Entry<String, String> source : sources.entrySet()) {
      Path file = folder.resolve(source.getKey());
      if (!Files.exists(file) || !Files.readString(file).equals(source.getValue())) {
        Files.writeString(file, source.getValue());
      }
    }
  }

  /** The classes by name, and the rules of each, in the order in which both are numbered. */
  public static Map<String, List<Rule>> layout(List<Rule> rules) {
    Map<String, List<Rule>> families = new TreeMap<>();
    rules.forEach(
        rule -> families.computeIfAbsent(rule.location().file(), k -> new ArrayList<>()).add(rule));
    Map<String, List<Rule>> classes = new LinkedHashMap<>();
    families.forEach(
        (file, family) -> {
          family.sort(
              Comparator.comparing(Generator::depth).thenComparing(rule -> rule.location().line()));
          for (int start = 0; start < family.size(); start += RULES_PER_CLASS) {
            int end = Math.min(start + RULES_PER_CLASS, family.size());
            classes.put(className(file) + (start / RULES_PER_CLASS), family.subList(start, end));
          }
        });
    return classes;
  }

  /** The text of each source file, by its name, for rules and folds in order of priority. */
  private static Map<String, String> generate(List<Rule> rules, List<JavaFold> folds) {
    Map<String, String> sources = new TreeMap<>();
    List<String> classes = new ArrayList<>();
    Map<Rule, int[]> addresses = new HashMap<>();
    layout(rules)
        .forEach(
            (name, members) -> {
              for (int i = 0; i < members.size(); i++) {
                addresses.put(members.get(i), new int[] {classes.size(), i});
              }
              classes.add(name);
              sources.put(name + ".java", family(name, members.get(0).location().file(), members));
            });
    classes.add(FOLDS);
    sources.put(FOLDS + ".java", folds(folds));
    Lines index = open(INDEX, "every file");
    new IndexWriter(classes, addresses, index).write(rules, folds);
    index.close();
    sources.put(INDEX + ".java", index.toString());
    return sources;
  }

  /** Rules that look at no operand's opcode are tried on all code, so they share a class. */
  private static long depth(Rule rule) {
    return rule.pattern().operands().stream().filter(t -> t.is(Term.Kind.INSTRUCTION)).count();
  }

  private static String className(String file) {
    StringBuilder name = new StringBuilder();
    for (String word : file.split("[^A-Za-z0-9]+", -1)) {
      name.append(word.isEmpty() ? "" : Character.toUpperCase(word.charAt(0)) + word.substring(1));
    }
    return name.toString();
  }

  private static Lines open(String name, String origin) {
    Lines lines = new Lines();
    lines.add("// Generated from the rules of " + origin + ". Do not edit.");
    lines.add("package " + PACKAGE + ";");
    lines.add("");
    for (String helper :
        List.of("Arithmetic", "IndexPath", "Lanes", "Matchers", "PredicateCodes")) {
      lines.add("import static " + PACKAGE + "." + helper + ".*;");
    }
    lines.add("import static dev.bitloom.analysis.internal.value.Immediates.*;");
    for (String type :
        List.of(
            "ir.*",
            "ir.internal.intrinsic.Intrinsic",
            "ir.internal.number.SoftFloat",
            "passes.internal.combine.RuleInfo")) {
      lines.add("import dev.bitloom." + type + ";");
    }
    lines.add("");
    lines.open("final class " + name);
    return lines;
  }

  /** Calls each fold by its full name, so that its class is loaded only when it is first tried. */
  private static String folds(List<JavaFold> folds) {
    Lines lines = open(FOLDS, "the folds");
    writeEntries(
        lines,
        folds.stream()
            .map(fold -> FOLD_PACKAGE + "." + fold.method() + "(r.combiner, asRoot(root))")
            .toList(),
        folds.stream().map(fold -> info(fold.name(), fold.file(), 0)).toList());
    lines.close();
    return lines.toString();
  }

  private static String info(String name, String file, int line) {
    return "new RuleInfo(\"" + name + "\", \"" + file + "\", " + line + ")";
  }

  private static void writeEntries(Lines lines, List<String> calls, List<String> infos) {
    lines.add("static final int SIZE = " + calls.size() + ";");
    lines.add("");
    lines.open("static Value apply(int rule, Rewriter r, Value root)");
    lines.select("rule", calls);
    lines.close();
    lines.add("");
    lines.open("static RuleInfo info(int rule)");
    lines.select("rule", infos);
    lines.close();
  }

  private static String family(String name, String file, List<Rule> rules) {
    Lines lines = open(name, file);
    writeEntries(
        lines,
        IntStream.range(0, rules.size()).mapToObj(i -> "rule" + i + "(r, root)").toList(),
        rules.stream().map(rule -> info(rule.name(), file, rule.location().line())).toList());
    for (int i = 0; i < rules.size(); i++) {
      method(rules.get(i), i, lines);
    }
    lines.close();
    return lines.toString();
  }

  private static void method(Rule rule, int number, Lines lines) {
    lines.add("");
    lines.add("// " + rule.name() + ": " + rule.text());
    lines.open("private static Value rule" + number + "(Rewriter r, Value root)");
    Scope scope = new Scope(rule, lines);
    Expressions expressions = new Expressions(scope);
    String fire = "if (!r.fire(info(" + number + "))) return null;";
    ResultWriter result = new ResultWriter(scope, expressions);
    new PatternWriter(scope).write();
    if (rule.addedFlags().isEmpty()) {
      new GuardWriter(scope, expressions).write();
      lines.add(fire);
      result.write();
    } else {
      String missing = result.requireMissingFlags();
      new GuardWriter(scope, expressions).write();
      String gained = result.requireGainedFlags(missing);
      lines.add(fire);
      lines.add("return r.addFlags(" + gained + ");");
    }
    scope.finish();
    lines.close();
  }
}
