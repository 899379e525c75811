package dev.bitloom.bench;

import java.util.List;
import java.util.Locale;

/**
 * One line of the table. Of every figure less is better, and one that does not apply is NaN.
 *
 * @param served bitloom's figure while a server runs
 * @param bytes what a warm step allocates, or a cold command's peak resident memory
 */
record Row(
    String kind,
    String inputs,
    String step,
    Unit unit,
    double llvm,
    double own,
    double served,
    double bytes,
    double llvmBytes) {
  /** What a row's figures count. */
  enum Unit {
    SECONDS("%,.0f ms", 1e3),
    INSTRUCTIONS("%,.1f M instr.", 1e-6),
    BYTES("%,.0f bytes", 1);

    private final String format;
    private final double scale;

    Unit(String format, double scale) {
      this.format = format;
      this.scale = scale;
    }

    String show(double figure) {
      return cell(format, figure * scale);
    }
  }

  static String table(List<Row> rows) {
    StringBuilder table = new StringBuilder();
    table.append(
        "| Kind | Inputs | Step | LLVM | bitloom | Ratio | Served | Ratio | LLVM, MB | bitloom, MB |\n");
    table.append("|---|---|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (Row row : rows) {
      table.append(row).append('\n');
    }
    return table.toString();
  }

  /** Shows the row as progress. */
  Row logged() {
    System.err.println(this);
    return this;
  }

  @Override
  public String toString() {
    List<String> cells =
        List.of(
            kind,
            inputs,
            step,
            unit.show(llvm),
            unit.show(own),
            cell("%.2f", llvm / own),
            unit.show(served),
            cell("%.2f", llvm / served),
            cell("%,.0f", llvmBytes / 1e6),
            cell("%,.0f", bytes / 1e6));
    return "| " + String.join(" | ", cells) + " |";
  }

  private static String cell(String format, double figure) {
    return Double.isNaN(figure) ? "" : String.format(Locale.ROOT, format, figure);
  }
}
