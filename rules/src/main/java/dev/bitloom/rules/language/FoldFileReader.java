package dev.bitloom.rules.language;

import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.rules.language.FoldPattern.Operand;
import dev.bitloom.rules.language.FoldPattern.Quality;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a {@code .folds} file. */
final class FoldFileReader {
  private static final Pattern SET = Pattern.compile("set (\\w+) = (\\S+)");
  private static final Pattern CLASS = Pattern.compile("class ([\\w.]+)");
  private static final Pattern FOLD =
      Pattern.compile("(simplify|early|late) ([\\w-]+) = (\\w+): (.+)");
  private static final Pattern ROOT = Pattern.compile("(\\S+)( \\.\\.\\.)?(?: (.+))?");

  private final String file;
  private final Map<String, List<String>> sets = new HashMap<>();
  private final List<JavaFold> folds = new ArrayList<>();
  private String type = "";
  private Location location;

  FoldFileReader(String file) {
    this.file = file;
    this.location = new Location(file, 1);
  }

  List<JavaFold> read(String text) {
    List<String> lines = text.lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      location = new Location(file, i + 1);
      String line = lines.get(i);
      while (line.endsWith("|") && i + 1 < lines.size()) {
        line += lines.get(++i);
      }
      if (!line.isEmpty() && !line.startsWith("#")) {
        readLine(line);
      }
    }
    return folds;
  }

  private void readLine(String line) {
    Matcher parts;
    if ((parts = SET.matcher(line)).matches()) {
      sets.put(parts.group(1), alternatives(parts.group(2)));
    } else if ((parts = CLASS.matcher(line)).matches()) {
      type = parts.group(1);
    } else if ((parts = FOLD.matcher(line)).matches() && !type.isEmpty()) {
      folds.add(
          new JavaFold(
              parts.group(2),
              Stage.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
              type + "." + parts.group(3),
              split(parts.group(4), "; ").stream().map(this::pattern).toList(),
              location));
    } else {
      throw new RuleException(location, "expected a set, a class, or one of a class's folds");
    }
  }

  private FoldPattern pattern(String text) {
    Matcher parts = ROOT.matcher(text);
    if (!parts.matches()) {
      throw new RuleException(location, "'" + text + "' is no pattern");
    }
    Operand root = operand(parts.group(1));
    if (root.operations().isEmpty() || root.mayBeConstant()) {
      throw new RuleException(location, "a root is an opcode or an intrinsic");
    }
    List<String> operands = parts.group(3) == null ? List.of() : split(parts.group(3), ", ");
    return new FoldPattern(
        root.operations(),
        root.qualities(),
        parts.group(2) != null,
        operands.stream().map(this::operand).toList());
  }

  private Operand operand(String text) {
    List<String> words = split(text, ":");
    Set<Quality> qualities = EnumSet.noneOf(Quality.class);
    words.subList(1, words.size()).forEach(word -> qualities.add(quality(word)));
    Set<Enum<?>> operations = new LinkedHashSet<>();
    boolean constant = false;
    switch (words.get(0)) {
      case "_" -> {}
      case "instruction" -> qualities.add(Quality.INSTRUCTION);
      case "undef", "0" -> {
        constant = true;
        qualities.add(words.get(0).equals("0") ? Quality.ZERO : Quality.UNDEF);
      }
      default -> {
        for (String word : alternatives(words.get(0))) {
          if (word.equals("constant")) {
            constant = true;
          } else {
            operations.add(operation(word));
          }
        }
      }
    }
    return new Operand(operations, constant, qualities);
  }

  private List<String> alternatives(String text) {
    return split(text, "|").stream()
        .flatMap(word -> sets.getOrDefault(word, List.of(word)).stream())
        .toList();
  }

  private Enum<?> operation(String word) {
    Intrinsic intrinsic = Intrinsic.byName(word);
    if (intrinsic != Intrinsic.NONE && intrinsic.baseName().equals(word)) {
      return intrinsic;
    }
    return Arrays.stream(Opcode.values())
        .filter(opcode -> opcode.keyword().equals(word))
        .findFirst()
        .orElseThrow(() -> new RuleException(location, "'" + word + "' is no operation or set"));
  }

  private Quality quality(String word) {
    return Arrays.stream(Quality.values())
        .filter(quality -> quality.name().toLowerCase(Locale.ROOT).equals(word))
        .findFirst()
        .orElseThrow(() -> new RuleException(location, "':" + word + "' means nothing"));
  }

  private static List<String> split(String text, String separator) {
    return List.of(text.split(Pattern.quote(separator), -1));
  }
}
