package dev.bitloom.parser.internal;

import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.ReleaseRange;

/** A construct that other releases have. Inference reads from it which release to try next. */
final class WrongReleaseException extends InvalidIrException {
  private static final long serialVersionUID = 1L;

  final transient ReleaseRange releases;

  WrongReleaseException(String location, String reason, ReleaseRange releases) {
    super(location, reason);
    this.releases = releases;
  }
}
