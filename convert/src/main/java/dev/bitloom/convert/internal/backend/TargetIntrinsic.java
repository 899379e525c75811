package dev.bitloom.convert.internal.backend;

import com.google.common.base.Splitter;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.TargetFamilies;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An intrinsic of some target.
 *
 * @param name without the suffixes of overloaded types
 * @param signatures its type in each release that has it, or {@link #OVERLOADED}
 */
public record TargetIntrinsic(String name, History signatures) {
  public static final String OVERLOADED = "?";

  /** Each family's table is read when a module first names one of it. */
  private static final Map<String, Map<String, History>> FAMILIES = new ConcurrentHashMap<>();

  /** What a release takes a function's name for; null if it is no intrinsic of a target there. */
  public static @Nullable TargetIntrinsic named(String name, Release release) {
    if (!TargetFamilies.include(name)) {
      return null;
    }
    int start = name.indexOf('.', Intrinsic.PREFIX.length()) + 1;
    Map<String, History> family =
        FAMILIES.computeIfAbsent(
            name.substring(Intrinsic.PREFIX.length(), start - 1), TargetIntrinsic::read);
    for (int end = name.length(); end > start; end = name.lastIndexOf('.', end - 1)) {
      History history = family.get(name.substring(start, end));
      String signature = history == null ? null : history.in(release);
      if (history != null
          && signature != null
          && (end == name.length() || signature.equals(OVERLOADED))) {
        return new TargetIntrinsic(name.substring(0, end), history);
      }
    }
    return null;
  }

  private static Map<String, History> read(String family) {
    Map<String, History> histories = new HashMap<>();
    for (List<String> row : History.rowsOf("intrinsics-" + family + ".txt")) {
      History history = new History(row.get(0));
      Splitter.on(' ').split(row.get(1)).forEach(name -> histories.put(name, history));
    }
    return histories;
  }
}
