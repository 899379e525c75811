package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.NodeOperands;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds loads and stores to their type tags and scopes, by remembering who last touched each byte.
 * It shares no code with the optimizer's alias analysis, which it is there to judge.
 */
final class AliasPromises {
  /** One execution of an access. {@code scopeEpoch} changes wherever scopes begin anew. */
  private record Touch(Attachments attachments, Frame frame, int scopeEpoch) {}

  private record Place(Allocation object, long offset) {}

  private static final int MOST_TYPE_STEPS = 64;

  private final Choices choices;
  private final Map<Place, Touch> writers = new HashMap<>();

  /** The reads of each byte since it was last written. */
  private final Map<Place, Set<Touch>> readers = new HashMap<>();

  private int scopeEpoch;

  AliasPromises(Choices choices) {
    this.choices = choices;
  }

  void beginScopes() {
    scopeEpoch++;
  }

  /** Something without promises has written these bytes. */
  void forget(Allocation object, long offset, int size) {
    for (int i = 0; i < size && !(writers.isEmpty() && readers.isEmpty()); i++) {
      writers.remove(new Place(object, offset + i));
      readers.remove(new Place(object, offset + i));
    }
  }

  void forgetAll() {
    writers.clear();
    readers.clear();
  }

  /** Checks an access that is about to happen, and returns what records it once it has. */
  Runnable access(MemoryAccess access, Frame frame, Allocation object, long offset, int size) {
    Attachments attachments =
        access
            .attachments()
            .only(MetadataKinds.TBAA, MetadataKinds.ALIAS_SCOPE, MetadataKinds.NOALIAS);
    if (attachments.isEmpty()) {
      return () -> {};
    }
    Touch touch = new Touch(access.attachments(), frame, scopeEpoch);
    boolean writes = access.opcode() != Opcode.LOAD;
    for (int i = 0; i < size; i++) {
      Place place = new Place(object, offset + i);
      Touch writer = writers.get(place);
      if (writer != null) {
        check(writer, touch, !writes);
      }
      for (Touch reader : writes ? readers.getOrDefault(place, Set.of()) : Set.<Touch>of()) {
        check(reader, touch, false);
      }
    }
    return () -> {
      for (int i = 0; i < size; i++) {
        Place place = new Place(object, offset + i);
        if (writes) {
          writers.put(place, touch);
        } else {
          readers.computeIfAbsent(place, unused -> new HashSet<>()).add(touch);
        }
      }
    };
  }

  private void check(Touch earlier, Touch later, boolean readsWhatWasWritten) {
    if (excludes(earlier.attachments, later.attachments)
        || excludes(later.attachments, earlier.attachments)) {
      if (earlier.frame == later.frame && earlier.scopeEpoch == later.scopeEpoch) {
        throw Stop.undefined("two accesses overlap that !noalias keeps apart");
      }
      choices.doubt("scopes that began anew between two accesses are not modelled");
    }
    if (typesDiffer(
        earlier.attachments.get(MetadataKinds.TBAA), later.attachments.get(MetadataKinds.TBAA))) {
      if (readsWhatWasWritten) {
        throw Stop.undefined("memory is read with another !tbaa than it was written with");
      }
      // C lets a store change the type of memory, yet LLVM may move it past the older access.
      choices.doubt("a store changes the type of memory");
    }
  }

  /**
   * Whether, in some domain, all the scopes of one access are among those that the other avoids.
   */
  private static boolean excludes(Attachments member, Attachments avoider) {
    MdNode scopes = member.get(MetadataKinds.ALIAS_SCOPE);
    MdNode avoided = avoider.get(MetadataKinds.NOALIAS);
    if (scopes == null || avoided == null) {
      return false;
    }
    Map<Metadata, Boolean> covered = new HashMap<>();
    for (Metadata operand : scopes.operands()) {
      if (operand instanceof MdNode scope && scope.operandCount() > 1) {
        covered.merge(
            scope.operand(1),
            Arrays.asList(avoided.operands()).contains(scope),
            Boolean::logicalAnd);
      }
    }
    return covered.containsValue(true);
  }

  private boolean typesDiffer(@Nullable MdNode first, @Nullable MdNode second) {
    if (first == null || second == null || first == second) {
      return false;
    }
    List<Step> ours = path(first);
    List<Step> theirs = path(second);
    if (ours.isEmpty() || theirs.isEmpty()) {
      choices.doubt("this form of type tag is not modelled");
      return false;
    }
    boolean shareRoot = ours.get(ours.size() - 1).type == theirs.get(theirs.size() - 1).type;
    return shareRoot
        && !reaches(ours, theirs.get(0), second)
        && !reaches(theirs, ours.get(0), first);
  }

  /** A type, and an offset into it. */
  private record Step(MdNode type, long offset) {}

  /** A scalar that is accessed by itself stands for every member of that type. */
  private static boolean reaches(List<Step> path, Step start, MdNode tag) {
    return path.contains(start)
        || (tag.node(0) == tag.node(1) && path.stream().anyMatch(step -> step.type == start.type));
  }

  /**
   * From a tag's base type, through the members at its offset, to the root; empty for other forms.
   */
  private static List<Step> path(MdNode tag) {
    List<Step> path = new ArrayList<>();
    MdNode type = tag.operandCount() < 3 ? null : tag.node(0);
    long offset = NodeOperands.number(tag, 2);
    while (type != null) {
      if (path.size() == MOST_TYPE_STEPS || (type.operandCount() >= 3 && type.node(0) != null)) {
        return List.of();
      }
      path.add(new Step(type, offset));
      int member = 1;
      while (member + 2 < type.operandCount()
          && type.node(member + 2) != null
          && NodeOperands.number(type, member + 3) <= offset) {
        member += 2;
      }
      offset -= NodeOperands.number(type, member + 1);
      type = member < type.operandCount() ? type.node(member) : null;
    }
    return path;
  }
}
