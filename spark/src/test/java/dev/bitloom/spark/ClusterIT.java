package dev.bitloom.spark;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, submitted to a cluster of two executor processes on this machine. */
class ClusterIT {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin/java").toString();
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  @TempDir Path folder;

  @Test
  void theManualsJobGivesTheCommandsBytes() throws Exception {
    List<String> words = List.of(Corpus.snippet("sh").strip().split(" "));
    List<String> arguments = words.subList(2, words.size());
    Path byCommand = folder.resolve("command");
    Path bySpark = folder.resolve("spark");
    Corpus.fill(byCommand.resolve("build"));
    Corpus.fill(bySpark.resolve("build"));

    List<String> command = List.of("-jar", ROOT.resolve("cli/target/bitloom.jar").toString());
    java(byCommand, command, arguments, 1);
    java(bySpark, sparkSubmit(ROOT.resolve(words.get(1))), arguments, 1);

    assertThat(Corpus.contents(bySpark.resolve("optimized")))
        .isEqualTo(Corpus.contents(byCommand.resolve("optimized")));
    assertThat(report(bySpark)).containsExactlyElementsIn(report(byCommand));
    assertThat(String.join("\n", report(bySpark))).contains("damaged.bc\",\"status\":\"invalid");
    assertThat(Corpus.contents(bySpark.resolve("optimized"))).containsKey("_start.bc");
    assertThat(executorsThatRanTasks()).containsExactly("0", "1");
  }

  @Test
  void theJarHasNoClassThatSparkMayAlsoHave() throws IOException {
    try (ZipFile jar = new ZipFile("target/bitloom-spark.jar")) {
      List<String> classes =
          jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")).toList();
      assertThat(classes).contains("dev/bitloom/api/Job.class");
      assertThat(classes.stream().filter(name -> !name.startsWith("dev/bitloom/"))).isEmpty();
    }
  }

  /** Makes an installation of Spark with nothing of bitloom's, and returns how to submit to it. */
  private List<String> sparkSubmit(Path jar) throws IOException {
    Path jars = Files.createDirectories(home().resolve("jars"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      Path file = Path.of(entry);
      if (entry.endsWith(".jar") && !file.getFileName().toString().startsWith("bitloom")) {
        Files.copy(file, jars.resolve(file.getFileName()));
      }
    }
    Properties settings = new Properties();
    settings.putAll(Corpus.SETTINGS);
    settings.put("spark.master", "local-cluster[2,1,1024]");
    settings.put("spark.cores.max", "2");
    settings.put("spark.scheduler.minRegisteredResourcesRatio", "1");
    settings.put("spark.scheduler.maxRegisteredResourcesWaitingTime", "5min");
    settings.put("spark.executor.extraJavaOptions", QUICK_START);
    settings.put("spark.eventLog.enabled", "true");
    settings.put("spark.eventLog.compress", "false");
    settings.put("spark.eventLog.rolling.enabled", "false");
    settings.put("spark.eventLog.dir", Files.createDirectories(events()).toString());
    Path conf = Files.createDirectories(home().resolve("conf"));
    try (Writer file = Files.newBufferedWriter(conf.resolve("spark-defaults.conf"))) {
      settings.store(file, null);
    }
    List<String> words = new ArrayList<>(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    words.addAll(List.of("-cp", jars + "/*", "org.apache.spark.deploy.SparkSubmit"));
    words.add(jar.toString());
    return words;
  }

  private void java(Path place, List<String> program, List<String> arguments, int status)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(JAVA, QUICK_START));
    command.addAll(program);
    command.addAll(arguments);
    Path log = place.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(place.toFile());
    builder.redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().put("SPARK_HOME", home().toString());
    builder.environment().put("SPARK_CONF_DIR", home().resolve("conf").toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    assertWithMessage("%s", Files.readString(log)).that(process.waitFor()).isEqualTo(status);
  }

  private List<String> executorsThatRanTasks() throws IOException {
    return Pattern.compile("SparkListenerTaskEnd.*?\"Executor ID\":\"(\\w+)\"")
        .matcher(String.join("\n", Corpus.contents(events()).values()))
        .results()
        .map(task -> task.group(1))
        .distinct()
        .toList();
  }

  private static List<String> report(Path place) throws IOException {
    return Files.readAllLines(place.resolve("report.jsonl")).stream().map(Corpus::untimed).toList();
  }

  private Path home() {
    return folder.resolve("home");
  }

  private Path events() {
    return folder.resolve("events");
  }
}
