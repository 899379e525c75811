package dev.bitloom.verify.internal;

import dev.bitloom.ir.InvalidIrException;

/**
 * One broken rule.
 *
 * @param location the global or function, and the text of the instruction or node; may be empty
 * @param reason the rule, in words
 * @param isError false for a fault that lies wholly in debug info. LLVM only warns of those, and
 *     goes on without the module's debug info
 */
public record Fault(String location, String reason, boolean isError) {
  public InvalidIrException toException() {
    return new InvalidIrException(location, reason);
  }

  @Override
  public String toString() {
    return location.isEmpty() ? reason : location + ": " + reason;
  }
}
