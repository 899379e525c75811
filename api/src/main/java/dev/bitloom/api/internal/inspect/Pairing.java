package dev.bitloom.api.internal.inspect;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A one-to-one correspondence between the names of two modules, built up as they are met. */
final class Pairing {
  private final Map<String, String> forward = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** Pairs two names if both are still free, and says whether it did. */
  boolean add(String a, String b) {
    if (forward.containsKey(a) || !taken.add(b)) {
      return false;
    }
    forward.put(a, b);
    return true;
  }

  boolean contains(String a, String b) {
    return b.equals(forward.get(a));
  }
}
