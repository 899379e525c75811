package dev.bitloom.fuzz.internal.run;

/** Ends a run early. */
final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Trace.Ending ending;
  private final String reason;

  private Stop(Trace.Ending ending, String reason) {
    super(reason, null, false, false);
    this.ending = ending;
    this.reason = reason;
  }

  /** The behaviour is undefined or, in an abstract run, may be. */
  static Stop undefined(String reason) {
    return new Stop(Trace.Ending.UNDEFINED, reason);
  }

  /** The interpreter cannot tell what happens next. */
  static Stop unknown(String reason) {
    return new Stop(Trace.Ending.UNKNOWN, reason);
  }

  static Stop halted(String callee) {
    return new Stop(Trace.Ending.HALTED, callee + " does not return");
  }

  Trace.Ending ending() {
    return ending;
  }

  String reason() {
    return reason;
  }
}
