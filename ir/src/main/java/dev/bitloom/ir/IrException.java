package dev.bitloom.ir;

/** Input that cannot be used, with the place and the cause. */
public abstract class IrException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String location;
  private final String reason;

  IrException(String location, String reason) {
    super(location.isEmpty() ? reason : location + ": " + reason);
    this.location = location;
    this.reason = reason;
  }

  /** Where the fault is, such as a bit offset and record or a line and column; empty if unknown. */
  public String location() {
    return location;
  }

  /** What is wrong, without the place. */
  public String reason() {
    return reason;
  }

  /** The same fault at a place, unless it has one already. */
  public final IrException at(String place) {
    if (!location.isEmpty()) {
      return this;
    }
    IrException placed =
        this instanceof UnsupportedIrException
            ? new UnsupportedIrException(place, reason)
            : new InvalidIrException(place, reason);
    placed.initCause(this);
    return placed;
  }
}
