package dev.bitloom.convert.internal.backend;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A text for each of some releases, as the tables spell it: {@code 7-20=this;21-22=that}. */
public record History(String text) {
  /** Null in a release that has none. */
  public @Nullable String in(Release release) {
    for (String span : Splitter.on(';').split(text)) {
      int equals = span.indexOf('=');
      if (covers(span.substring(0, equals), release)) {
        return span.substring(equals + 1);
      }
    }
    return null;
  }

  static boolean covers(String span, Release release) {
    int dash = span.indexOf('-');
    return Integer.parseInt(span.substring(0, dash)) <= release.number()
        && release.number() <= Integer.parseInt(span.substring(dash + 1));
  }

  /** The rows of a table, each cut at its tabs. */
  static List<List<String>> rowsOf(String table) {
    try {
      return Resources.readLines(
              Objects.requireNonNull(History.class.getResource(table)), StandardCharsets.UTF_8)
          .stream()
          .map(Splitter.on('\t')::splitToList)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
