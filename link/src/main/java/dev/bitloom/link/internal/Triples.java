package dev.bitloom.link.internal;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What linking needs to know of target triples. */
final class Triples {
  private static final Pattern VERSION = Pattern.compile("[0-9][0-9.]*");

  private Triples() {}

  /** The triple for code of two; null if they do not go together. */
  static @Nullable String merge(String first, String second) {
    if (!family(first).equals(family(second))) {
      return null;
    }
    // Code for an Apple system runs on its later versions too.
    return first.contains("-apple-") && Arrays.compare(version(second), version(first)) > 0
        ? second
        : first;
  }

  private static String family(String triple) {
    String plain = triple.replaceFirst("^thumb", "arm").replace("-pc-", "-unknown-");
    int system = plain.indexOf("-apple-");
    return system < 0
        ? plain
        : plain.substring(0, system) + VERSION.matcher(plain.substring(system)).replaceAll("");
  }

  private static int[] version(String triple) {
    Matcher version = VERSION.matcher(triple.substring(Math.max(0, triple.indexOf("-apple-"))));
    return version.find()
        ? Splitter.on('.')
            .omitEmptyStrings()
            .splitToStream(version.group())
            .mapToInt(part -> Objects.requireNonNullElse(Ints.tryParse(part), 0))
            .toArray()
        : new int[0];
  }

  /** What puts the assembler in the instruction set that a module's assembly was written for. */
  static String assemblyMode(String triple) {
    return triple.startsWith("thumb")
        ? ".text\n.balign 2\n.thumb\n"
        : triple.startsWith("arm") && !triple.startsWith("arm64") ? ".text\n.balign 4\n.arm\n" : "";
  }
}
