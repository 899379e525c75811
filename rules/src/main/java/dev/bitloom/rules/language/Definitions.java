package dev.bitloom.rules.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The abbreviations in force: {@code def} for terms, {@code set} for the lists of {@code for}. */
final class Definitions {
  private record Definition(List<String> parameters, List<Token> body) {}

  private final Map<String, Definition> terms = new HashMap<>();
  private final Map<String, List<List<Token>>> sets = new HashMap<>();

  Definitions copy() {
    Definitions copy = new Definitions();
    copy.terms.putAll(terms);
    copy.sets.putAll(sets);
    return copy;
  }

  /** Reads {@code name(a, b) = body} or {@code name = body}. */
  void defineTerm(List<Token> line, Location location) {
    List<Token> head = Tokens.split(line, "=").get(0);
    if (head.isEmpty() || head.size() + 1 >= line.size()) {
      throw new RuleException(location, "expected 'def name(parameters) = body'");
    }
    List<String> parameters = head.stream().skip(1).filter(Token::isWord).map(Token::text).toList();
    // Expanding now means that a body can use only earlier definitions, so none is recursive.
    List<Token> body = expand(line.subList(head.size() + 1, line.size()), location);
    terms.put(head.get(0).text(), new Definition(parameters, body));
  }

  /** Reads {@code name = a, b, c}. */
  void defineSet(List<Token> line, Location location) {
    if (line.size() < 3 || !line.get(1).is("=")) {
      throw new RuleException(location, "expected 'set name = a, b'");
    }
    sets.put(line.get(0).text(), members(line.subList(2, line.size())));
  }

  /** The members of a list, with each set's name replaced by its members. */
  List<List<Token>> members(List<Token> list) {
    List<List<Token>> members = new ArrayList<>();
    for (List<Token> member : Tokens.split(list, ",")) {
      members.addAll(sets.getOrDefault(Tokens.spell(member), List.of(member)));
    }
    return members;
  }

  List<Token> expand(List<Token> tokens, Location location) {
    List<Token> result = new ArrayList<>();
    int at = 0;
    while (at < tokens.size()) {
      Token token = tokens.get(at++);
      Definition definition = terms.get(token.text());
      boolean called = at < tokens.size() && tokens.get(at).opensCall();
      if (definition == null || called == definition.parameters.isEmpty()) {
        result.add(token);
        continue;
      }
      Map<String, List<Token>> arguments = Map.of();
      if (called) {
        int end = Tokens.closing(tokens, at, location);
        arguments = bind(token, definition, tokens.subList(at + 1, end), location);
        at = end + 1;
      }
      result.addAll(Tokens.parenthesized(Tokens.substitute(definition.body, arguments)));
    }
    return result;
  }

  private Map<String, List<Token>> bind(
      Token name, Definition definition, List<Token> list, Location location) {
    List<List<Token>> arguments = Tokens.split(expand(list, location), ",");
    if (arguments.size() != definition.parameters.size()) {
      throw new RuleException(
          location, name.text() + " takes " + definition.parameters.size() + " arguments");
    }
    Map<String, List<Token>> bound = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      List<Token> argument = arguments.get(i);
      bound.put(
          definition.parameters.get(i),
          argument.size() == 1 ? argument : Tokens.parenthesized(argument));
    }
    return bound;
  }
}
