package dev.bitloom.link.internal.summary;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the names that a module's assembly defines and keeps to itself. */
final class AssemblyLabels {
  private static final String NAME = "\"?([A-Za-z_.$][\\w.$]*)\"?";
  private static final Pattern DEFINED =
      Pattern.compile(
          "(?m)(?:^|;)\\s*(?:" + NAME + "\\s*[:=]|\\.(?:set|equ|lcomm|local)\\s+" + NAME + ")");
  private static final Pattern EXPORTED = Pattern.compile("\\.(?:globa?l|weak)\\s+" + NAME);

  private AssemblyLabels() {}

  static Set<String> localIn(String assembly) {
    Set<String> names = new HashSet<>();
    DEFINED
        .matcher(assembly)
        .results()
        .forEach(found -> names.add(found.group(found.group(1) != null ? 1 : 2)));
    EXPORTED.matcher(assembly).results().forEach(found -> names.remove(found.group(1)));
    return names;
  }
}
