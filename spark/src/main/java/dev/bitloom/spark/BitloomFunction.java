package dev.bitloom.spark;

import dev.bitloom.api.Format;
import dev.bitloom.ir.Release;
import dev.bitloom.spark.internal.Recipe;
import dev.bitloom.spark.internal.RowFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;

/**
 * A Spark function from a column of modules to a column of results. It is immutable.
 *
 * <p>A result is a struct of the fields of the command's report, and the output's bytes as {@code
 * content}. A bad module gives a row with its {@code status} and {@code error}, and null content.
 *
 * <pre>{@code
 * Column result = BitloomFunction.optimize("instcombine").apply(col("path"), col("content"));
 * }</pre>
 */
public final class BitloomFunction {
  private final Recipe recipe;

  private BitloomFunction(Recipe recipe) {
    this.recipe = recipe;
  }

  /**
   * Runs passes, written as for {@code opt -passes=}.
   *
   * @throws IllegalArgumentException if the text is malformed or names an unknown pass
   */
  public static BitloomFunction optimize(String passes) {
    return new BitloomFunction(Recipe.optimize(passes));
  }

  /**
   * Rewrites each module for another release, and refuses one that might then behave differently.
   */
  public static BitloomFunction convert(Release target) {
    return new BitloomFunction(Recipe.convert(target, false, false, false));
  }

  /** As {@link #convert}, but also makes the changes that may alter what a program does. */
  public static BitloomFunction convertAllowingLossy(Release target) {
    return new BitloomFunction(Recipe.convert(target, false, true, false));
  }

  /** Writes this format, in place of bitcode. */
  public BitloomFunction withFormat(Format format) {
    return new BitloomFunction(recipe.withFormat(format));
  }

  /**
   * The column of results.
   *
   * @param name names each module in its report, and in the ModuleID comment of text
   * @param content each module's bitcode or text, as binary or as a string
   */
  public Column apply(Column name, Column content) {
    return udf().apply(name.cast("string"), content.cast("binary"));
  }

  /** The function of a string and a binary value, to register for SQL. */
  public UserDefinedFunction udf() {
    // Otherwise Spark would run it again for a filter on the result.
    return functions
        .udf(new RowFunction(recipe), RowFunction.SCHEMA)
        .withName("bitloom")
        .asNondeterministic();
  }
}
