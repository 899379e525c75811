package dev.bitloom.cli.internal.server;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
  @Test
  @Timeout(60)
  void anEditDeepInAFolderIsNoticed(@TempDir Path root) throws Exception {
    Path file =
        Files.writeString(Files.createDirectories(root.resolve("a/b")).resolve("C.java"), "old");
    Sources sources = new Sources(List.of(root));
    assertThat(Files.readString(file)).isEqualTo("old");
    assertThat(sources.hasChanged()).isFalse();

    Files.writeString(file, "new");
    while (!sources.hasChanged()) {
      Thread.sleep(1);
    }
  }
}
