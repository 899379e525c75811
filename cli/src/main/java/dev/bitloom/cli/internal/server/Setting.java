package dev.bitloom.cli.internal.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the launcher would start a JVM with.
 *
 * @param options the JVM options that the user gave
 */
record Setting(Path jar, Path java, String locale, String options) {
  /** That of this process. */
  static Setting own() {
    return new Setting(
        Path.of(property("jar")),
        Path.of(property("java")),
        property("locale"),
        property("options"));
  }

  /** Something that the launcher tells {@code bitloom server}. */
  static String property(String name) {
    return System.getProperty("bitloom.server." + name, "");
  }

  /** What keeps a server with this setting from serving a call, or null. */
  @Nullable String differenceFrom(Setting call) throws IOException {
    if (!Files.isSameFile(jar, call.jar)) {
      return "another copy of bitloom";
    }
    if (!Files.isSameFile(java, call.java)) {
      return "another Java";
    }
    if (!locale.equals(call.locale)) {
      return "another locale";
    }
    return call.options.isEmpty() || call.options.equals(options) ? null : "other JVM options";
  }
}
