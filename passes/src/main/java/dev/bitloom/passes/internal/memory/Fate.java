package dev.bitloom.passes.internal.memory;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.math.LongMath;
import dev.bitloom.analysis.internal.memory.Alias;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Lifetimes;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows every path from a write, until its bytes are read, overwritten or given up. */
final class Fate {

  private enum Outcome {
    SEEN,
    GONE,
    OPEN
  }

  private final AliasAnalysis aliases;
  private final FunctionContext context;
  private final Instruction write;
  private final Location location;
  private final Value object;

  /** The bytes that are overwritten in the write's own block before anything could see them. */
  private @Nullable RangeSet<Long> overwritten;

  /** The outermost header that a path has gone back to. */
  private @Nullable BasicBlock join;

  /** Whether a call on the way may not return, as {@code longjmp} and a trap do not. */
  private boolean mayHaveLeft;

  private final int mostSteps;
  int steps;

  Fate(FunctionContext context, Instruction write, Location location, int mostSteps) {
    this.mostSteps = mostSteps;
    this.context = context;
    this.aliases = context.aliases();
    this.write = write;
    this.location = location;
    this.object = Pointers.underlyingObject(location.pointer());
  }

  long overwrittenFront() {
    Range<Long> range = overwritten == null ? null : overwritten.rangeContaining(0L);
    return range == null ? 0 : range.upperEndpoint();
  }

  long overwrittenBack() {
    Range<Long> range =
        overwritten == null ? null : overwritten.rangeContaining(location.size() - 1);
    return range == null ? 0 : location.size() - range.lowerEndpoint();
  }

  boolean isDead() {
    Outcome first = follow(requireNonNull(write.next()), true);
    if (first != Outcome.OPEN) {
      return first == Outcome.GONE;
    }
    Set<BasicBlock> seen = new HashSet<>();
    ArrayDeque<BasicBlock> open = new ArrayDeque<>(List.of(write.block()));
    boolean ends = false;
    for (BasicBlock block = open.poll(); block != null; block = open.poll()) {
      for (BasicBlock next : block.successors()) {
        if (context.dominators().dominates(next, write.block())
            && (join == null || (next != join && context.dominators().dominates(next, join)))) {
          // From here on values may be those of a later iteration, so all paths are judged anew.
          join = next;
          seen.clear();
        }
        Outcome outcome = seen.add(next) ? follow(requireNonNull(next.first()), false) : null;
        if (outcome == Outcome.SEEN || !context.loops().isReducible()) {
          return false;
        }
        ends |= outcome == Outcome.GONE;
        if (outcome == Outcome.OPEN) {
          open.add(next);
        }
      }
    }
    return ends;
  }

  private Outcome follow(Instruction start, boolean isOwnBlock) {
    for (Instruction at = start; at != null; at = at.next()) {
      Outcome outcome = ++steps > mostSteps ? Outcome.SEEN : visit(at, isOwnBlock);
      if (outcome != Outcome.OPEN) {
        return outcome;
      }
    }
    return Outcome.OPEN;
  }

  private Outcome visit(Instruction later, boolean isOwnBlock) {
    if (isEndOfObject(later)) {
      return Outcome.GONE;
    }
    if (later.opcode() == Opcode.UNREACHABLE) {
      return !mayHaveLeft || isGoneAfterFunction(false) ? Outcome.GONE : Outcome.SEEN;
    }
    mayHaveLeft |= later instanceof Call && !Effects.willReturn(later);
    if (later.opcode() == Opcode.RET || later.opcode() == Opcode.RESUME) {
      return isGoneAfterFunction(later.opcode() == Opcode.RET) ? Outcome.GONE : Outcome.SEEN;
    }
    if (later instanceof Call call && isInitializedBy(call)) {
      return Outcome.GONE;
    }
    if (!Intrinsic.of(later).isIn("lifetime.") && aliases.mayRead(later, location, join)) {
      return Outcome.SEEN;
    }
    if (later.opcode() != Opcode.INVOKE
        && Effects.mayThrow(later)
        && !isHiddenFromHandlers(later)) {
      return Outcome.SEEN;
    }
    if (later instanceof Call call
        && call.hasFunctionAttribute(AttributeKind.NO_RETURN)
        && !isGoneAfterFunction(false)) {
      return Outcome.SEEN;
    }
    Location other = later == write ? null : Writes.certainLocation(later, context.layout());
    return other != null
            && (!(write instanceof MemoryAccess store && store.isAtomic())
                || (later instanceof MemoryAccess atomic && atomic.isAtomic()))
            && overwrites(later, other, isOwnBlock)
        ? Outcome.GONE
        : Outcome.OPEN;
  }

  /**
   * Whether a callee promises to write these bytes before it reads them, and has no other way to
   * them. It may throw first.
   */
  private boolean isInitializedBy(Call call) {
    int through = -1;
    for (int i = 0; i < call.argumentCount() && through < 0; i++) {
      through =
          call.hasParameterAttribute(i, AttributeKind.INITIALIZES) && initializes(call, i) ? i : -1;
    }
    if (through < 0
        || call.opcode() != Opcode.CALL
        || call.hasBundles()
        || call.hasFunctionAttribute(AttributeKind.RETURNS_TWICE)
        || (write instanceof MemoryAccess store && store.isAtomic())
        || object.opcode() != Opcode.ALLOCA
        || aliases.captures().hasEscapedBy(object, call)) {
      return false;
    }
    for (int i = 0; i < call.argumentCount(); i++) {
      if (i != through
          && call.argument(i).type().isPointerOrPointerVector()
          && aliases.alias(Location.untagged(call.argument(i), Location.ANYWHERE), location, join)
              != Alias.NO) {
        return false;
      }
    }
    return true;
  }

  private boolean initializes(Call call, int index) {
    Attribute own = call.attributes().parameter(index).find(AttributeKind.INITIALIZES);
    Attribute promise =
        own != null
            ? own
            : call.calleeAttributes().parameter(index).find(AttributeKind.INITIALIZES);
    // What a callee writes to its own copy leaves the original as it was.
    if (promise == null
        || call.hasParameterAttribute(index, AttributeKind.BY_VAL)
        || !location.hasSize()
        || !isSteady(location.pointer())) {
      return false;
    }
    long start = aliases.distance(call.argument(index), location.pointer());
    List<ApInt> bounds = promise.bounds();
    for (int i = 0; i < bounds.size() && start != AliasAnalysis.UNKNOWN; i += 2) {
      if (bounds.get(i).signedLongValue() <= start
          && start
              <= LongMath.saturatedSubtract(bounds.get(i + 1).signedLongValue(), location.size())) {
        return true;
      }
    }
    return false;
  }

  /** Whether no caller that catches what an instruction throws could find these bytes. */
  private boolean isHiddenFromHandlers(Instruction thrower) {
    return isGoneAfterFunction(false)
        || (object instanceof Call
            && Pointers.isLocalObject(object)
            && !aliases.captures().hasEscapedBy(object, thrower));
  }

  private boolean isSteady(Value value) {
    return join == null
        || !(value instanceof Instruction made)
        || (made.block() != join && context.dominators().dominates(made.block(), join));
  }

  private boolean isEndOfObject(Instruction later) {
    if (!isSteady(object) || !(later instanceof Call call)) {
      return false;
    }
    LibraryFunction function =
        call.argumentCount() > 0 && Pointers.stripCasts(call.argument(0)) == object
            ? LibraryFunction.of(call)
            : null;
    return Lifetimes.markedObject(call, Intrinsic.LIFETIME_END) == object
        || function == LibraryFunction.FREE
        || function == LibraryFunction.DELETE
        || function == LibraryFunction.SIZED_DELETE;
  }

  private boolean isGoneAfterFunction(boolean byReturn) {
    for (Value each : AliasAnalysis.objectsOf(location.pointer())) {
      boolean isGone =
          each instanceof Argument argument
              ? argument.attributes().has(AttributeKind.BY_VAL)
                  || argument
                      .attributes()
                      .has(byReturn ? AttributeKind.DEAD_ON_RETURN : AttributeKind.DEAD_ON_UNWIND)
              : each.opcode() == Opcode.ALLOCA
                  || (Pointers.isLocalObject(each) && !aliases.captures().escapes(each));
      if (!isGone) {
        return false;
      }
    }
    return true;
  }

  private boolean overwrites(Instruction later, Location other, boolean isOwnBlock) {
    if (other.hasSize()
        && isSteady(object)
        && other.size() == Pointers.objectSize(object, context.layout())
        && Pointers.underlyingObject(other.pointer()) == object) {
      return true;
    }
    long distance =
        isSteady(location.pointer())
            ? aliases.distance(location.pointer(), other.pointer())
            : AliasAnalysis.UNKNOWN;
    if (!location.hasSize() || !other.hasSize()) {
      boolean haveOneLength =
          write instanceof Call
              && later instanceof Call
              && location.size() == Location.AFTER
              && write.operand(2) == later.operand(2)
              && isSteady(write.operand(2));
      return distance == 0 && haveOneLength;
    }
    if (distance == AliasAnalysis.UNKNOWN
        || distance >= location.size()
        || distance <= -other.size()) {
      return false;
    }
    Range<Long> part =
        Range.closedOpen(Math.max(0, distance), Math.min(location.size(), distance + other.size()));
    Range<Long> whole = Range.closedOpen(0L, location.size());
    if (part.equals(whole) || !isOwnBlock) {
      return part.equals(whole);
    }
    overwritten = overwritten == null ? TreeRangeSet.create() : overwritten;
    overwritten.add(part);
    return overwritten.encloses(whole);
  }
}
