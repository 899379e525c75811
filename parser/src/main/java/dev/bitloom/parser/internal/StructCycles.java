package dev.bitloom.parser.internal;

import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** Finds a struct that holds itself other than through a pointer, in time linear in the types. */
final class StructCycles {
  private static final class Visit {
    final Type type;
    int nextPart;

    Visit(Type type) {
      this.type = type;
    }
  }

  private final BitSet entered = new BitSet();
  private final BitSet finished = new BitSet();

  /**
   * Whether the struct is or holds one that holds itself. Stop asking after the first that does.
   */
  boolean reachesCycle(StructType struct) {
    Deque<Visit> path = new ArrayDeque<>();
    path.push(new Visit(struct));
    entered.set(struct.id());
    for (Visit visit = path.peek(); visit != null; visit = path.peek()) {
      if (visit.nextPart == visit.type.partCount()) {
        finished.set(path.pop().type.id());
        continue;
      }
      Type part = visit.type.part(visit.nextPart++);
      if (part.isAggregate() && !finished.get(part.id())) {
        if (entered.get(part.id())) {
          return true;
        }
        entered.set(part.id());
        path.push(new Visit(part));
      }
    }
    return false;
  }
}
