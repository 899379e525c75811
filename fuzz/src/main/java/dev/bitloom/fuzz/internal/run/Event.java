package dev.bitloom.fuzz.internal.run;

import com.google.common.collect.Sets;
import dev.bitloom.ir.Type;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the outside sees at one moment: a call, a volatile access, or the return.
 *
 * @param what the moment in words; two events match only if these do
 * @param types the type of each value
 * @param pointees for each value, the bytes that are seen through it
 * @param memory the objects that have been written and are seen, by address
 * @param mayBeLast whether the program may end here, so that nothing later excuses a difference
 */
record Event(
    String what,
    List<Type> types,
    List<Lane[]> values,
    List<Lane[]> pointees,
    TreeMap<Long, Allocation> memory,
    boolean mayBeLast) {

  /** How a concrete run's event falls outside this one of an abstract run; null if it does not. */
  @Nullable String difference(Event actual) {
    if (!what.equals(actual.what) || values.size() != actual.values.size()) {
      return "the first " + this + ", the second " + actual;
    }
    for (int i = 0; i < values.size(); i++) {
      if (!covers(values.get(i), actual.values.get(i))) {
        return "the first " + this + ", the second " + actual;
      }
    }
    for (int i = 0; i < pointees.size(); i++) {
      Lane[] expected = pointees.get(i);
      Lane[] found = actual.pointees.get(i);
      for (int at = 0; at < Math.min(expected.length, found.length); at++) {
        if (!expected[at].covers(found[at])) {
          return byteDifference(
              at, "what argument " + (i + 1) + " points to", expected[at], found[at]);
        }
      }
    }
    return memoryDifference(actual);
  }

  private static boolean covers(Lane[] expected, Lane[] found) {
    boolean covered = expected.length == found.length;
    for (int i = 0; covered && i < expected.length; i++) {
      covered = expected[i].width() == found[i].width() && expected[i].covers(found[i]);
    }
    return covered;
  }

  private @Nullable String memoryDifference(Event actual) {
    if (memory.isEmpty() && actual.memory.isEmpty()) {
      return null;
    }
    TreeMap<Long, Allocation> written = new TreeMap<>(actual.memory);
    written.putAll(memory);
    for (Allocation object : written.values()) {
      Allocation expected = memory.getOrDefault(object.address(), object.snapshot(false));
      Allocation found = actual.memory.getOrDefault(object.address(), object.snapshot(false));
      for (int page : new TreeSet<>(Sets.union(expected.writtenPages(), found.writtenPages()))) {
        long end = Math.min(Math.min(expected.size(), found.size()), (page + 1L) * Allocation.PAGE);
        for (int at = page * Allocation.PAGE; at < end; at++) {
          if ((expected.isWritten(at) || found.isWritten(at))
              && !expected.read(at).covers(found.read(at))) {
            return byteDifference(at, object.name(), expected.read(at), found.read(at));
          }
        }
      }
    }
    return null;
  }

  private String byteDifference(int offset, String object, Lane expected, Lane found) {
    return "when it "
        + what
        + ", byte "
        + offset
        + " of "
        + object
        + " is "
        + Spelling.bits(expected)
        + " in the first and "
        + Spelling.bits(found)
        + " in the second";
  }

  @Override
  public String toString() {
    return values.isEmpty() ? what : what + " (" + Spelling.values(types, values) + ")";
  }
}
