package dev.bitloom.spark.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.spark.Corpus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.ParseException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderJobTest {
  private static JavaSparkContext spark;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    SparkConf settings = new SparkConf();
    Corpus.SETTINGS.forEach(settings::set);
    settings.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    settings.set("spark.hadoop.fs.store.impl", ObjectStore.class.getName());
    spark = new JavaSparkContext("local[1,2]", "test", settings);
  }

  @AfterAll
  static void stop() {
    spark.close();
  }

  @BeforeEach
  void addOneModule() throws IOException {
    Corpus.write(folder.resolve("in/a.bc"), Corpus.sample());
  }

  @Test
  void aSecondRunReplacesItsOutputAndDoesNotReadIt() throws Exception {
    Files.createSymbolicLink(folder.resolve("in/loop"), folder.resolve("in"));
    for (int release : List.of(14, 11)) {
      assertThat(run("convert --release " + release + " -S /in -o /in/out"))
          .isEqualTo(new FolderJob.Tally(1, 0));
      assertThat(Corpus.contents(folder.resolve("in/out")).keySet())
          .containsExactly("a.ll", ".bitloom-output");
      assertThat(Files.readString(folder.resolve("in/out/a.ll"))).contains("release " + release);
    }
  }

  @Test
  void modulesInAnOutputFolderInsideTheInputAreNotTakenForResults() throws Exception {
    Corpus.write(folder.resolve("in/lib/a.bc"), new byte[] {1});
    assertThrows(IOException.class, () -> run("opt /in -o /in/lib"));
    assertThat(Files.readAllBytes(folder.resolve("in/lib/a.bc"))).isEqualTo(new byte[] {1});
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 11", "1, 0, 11", "2, 1, 14"})
  void aStoreIsTriedAgainAndKeepsTheOldResultUntilTheNewOneIsThere(
      int outages, int failures, int release) throws Exception {
    String paths = " -S /in -o store://" + folder + "/out";
    assertThat(run("convert --release 14" + paths)).isEqualTo(new FolderJob.Tally(1, 0));
    ObjectStore.OUTAGES.set(outages);
    assertThat(run("convert --release 11" + paths)).isEqualTo(new FolderJob.Tally(1, failures));
    assertThat(Corpus.contents(folder.resolve("out")).keySet()).containsExactly("a.ll");
    assertThat(Files.readString(folder.resolve("out/a.ll"))).contains("release " + release);
  }

  @Test
  void objectsKeepTheirNamesAndThoseWithoutBitcodeArePassedOver() throws Exception {
    Corpus.write(folder.resolve("in/b.o"), Corpus.sample());
    Corpus.write(folder.resolve("in/empty.a"), "!<arch>\n".getBytes(StandardCharsets.US_ASCII));
    assertThat(run("opt -O2 /in -o /out")).isEqualTo(new FolderJob.Tally(2, 0));
    assertThat(Corpus.contents(folder.resolve("out")).keySet()).containsExactly("a.bc", "b.o");
  }

  @Test
  void aClashAndAnUnwritableTargetAreRows() throws Exception {
    Corpus.write(folder.resolve("in/a.ll"), new byte[] {'\n'});
    Corpus.write(folder.resolve("in/b.bc"), Corpus.sample());
    Files.createDirectories(folder.resolve("out/b.bc"));

    assertThat(run("opt /in -o /out --report /report")).isEqualTo(new FolderJob.Tally(3, 2));
    assertThat(Corpus.contents(folder.resolve("out")).keySet()).containsExactly("a.bc");
    String report = Files.readString(folder.resolve("report"));
    assertThat(report).containsMatch("a.ll.*io-error.*would overwrite that of a.bc");
    assertThat(report).containsMatch("b.bc.*io-error.*it is a folder");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/in -o /in", "/in -o /", "/in -o /link", "/in -o /out --report /in/a.bc"})
  void noInputIsOverwritten(String paths) throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in"));
    assertThrows(IOException.class, () -> run("opt -O1 " + paths));
    assertThat(Files.readAllBytes(folder.resolve("in/a.bc"))).isEqualTo(Corpus.sample());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dis /in -o /out",
        "opt /in",
        "opt -o /out",
        "opt -passes=no-such-pass /in -o /out",
        "opt -O1 -passes=dce /in -o /out",
        "convert --release 3 /in -o /out",
        "convert --release 22 --typed-pointers /in -o /out"
      })
  void wrongUsageIsRefused(String line) {
    assertThrows(ParseException.class, () -> run(line));
  }

  /** Absolute paths are taken below the test's folder. */
  private FolderJob.Tally run(String line) throws IOException, ParseException {
    List<String> words =
        Stream.of(line.split(" ")).map(w -> w.startsWith("/") ? folder + w : w).toList();
    return Main.parse(words).run(spark);
  }
}
