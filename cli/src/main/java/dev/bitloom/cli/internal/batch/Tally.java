package dev.bitloom.cli.internal.batch;

import dev.bitloom.api.Report;
import dev.bitloom.api.Status;

/** The totals of a batch. */
final class Tally {
  private final int[] counts = new int[Status.values().length];
  private final long start = System.nanoTime();
  private int files;
  private long inputBytes;
  private long outputBytes;
  private long instructionsBefore;
  private long instructionsAfter;

  void add(Report report) {
    files++;
    counts[report.status().ordinal()]++;
    if (report.ok()) {
      inputBytes += report.inputBytes();
      outputBytes += report.outputBytes();
      instructionsBefore += report.instructionsBefore();
      instructionsAfter += report.instructionsAfter();
    }
  }

  int failures() {
    return files - counts[Status.OK.ordinal()];
  }

  /** For example {@code 3 files: 2 ok, 1 invalid; 1.2 MB -> 1.1 MB; 0.4 s}. */
  String summary(int skipped, int passedOver) {
    StringBuilder text = new StringBuilder();
    text.append(files + skipped).append(files + skipped == 1 ? " file: " : " files: ");
    text.append(counts[Status.OK.ordinal()]).append(" ok");
    for (Status status : Status.values()) {
      if (status != Status.OK && counts[status.ordinal()] > 0) {
        text.append(", ").append(counts[status.ordinal()]).append(' ').append(status);
      }
    }
    if (skipped > 0) {
      text.append(", ").append(skipped).append(" skipped");
    }
    if (passedOver > 0) {
      text.append("; ").append(passedOver).append(" without bitcode passed over");
    }
    if (instructionsAfter != instructionsBefore) {
      text.append("; ").append(instructionsBefore).append(" -> ").append(instructionsAfter);
      text.append(" instructions");
    }
    if (inputBytes > 0) {
      text.append("; ").append(size(inputBytes));
      text.append(outputBytes > 0 ? " -> " + size(outputBytes) : "");
    }
    return text.append("; ")
        .append(tenths(System.nanoTime() - start, 1_000_000_000))
        .append(" s")
        .toString();
  }

  private static String size(long bytes) {
    return bytes < 1_000_000 ? tenths(bytes, 1000) + " kB" : tenths(bytes, 1_000_000) + " MB";
  }

  private static String tenths(long amount, long unit) {
    long tenths = (amount * 10 + unit / 2) / unit;
    return tenths / 10 + "." + tenths % 10;
  }
}
