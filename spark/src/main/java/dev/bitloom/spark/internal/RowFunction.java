package dev.bitloom.spark.internal;

import dev.bitloom.api.Input;
import dev.bitloom.api.Output;
import dev.bitloom.api.Report;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.Release;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns one module's name and bytes into its report and its output. */
public final class RowFunction implements UDF2<@Nullable String, byte @Nullable [], Row> {
  private static final long serialVersionUID = 1L;

  public static final StructType SCHEMA =
      StructType.fromDDL(
          """
          file string, status string, error string, errors array<string>, release int,
          input_bytes bigint, output_bytes bigint, functions bigint,
          instructions_before bigint, instructions_after bigint, microseconds bigint,
          dropped array<string>, notes array<string>, content binary
          """);

  private final Recipe recipe;

  public RowFunction(Recipe recipe) {
    this.recipe = recipe;
  }

  @Override
  public Row call(@Nullable String name, byte @Nullable [] content)
      throws InterruptedException, ExecutionException {
    String file = Objects.requireNonNullElse(name, "");
    Input input =
        () -> {
          if (content == null) {
            throw new InvalidIrException("the content is null");
          }
          return content;
        };
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Report report = recipe.run(file, input, Output.to(output), false);
    return row(report, report.ok() ? output.toByteArray() : null);
  }

  private static Row row(Report report, byte @Nullable [] content) {
    List<String> errors = report.problems().stream().map(Object::toString).toList();
    Release release = report.release();
    return RowFactory.create(
        report.file(),
        report.status().toString(),
        errors.isEmpty() ? null : errors.get(0),
        errors.size() > 1 ? errors : null,
        release == null ? null : release.number(),
        report.inputBytes(),
        report.outputBytes(),
        report.functions(),
        report.instructionsBefore(),
        report.instructionsAfter(),
        report.time().toNanos() / 1000,
        report.dropped(),
        report.notes(),
        content);
  }
}
