package dev.bitloom.spark;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.api.Format;
import dev.bitloom.api.Input;
import dev.bitloom.api.Job;
import dev.bitloom.api.Output;
import dev.bitloom.api.Report;
import dev.bitloom.ir.Release;
import dev.bitloom.passes.Conversion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BitloomFunctionTest {
  private static final String TWO_FAULTS =
      """
      define i32 @f() {
        %a = add i32 %a, 1
        %b = add i32 %b, 1
        ret i32 %b
      }
      """;

  private static SparkSession spark;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config(Map.<String, Object>copyOf(Corpus.SETTINGS))
            .config("spark.sql.warehouse.dir", "target/warehouse")
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void aParquetColumnGetsTheBytesAndTheReportOfAJob() throws IOException {
    Map<String, byte[]> inputs =
        Map.of(
            "good", Corpus.sample(),
            "damaged", Corpus.damaged(),
            "faulty", TWO_FAULTS.getBytes(UTF_8));
    String table = folder.resolve("table").toString();
    List<Row> given =
        inputs.entrySet().stream().map(e -> RowFactory.create(e.getKey(), e.getValue())).toList();
    frame(given).write().parquet(table);

    Column result =
        BitloomFunction.convert(Release.LLVM_14)
            .withFormat(Format.TEXT)
            .apply(col("name"), col("content"));
    List<Row> rows =
        spark
            .read()
            .parquet(table)
            .select(result.as("r"))
            .select("r.*")
            .selectExpr("file", "to_json(struct(* except (content)))", "content")
            .collectAsList();

    assertThat(rows).hasSize(inputs.size());
    Job job = Job.create().withConversion(Conversion.to(Release.LLVM_14));
    for (Row row : rows) {
      String name = row.getString(0);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Report report = job.run(name, Input.of(inputs.get(name)), Format.TEXT, Output.to(bytes));
      assertThat(Corpus.untimed(row.getString(1))).isEqualTo(Corpus.untimed(report.toJson()));
      assertThat((byte[]) row.get(2)).isEqualTo(name.equals("good") ? bytes.toByteArray() : null);
    }
  }

  @Test
  void nullIsAnInvalidModuleInSql() {
    spark.udf().register("optimize", BitloomFunction.optimize("instcombine").udf());
    Row row = spark.sql("select optimize(null, null)").first().getStruct(0);
    assertThat(row.<String>getAs("status")).isEqualTo("invalid");
    assertThat(row.<byte[]>getAs("content")).isNull();
  }

  @Test
  void anUnknownPassIsRefusedAtOnce() {
    assertThrows(IllegalArgumentException.class, () -> BitloomFunction.optimize("no-such-pass"));
  }

  @Test
  void theManualsSnippetRuns() throws Exception {
    Corpus.write(folder.resolve("build/good.bc"), Corpus.sample());
    Corpus.write(folder.resolve("build/damaged.bc"), Corpus.damaged());
    String code =
        """
        import static org.apache.spark.sql.functions.col;
        import dev.bitloom.spark.*;
        import org.apache.spark.sql.*;
        public class Snippet { public static void run(SparkSession spark, String folder) { %s } }
        """
            .formatted(Corpus.snippet("java").replaceAll("\\.(load|parquet)\\(", "$0folder + "));
    String source = Files.writeString(folder.resolve("Snippet.java"), code).toString();
    String classPath = System.getProperty("java.class.path");
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-cp", classPath, source);
    assertThat(status).isEqualTo(0);
    URL[] classes = {folder.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
      loader
          .loadClass("Snippet")
          .getMethod("run", SparkSession.class, String.class)
          .invoke(null, spark, folder + "/");
    }

    Dataset<Row> results = spark.read().parquet(folder.resolve("results").toString());
    assertThat(
            results
                .selectExpr("status", "instructions_after < instructions_before")
                .collectAsList())
        .containsExactly(RowFactory.create("ok", true), RowFactory.create("invalid", false));
  }

  private static Dataset<Row> frame(List<Row> rows) {
    return spark.createDataFrame(rows, StructType.fromDDL("name string, content binary"));
  }
}
