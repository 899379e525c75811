package dev.bitloom.passes;

import dev.bitloom.passes.internal.loop.LoopGroup;
import dev.bitloom.passes.internal.manager.ComponentGroup;
import dev.bitloom.passes.internal.manager.ComponentPass;
import dev.bitloom.passes.internal.manager.LoopPass;
import dev.bitloom.passes.internal.manager.ModulePass;
import dev.bitloom.passes.internal.manager.Parameters;
import dev.bitloom.passes.internal.manager.Pass;
import dev.bitloom.passes.internal.manager.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Reads {@code opt}'s {@code -passes=} syntax into a tree. {@code module(...)} and {@code
 * function(...)} only group. A pass that stands above its level gets a group of its own, and one
 * that stands below it splits the group.
 */
final class PipelineParser {
  private static final int MOST_NESTING = 32;

  private final String text;
  private final List<? extends CustomPass> offered;
  private int position;

  private PipelineParser(String text, List<? extends CustomPass> offered) {
    this.text = text;
    this.offered = offered;
  }

  static List<Step> parse(String text, List<? extends CustomPass> offered) {
    PipelineParser parser = new PipelineParser(text, offered);
    List<Step> steps = parser.list(0);
    if (parser.position < text.length()) {
      throw parser.expected("','");
    }
    List<Step> top = new ArrayList<>();
    for (Step step : withLoopsGrouped(steps)) {
      top.add(
          step.pass() instanceof ComponentPass
              ? new Step(step.name(), step.text(), new ComponentGroup(List.of(step), 0))
              : step);
    }
    return top;
  }

  private List<Step> list(int depth) {
    List<Step> steps = new ArrayList<>();
    do {
      steps.addAll(element(depth));
    } while (skip(','));
    return steps;
  }

  private List<Step> element(int depth) {
    String name = word("<>(),");
    String parameters = parameters();
    if (name.isEmpty()) {
      throw expected("the name of a pass");
    }
    if (!skip('(')) {
      return name.equals("default")
          ? parse(DefaultPipelines.named(parameters), List.of())
          : List.of(leaf(name, parameters));
    }
    if (depth == MOST_NESTING) {
      throw new IllegalArgumentException(
          "groups of passes nest more than " + MOST_NESTING + " deep");
    }
    List<Step> inner = list(depth + 1);
    if (!skip(')')) {
      throw expected("',' or ')'");
    }
    return switch (name) {
      case "module", "function" -> withLoopsGrouped(inner);
      case "loop", "loop-mssa" ->
          grouped(
              inner,
              pass -> pass instanceof LoopPass,
              steps -> new Step("loop", "loop(" + textOf(steps) + ")", new LoopGroup(steps)));
      case "cgscc" -> components(inner, 0);
      case "devirt" ->
          components(inner, new Parameters(name, "count=" + parameters).number("count", 0));
      default ->
          throw new IllegalArgumentException(
              "passes can be grouped in module, cgscc, devirt, function, loop and loop-mssa, not in "
                  + name
                  + "(...)");
    };
  }

  private static List<Step> components(List<Step> inner, int repeats) {
    return grouped(
        withLoopsGrouped(inner),
        pass -> !(pass instanceof ModulePass),
        steps ->
            new Step(
                "cgscc",
                repeats == 0
                    ? "cgscc(" + textOf(steps) + ")"
                    : "cgscc(devirt<" + repeats + ">(" + textOf(steps) + "))",
                new ComponentGroup(steps, repeats)));
  }

  /** Makes a group of each run of steps that fit in one. */
  private static List<Step> grouped(
      List<Step> steps, java.util.function.Predicate<Pass> fits, Function<List<Step>, Step> group) {
    List<Step> result = new ArrayList<>();
    for (int start = 0, end; start < steps.size(); start = Math.max(end, start + 1)) {
      for (end = start; end < steps.size() && fits.test(steps.get(end).pass()); ) {
        end++;
      }
      result.add(
          end == start ? steps.get(start) : group.apply(List.copyOf(steps.subList(start, end))));
    }
    return result;
  }

  private static List<Step> withLoopsGrouped(List<Step> steps) {
    List<Step> result = new ArrayList<>();
    for (Step step : steps) {
      result.add(
          step.pass() instanceof LoopPass
              ? new Step("loop", step.text(), new LoopGroup(List.of(step)))
              : step);
    }
    return result;
  }

  static String textOf(List<Step> steps) {
    StringJoiner text = new StringJoiner(",");
    for (Step step : steps) {
      text.add(step.text());
    }
    return text.toString();
  }

  private Step leaf(String name, String given) {
    String written = given.isEmpty() ? name : name + "<" + given + ">";
    KnownPass known = KnownPass.find(name);
    if (known != null) {
      Parameters parameters = new Parameters(name, given);
      Pass pass = known.create(parameters);
      parameters.requireAllRead();
      return new Step(name, written, pass);
    }
    CustomPass custom = CustomPasses.find(name, offered);
    if (custom == null) {
      throw KnownPass.unknown(name);
    }
    PassParameters parameters = new PassParameters(name, given);
    CustomPass configured = custom.withParameters(parameters);
    parameters.requireAllRead();
    return new Step(name, written, new CheckedPass(configured));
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
