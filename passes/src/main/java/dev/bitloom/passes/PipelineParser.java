package dev.bitloom.passes;

import dev.bitloom.passes.internal.manager.CheckedPass;
import dev.bitloom.passes.internal.manager.Pass;
import dev.bitloom.passes.internal.manager.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads {@code opt}'s {@code -passes=} syntax. Nesting only groups, so the result is flat. */
final class PipelineParser {
  private static final Set<String> GROUPS = Set.of("module", "function", "cgscc");

  private final String text;
  private final List<Step> passes = new ArrayList<>();
  private int position;
  private int depth;

  private PipelineParser(String text) {
    this.text = text;
  }

  static List<Step> parse(String text) {
    PipelineParser parser = new PipelineParser(text);
    do {
      parser.element();
    } while (parser.skip(','));
    if (parser.position < text.length() || parser.depth > 0) {
      throw parser.expected(parser.depth > 0 ? "',' or ')'" : "','");
    }
    return parser.passes;
  }

  /** Any groups that open, one pass, and any groups that close. */
  private void element() {
    String name = word("<>(),");
    String parameters = parameters();
    while (skip('(')) {
      if (!GROUPS.contains(name)) {
        throw new IllegalArgumentException(
            "passes can be grouped in module(...), function(...) and cgscc(...), not in "
                + name
                + "(...)");
      }
      depth++;
      name = word("<>(),");
      parameters = parameters();
    }
    add(name, parameters);
    while (depth > 0 && skip(')')) {
      depth--;
    }
  }

  private void add(String name, String parameters) {
    if (name.isEmpty()) {
      throw expected("the name of a pass");
    }
    if (name.equals("default")) {
      if (!parameters.equals("O1")) {
        throw new IllegalArgumentException("the only default pipeline is default<O1>");
      }
      passes.addAll(parse(KnownPass.O1));
    } else {
      passes.add(new Step(name, create(name, parameters)));
    }
  }

  private static Pass create(String name, String parameters) {
    KnownPass known = KnownPass.find(name);
    if (known != null) {
      return known.accepting(parameters).create();
    }
    CustomPass custom = CustomPasses.byName().get(name);
    if (custom == null) {
      throw KnownPass.unknown(name);
    }
    if (!parameters.isEmpty()) {
      throw new IllegalArgumentException("the custom pass " + name + " takes no parameters");
    }
    return new CheckedPass(custom);
  }

  private String parameters() {
    if (!skip('<')) {
      return "";
    }
    String parameters = word(">");
    if (!skip('>')) {
      throw expected("'>'");
    }
    return parameters;
  }

  private String word(String delimiters) {
    int start = position;
    while (position < text.length() && delimiters.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return text.substring(start, position).strip();
  }

  private boolean skip(char wanted) {
    while (position < text.length() && text.charAt(position) == ' ') {
      position++;
    }
    boolean found = position < text.length() && text.charAt(position) == wanted;
    position += found ? 1 : 0;
    return found;
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException(
        "expected " + what + " at column " + (position + 1) + " of the pipeline '" + text + "'");
  }
}
