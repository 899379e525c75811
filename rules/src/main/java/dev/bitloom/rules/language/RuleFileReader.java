package dev.bitloom.rules.language;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the lines of one file, and unrolls its loops and abbreviations into single rewrites. */
final class RuleFileReader {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9]*(-[a-z0-9]+)*");
  private static final Pattern UNFINISHED = Pattern.compile("(?s).*(,|&&|\\|\\||=)");

  /** A {@code for} line: each row gives a replacement for every variable. */
  private record Loop(List<String> variables, List<Map<String, List<Token>>> rows) {}

  private final String file;
  private final Definitions definitions;
  private final List<String> faults;
  private final List<Rule> rules = new ArrayList<>();
  private final List<Loop> loops = new ArrayList<>();

  /** The current pattern, then the {@code if} and {@code let} lines that followed it. */
  private final List<List<Token>> statements = new ArrayList<>();

  private Location location;
  private Location patternLocation;
  private Rule.Heading heading;
  private boolean awaitsResult;

  RuleFileReader(String file, Definitions definitions, List<String> faults) {
    this.file = file;
    this.definitions = definitions;
    this.faults = faults;
    location = new Location(file, 1);
    patternLocation = location;
    heading = Rule.Heading.of("", location);
  }

  List<Rule> read(String text) {
    List<String> lines = text.lines().map(line -> line.replaceFirst("#.*", "").strip()).toList();
    int next = 0;
    while (next < lines.size()) {
      location = new Location(file, next + 1);
      StringBuilder line = new StringBuilder(lines.get(next++));
      while (next < lines.size() && continues(line.toString(), lines.get(next))) {
        line.append(' ').append(lines.get(next++));
      }
      try {
        readLine(line.toString());
      } catch (RuleException e) {
        faults.add(String.valueOf(e.getMessage()));
      }
    }
    endPattern();
    return rules;
  }

  private static boolean continues(String line, String next) {
    long open = line.chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum();
    return !next.isEmpty()
        && (open > 0
            || UNFINISHED.matcher(line).matches()
            || next.startsWith("&&")
            || next.startsWith("||"));
  }

  private void readLine(String line) {
    if (line.isEmpty()) {
      return;
    }
    if (line.startsWith("rule ")) {
      startRule(line.substring("rule ".length()).strip());
      return;
    }
    List<Token> tokens = Tokens.of(line, location);
    List<Token> rest = tokens.subList(1, tokens.size());
    switch (tokens.get(0).text()) {
      case "def" -> definitions.defineTerm(rest, location);
      case "set" -> definitions.defineSet(rest, location);
      case "for" -> readLoop(rest);
      case "ordered" -> heading = heading.withOrder();
      case "late" -> heading = heading.withLateness();
      case "grows" -> heading = heading.withGrowth(numberAfter("", rest));
      case "prove" -> heading = heading.withProofLimit(numberAfter("up to ", rest));
      case "if", "let" -> {
        requirePattern();
        statements.add(tokens);
        awaitsResult = true;
      }
      case "=>" -> readResult(rest);
      default -> readPattern(tokens);
    }
  }

  private void startRule(String name) {
    endPattern();
    loops.clear();
    heading = Rule.Heading.of(name, location);
    if (!NAME.matcher(name).matches()) {
      throw new RuleException(location, "a rule's name is lower-case words joined by '-'");
    }
  }

  private int numberAfter(String words, List<Token> tokens) {
    String text = Tokens.spell(tokens);
    if (!text.matches(words + "\\d{1,3}")) {
      throw new RuleException(location, "expected '" + words + "N'");
    }
    return Integer.parseInt(text.substring(words.length()));
  }

  private void readLoop(List<Token> tokens) {
    List<Token> head = Tokens.split(tokens, "in").get(0);
    List<String> variables = head.stream().filter(Token::isWord).map(Token::text).toList();
    if (variables.isEmpty() || head.size() + 1 >= tokens.size()) {
      throw new RuleException(location, "expected 'for name in a, b' or 'for (m, n) in (a, b)'");
    }
    List<Map<String, List<Token>>> rows = new ArrayList<>();
    for (List<Token> member : definitions.members(tokens.subList(head.size() + 1, tokens.size()))) {
      List<List<Token>> values =
          variables.size() == 1 || member.size() < 2
              ? List.of(member)
              : Tokens.split(member.subList(1, member.size() - 1), ",");
      if (values.size() != variables.size()) {
        throw new RuleException(
            location, "'" + Tokens.spell(member) + "' needs " + variables.size() + " parts");
      }
      Map<String, List<Token>> row = new HashMap<>();
      for (int i = 0; i < values.size(); i++) {
        row.put(variables.get(i), values.get(i));
      }
      rows.add(row);
    }
    loops.removeIf(loop -> !Collections.disjoint(loop.variables, variables));
    loops.add(new Loop(variables, rows));
  }

  private void readPattern(List<Token> tokens) {
    endPattern();
    if (heading.name().isEmpty()) {
      throw new RuleException(location, "expected 'rule NAME' before the first pattern");
    }
    List<Token> pattern = Tokens.split(tokens, "=>").get(0);
    statements.add(pattern);
    patternLocation = location;
    awaitsResult = true;
    if (pattern.size() < tokens.size()) {
      readResult(tokens.subList(pattern.size() + 1, tokens.size()));
    }
  }

  private void requirePattern() {
    if (statements.isEmpty()) {
      throw new RuleException(location, "expected a pattern before this line");
    }
  }

  private void endPattern() {
    if (awaitsResult) {
      faults.add(patternLocation + ": no '=>' line ends this pattern");
    }
    awaitsResult = false;
    statements.clear();
  }

  private void readResult(List<Token> tokens) {
    requirePattern();
    awaitsResult = false;
    List<Token> result = Tokens.split(tokens, "if").get(0);
    List<Token> clause = new ArrayList<>();
    statements.forEach(clause::addAll);
    clause.addAll(tokens.subList(result.size(), tokens.size()));
    clause.add(new Token("=>", false));
    clause.addAll(result);
    for (List<Token> unrolled : unroll(clause)) {
      List<Token> expanded = definitions.expand(unrolled, location);
      try {
        Rewrite rewrite = new RewriteParser(expanded, location).parse();
        rules.add(new Rule(heading, location, Tokens.spell(unrolled), rewrite));
      } catch (RuleException e) {
        throw new RuleException(List.of(e.getMessage() + ", in: " + Tokens.spell(unrolled)));
      }
    }
  }

  /** One copy for each way to bind the loop variables that the clause mentions. */
  private List<List<Token>> unroll(List<Token> clause) {
    List<List<Token>> copies = List.of(clause);
    // Innermost first, so that its rows may mention the variables of outer loops.
    for (int i = loops.size() - 1; i >= 0; i--) {
      Map<String, List<Token>> distinct = new LinkedHashMap<>();
      for (Map<String, List<Token>> row : loops.get(i).rows) {
        for (List<Token> copy : copies) {
          List<Token> bound = Tokens.substitute(copy, row);
          distinct.putIfAbsent(Tokens.spell(bound), bound);
        }
      }
      copies = List.copyOf(distinct.values());
    }
    return copies;
  }
}
