package dev.bitloom.cli;

/** What the process returns. */
final class ExitStatus {
  static final int OK = 0;

  /** Some input failed, or a comparison found a difference. */
  static final int FAILED = 1;

  static final int USAGE = 2;

  private ExitStatus() {}
}
