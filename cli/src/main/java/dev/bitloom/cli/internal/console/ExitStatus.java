package dev.bitloom.cli.internal.console;

/** What the process returns. */
public final class ExitStatus {
  public static final int OK = 0;

  /** Some input failed, or a comparison found a difference. */
  public static final int FAILED = 1;

  /** The command line is wrong; or {@code diff}, like its namesake, could not compare. */
  public static final int USAGE = 2;

  /** {@code check} found no difference, but cannot say that there is none. */
  public static final int UNDECIDED = 3;

  private ExitStatus() {}
}
