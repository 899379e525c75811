package dev.bitloom.fuzz.readers;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.ir.internal.Limits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs Jazzer on the readers, in a JVM of its own. */
class JazzerTest {
  private static final String LONG_RUN = "jazzer.seconds";
  private static final int MODULES_PER_RELEASE = 8;

  /** Instrumenting is slow, so a short run is guided by the readers' own classes alone. */
  private static final String READERS =
      String.join(
          File.pathSeparator,
          "dev.bitloom.bitstream.**",
          "dev.bitloom.bitcode.internal.read.**",
          "dev.bitloom.bitcode.internal.container.**",
          "dev.bitloom.parser.internal.**");

  @TempDir Path seedFolder;

  @Test
  @DisabledIfSystemProperty(named = LONG_RUN, matches = ".+")
  void shortSeededRunOfAllReaders() throws Exception {
    List<byte[]> seeds = new ArrayList<>(Seeds.containers());
    seeds.forEach(seed -> assertThat(Containers.modules(seed)).isNotEmpty());
    seeds.addAll(Seeds.bitcode(1));
    seeds.addAll(Seeds.text(0));
    fuzz(
        Targets.All.class,
        seeds,
        "--instrumentation_includes=" + READERS,
        "-seed=1",
        "-runs=4000",
        "-reload=0");
  }

  @Test
  @EnabledIfSystemProperty(named = LONG_RUN, matches = ".+")
  void bitstream() throws Exception {
    fuzzForLong(Targets.Bitstream.class, Seeds.bitcode(1));
  }

  @Test
  @EnabledIfSystemProperty(named = LONG_RUN, matches = ".+")
  void bitcode() throws Exception {
    fuzzForLong(Targets.Bitcode.class, Seeds.bitcode(MODULES_PER_RELEASE));
  }

  @Test
  @EnabledIfSystemProperty(named = LONG_RUN, matches = ".+")
  void container() throws Exception {
    fuzzForLong(Targets.Container.class, Seeds.containers());
  }

  @Test
  @EnabledIfSystemProperty(named = LONG_RUN, matches = ".+")
  void text() throws Exception {
    fuzzForLong(Targets.Text.class, Seeds.text(MODULES_PER_RELEASE));
  }

  private static Path folderOf(Class<?> target) throws IOException {
    return Files.createDirectories(Path.of("target", "jazzer", target.getSimpleName()));
  }

  private void fuzzForLong(Class<?> target, List<byte[]> seeds) throws Exception {
    fuzz(
        target,
        seeds,
        "--instrumentation_includes=dev.bitloom.**",
        "--keep_going=20",
        "-max_total_time=" + Integer.parseInt(System.getProperty(LONG_RUN)),
        Files.createDirectories(folderOf(target).resolve("corpus")).toString());
  }

  private void fuzz(Class<?> target, List<byte[]> seeds, String... options) throws Exception {
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(seedFolder.resolve("seed-" + i), seeds.get(i));
    }
    Path folder = folderOf(target);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-ea",
                "-Xmx1g",
                "-Xss" + Limits.STACK_BYTES,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--custom_hook_includes=" + READERS,
                "--reproducer_path=" + folder,
                "-artifact_prefix=" + folder + File.separator,
                // This schedule searches a list for each feature of each run, at 20 ms a run.
                "-entropic=0",
                "-timeout=60"));
    command.addAll(List.of(options));
    command.add(seedFolder.toString());
    Path log = folder.resolve("log");
    int status =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    String output = Files.readString(log, ISO_8859_1);
    int finding = output.indexOf("== Java Exception");
    assertWithMessage("%s", output.substring(Math.max(0, finding)))
        .that(status == 0 && finding < 0)
        .isTrue();
    assertThat(output).containsMatch("DONE +cov: [1-9]");
  }
}
