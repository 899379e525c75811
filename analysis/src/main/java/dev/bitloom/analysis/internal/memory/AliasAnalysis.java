package dev.bitloom.analysis.internal.memory;

import com.google.common.math.LongMath;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AtomicOrdering;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Whether two locations of one function overlap, and whether an instruction touches one.
 *
 * <p>A question that spans iterations of a cycle names the block where the paths join, such as the
 * loop's header. Only what is defined strictly above that block is then the same for both sides.
 */
public final class AliasAnalysis {
  public static final int READS = 1;
  public static final int WRITES = 2;
  private static final int BOTH = READS | WRITES;

  /** What {@link #distance} gives when there is no constant one. */
  public static final long UNKNOWN = Long.MIN_VALUE;

  private static final int MOST_OBJECTS = 8;
  private static final int ERRNO_BYTES = 4;

  private final IrFunction function;
  private final DataLayout layout;
  private final Supplier<DominatorTree> dominators;
  private final Captures captures;
  private final ValueFacts facts;
  private @Nullable Map<Metadata, List<Instruction>> scopeStarts;

  public AliasAnalysis(IrFunction function, Supplier<DominatorTree> dominators) {
    this.function = function;
    this.layout = function.module().dataLayout();
    this.dominators = dominators;
    this.captures = new Captures(dominators);
    this.facts = new ValueFacts(function, dominators);
  }

  public Captures captures() {
    return captures;
  }

  public Location locationOf(MemoryAccess access) {
    return Location.of(access, layout);
  }

  public Alias alias(Location first, Location second) {
    return alias(first, second, null);
  }

  public Alias alias(Location first, Location second, @Nullable BasicBlock join) {
    if (first.size() == 0 || second.size() == 0) {
      return Alias.NO;
    }
    if (first.pointer() == second.pointer() && isSteady(first.pointer(), join)) {
      return Alias.MUST;
    }
    Alias byAddress = byAddress(first, second, join);
    return byAddress == Alias.MAY && areTaggedApart(first.tags(), second.tags(), join)
        ? Alias.NO
        : byAddress;
  }

  /** How many bytes after one pointer another lies, or {@link #UNKNOWN}. */
  public long distance(Value from, Value to) {
    if (from == to) {
      return 0;
    }
    if (from.type().addressSpace() != to.type().addressSpace()
        || Pointers.stripSteps(from) != Pointers.stripSteps(to)) {
      return UNKNOWN;
    }
    LinearAddress difference = difference(to, from, null);
    return difference == null || !difference.terms.isEmpty() ? UNKNOWN : difference.offset;
  }

  private boolean isSteady(Value value, @Nullable BasicBlock join) {
    return join == null
        || !(value instanceof Instruction made)
        || (made.block() != join && dominators.get().dominates(made.block(), join));
  }

  private boolean areTaggedApart(Attachments first, Attachments second, @Nullable BasicBlock join) {
    if (first.isEmpty() || second.isEmpty()) {
      return false;
    }
    // The type sanitizer is there to catch the programs that break these promises.
    return (!TypeTags.mayAlias(first.get(MetadataKinds.TBAA), second.get(MetadataKinds.TBAA))
            && !function.hasAttribute(AttributeKind.SANITIZE_TYPE))
        || Scopes.keepApart(first, second, scope -> join == null || isSteady(scope, join));
  }

  /** A scope that starts anew in each iteration says nothing about two of them. */
  private boolean isSteady(MdNode scope, BasicBlock join) {
    if (scopeStarts == null) {
      scopeStarts = new HashMap<>();
      for (Instruction instruction : function.instructions()) {
        MdNode list = Scopes.declaredBy(instruction);
        for (int i = 0; list != null && i < list.operandCount(); i++) {
          scopeStarts
              .computeIfAbsent(list.operand(i), unused -> new ArrayList<>())
              .add(instruction);
        }
      }
    }
    for (Instruction start : scopeStarts.getOrDefault(scope, List.of())) {
      if (!start.isAttached() || !isSteady(start, join)) {
        return false;
      }
    }
    return true;
  }

  private Alias byAddress(Location first, Location second, @Nullable BasicBlock join) {
    if (!first.pointer().type().isPointer() || !second.pointer().type().isPointer()) {
      return Alias.MAY;
    }
    Value a = Pointers.underlyingObject(first.pointer());
    Value b = Pointers.underlyingObject(second.pointer());
    if (a != b) {
      return areDistinctObjects(a, first.size(), b, second.size()) ? Alias.NO : Alias.MAY;
    }
    LinearAddress difference =
        first.pointer().type().addressSpace() == second.pointer().type().addressSpace()
            ? difference(first.pointer(), second.pointer(), join)
            : null;
    if (difference == null) {
      return Alias.MAY;
    }
    if (difference.terms.isEmpty() && difference.offset == 0) {
      return Alias.MUST;
    }
    return first.size() != Location.ANYWHERE
            && second.size() != Location.ANYWHERE
            && areApart(difference, first.size(), second.size())
        ? Alias.NO
        : Alias.MAY;
  }

  /** One pointer less another; null unless they have one base. */
  private @Nullable LinearAddress difference(Value first, Value second, @Nullable BasicBlock join) {
    LinearAddress left = new LinearAddress(first, layout);
    LinearAddress right = new LinearAddress(second, layout);
    if (left.base != right.base || !isSteady(left.base, join)) {
      return null;
    }
    left.offset = left.wrapped(left.offset - right.offset);
    left.neverWraps &= right.neverWraps;
    if (left.terms.isEmpty() && right.terms.isEmpty()) {
      return left;
    }
    List<LinearAddress.Term> terms = new ArrayList<>(left.terms);
    int ownCount = terms.size();
    terms.addAll(right.terms);
    left.terms.clear();
    for (int i = 0; i < terms.size(); i++) {
      LinearAddress.Term term = terms.get(i);
      term.scale = i < ownCount ? term.scale : -term.scale;
      for (LinearAddress.Term earlier : left.terms) {
        if (earlier.value == term.value
            && earlier.cast == term.cast
            && !(term.value instanceof Constant)
            && isSteady(term.value, join)) {
          earlier.scale += term.scale;
          term.scale = 0;
        }
      }
      left.terms.add(term);
    }
    left.terms.removeIf(term -> left.wrapped(term.scale) == 0);
    return left;
  }

  /** Whether an access at this distance from another shares no byte with it. */
  private boolean areApart(LinearAddress distance, long size, long otherSize) {
    if (distance.terms.isEmpty()) {
      return distance.offset > 0
          ? otherSize >= 0 && distance.offset >= otherSize
          : size >= 0 && -distance.offset >= size;
    }
    long period = 0;
    for (LinearAddress.Term term : distance.terms) {
      long scale = distance.wrapped(term.scale);
      // Only a power of two divides what wrapping takes away.
      period =
          LongMath.gcd(
              period,
              scale == Long.MIN_VALUE
                  ? 1
                  : distance.neverWraps ? Math.abs(scale) : Long.lowestOneBit(scale));
    }
    long phase = Math.floorMod(distance.offset, period);
    if (size >= 0 && otherSize >= 0 && phase >= otherSize && period - phase >= size) {
      return true;
    }
    if (!distance.neverWraps || distance.terms.size() > 2) {
      return false;
    }
    long least = distance.offset;
    long most = distance.offset;
    for (LinearAddress.Term term : distance.terms) {
      boolean signed = term.cast != Opcode.ZEXT;
      IntRange range = facts.range(term.value, signed, null);
      if (range.isEmpty() || range.width() > Long.SIZE) {
        return false;
      }
      long low =
          LongMath.saturatedMultiply(
              signed ? range.signedMin().signedLongValue() : range.unsignedMin().longValue(),
              term.scale);
      long high =
          LongMath.saturatedMultiply(
              signed ? range.signedMax().signedLongValue() : range.unsignedMax().longValue(),
              term.scale);
      least =
          isHuge(least) || isHuge(Math.min(low, high))
              ? Long.MIN_VALUE
              : least + Math.min(low, high);
      most =
          isHuge(most) || isHuge(Math.max(low, high)) ? Long.MAX_VALUE : most + Math.max(low, high);
    }
    return (otherSize >= 0 && least >= otherSize) || (size >= 0 && most <= -size);
  }

  private static boolean isHuge(long number) {
    return number <= -(1L << 61) || number >= 1L << 61;
  }

  private boolean areDistinctObjects(Value a, long sizeInA, Value b, long sizeInB) {
    if (!isMerge(a) && !isMerge(b)) {
      return areDistinct(a, sizeInA, b, sizeInB);
    }
    List<Value> others = objectsOf(b);
    for (Value first : objectsOf(a)) {
      for (Value second : others) {
        if (!areDistinct(first, sizeInA, second, sizeInB)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isMerge(Value pointer) {
    return pointer.opcode() == Opcode.PHI || pointer.opcode() == Opcode.SELECT;
  }

  /**
   * The objects that a pointer may be based on, through phis and selects. Some may be unknown ones.
   */
  public static List<Value> objectsOf(Value pointer) {
    Value root = Pointers.underlyingObject(pointer);
    if (!isMerge(root)) {
      return List.of(root);
    }
    List<Value> seen = new ArrayList<>(List.of(root));
    for (int i = 0; i < seen.size(); i++) {
      Value merge = seen.get(i);
      if (isMerge(merge) && merge.operandCount() > 2 * MOST_OBJECTS) {
        return List.of(root);
      }
      for (int j = merge.opcode() == Opcode.SELECT ? 1 : 0;
          isMerge(merge) && j < merge.operandCount();
          j++) {
        Value object = Pointers.underlyingObject(merge.operand(j));
        if (!seen.contains(object)) {
          seen.add(object);
        }
      }
      if (seen.size() > 2 * MOST_OBJECTS) {
        return List.of(root);
      }
    }
    seen.removeIf(AliasAnalysis::isMerge);
    return seen;
  }

  private boolean areDistinct(Value a, long sizeInA, Value b, long sizeInB) {
    return a != b
        && ((Pointers.isIdentified(a) && Pointers.isIdentified(b))
            || isOutOfReach(a, b)
            || isOutOfReach(b, a)
            || isTooSmall(a, sizeInB)
            || isTooSmall(b, sizeInA));
  }

  private boolean isTooSmall(Value object, long access) {
    long size = access > 0 ? Pointers.objectSize(object, layout) : -1;
    return size >= 0 && size < access;
  }

  /**
   * Whether {@code other} came from somewhere that cannot have learned a local object's address.
   */
  private boolean isOutOfReach(Value object, Value other) {
    if (!Pointers.isLocalObject(object)) {
      return false;
    }
    if (other instanceof Argument || other instanceof GlobalValue) {
      return true;
    }
    return Pointers.comesFromOutside(other)
        && other instanceof Instruction source
        && !captures.hasEscapedBy(object, source);
  }

  /** Whether nothing changes a location while the function runs. */
  public boolean isConstant(Location location) {
    if (TypeTags.isImmutable(location.tags().get(MetadataKinds.TBAA))) {
      return true;
    }
    for (Value object : objectsOf(location.pointer())) {
      if (!(object instanceof GlobalVariable variable && variable.isConstant())
          && !(object instanceof Argument argument
              && argument.attributes().has(AttributeKind.NO_ALIAS)
              && argument.attributes().has(AttributeKind.READ_ONLY))) {
        return false;
      }
    }
    return true;
  }

  /** Whether an instruction may change a location, or order another thread's change to it. */
  public boolean mayModify(Instruction instruction, Location location, @Nullable BasicBlock join) {
    return Effects.mayWrite(instruction) && access(instruction, location, WRITES, join) != 0;
  }

  public boolean mayRead(Instruction instruction, Location location, @Nullable BasicBlock join) {
    return (Effects.mayRead(instruction) || Effects.mayWrite(instruction))
        && access(instruction, location, READS, join) != 0;
  }

  public boolean mayAccess(Instruction instruction, Location location, @Nullable BasicBlock join) {
    return (Effects.mayRead(instruction) || Effects.mayWrite(instruction))
        && access(instruction, location, BOTH, join) != 0;
  }

  /** Whether a write may change what a call that only reads will see. */
  public boolean mayModifyInputsOf(Instruction write, Call reader, @Nullable BasicBlock join) {
    if (!Effects.mayWrite(write) || isMarker(write)) {
      return false;
    }
    if (write.opcode() == Opcode.STORE && ((MemoryAccess) write).isSimple()) {
      return mayRead(reader, locationOf((MemoryAccess) write), join);
    }
    if (!reader.memoryEffects().onlyArgumentMemory()) {
      return true;
    }
    for (int i = 0; i < reader.argumentCount(); i++) {
      if (reader.argument(i).type().isPointerOrPointerVector()
          && mayModify(write, Location.ofArgument(reader, i, layout), join)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an instruction is said to write only so that it stays where it is. */
  public static boolean isMarker(Instruction instruction) {
    return switch (Intrinsic.of(instruction)) {
      case ASSUME, EXPERIMENTAL_NOALIAS_SCOPE_DECL, SIDEEFFECT, PSEUDOPROBE -> true;
      default -> false;
    };
  }

  /** Those of the wanted kinds of access that an instruction may make. */
  private int access(
      Instruction instruction, Location location, int wanted, @Nullable BasicBlock join) {
    int found;
    if (instruction instanceof Call call) {
      found = accessByCall(call, location, wanted, join);
    } else if (!(instruction instanceof MemoryAccess access)) {
      found = wanted;
    } else if (access.opcode() == Opcode.FENCE) {
      found = isUnshared(location, access) ? 0 : wanted;
    } else if (ordersOthers(access) && !isUnshared(location, access)) {
      found = wanted;
    } else {
      int own = !access.isUnordered() ? BOTH : access.opcode() == Opcode.LOAD ? READS : WRITES;
      found =
          (own & wanted) != 0 && alias(locationOf(access), location, join) != Alias.NO
              ? own & wanted
              : 0;
    }
    return (found & WRITES) != 0 && isConstant(location) ? found & READS : found;
  }

  /** A monotonic access orders only those to its own address. */
  private static boolean ordersOthers(MemoryAccess access) {
    return !AtomicOrdering.MONOTONIC.covers(access.ordering())
        || (access.opcode() == Opcode.CMPXCHG
            && !AtomicOrdering.MONOTONIC.covers(access.failureOrdering()));
  }

  /** Whether only this function can get at a location, up to some instruction. */
  private boolean isUnshared(Location location, Instruction place) {
    for (Value object : objectsOf(location.pointer())) {
      if (!Pointers.isLocalObject(object)
          || object == place
          || captures.hasEscapedBy(object, place)) {
        return false;
      }
    }
    return true;
  }

  private int accessByCall(Call call, Location location, int wanted, @Nullable BasicBlock join) {
    if (isMarker(call) || areTaggedApart(call.attachments(), location.tags(), join)) {
      return 0;
    }
    if (Intrinsic.of(call) == Intrinsic.STACKRESTORE) {
      Value object = Pointers.underlyingObject(location.pointer());
      return object instanceof GlobalValue
              || object instanceof Argument
              || Pointers.isInFixedFrame(object)
          ? 0
          : wanted;
    }
    if (call.hasFunctionAttribute(AttributeKind.RETURNS_TWICE)) {
      return wanted;
    }
    MemoryEffects effects = call.memoryEffects();
    int found = bits(effects.access(MemoryEffects.Location.OTHER));
    if (!location.hasSize()
        || location.size() <= ERRNO_BYTES
        || location.tags().get(MetadataKinds.TBAA) == null) {
      found |= bits(effects.access(MemoryEffects.Location.ERRNO));
    }
    // The callee can use what was captured before, but what it captures now is an argument.
    found = (found & wanted) != 0 && isUnshared(location, call) ? 0 : found & wanted;
    int throughArguments = bits(effects.access(MemoryEffects.Location.ARGUMENT));
    for (int i = 0; i < call.argumentCount() && found != wanted; i++) {
      int more =
          call.argument(i).type().isPointerOrPointerVector()
              ? argumentAccess(call, i, throughArguments) & wanted & ~found
              : 0;
      if (more != 0 && alias(Location.ofArgument(call, i, layout), location, join) != Alias.NO) {
        found |= more;
      }
    }
    return found;
  }

  /** What a call may do through one argument, given what it does through all of them. */
  public static int argumentAccess(Call call, int index, int throughArguments) {
    if (call.hasParameterAttribute(index, AttributeKind.BY_VAL)) {
      return READS;
    }
    return throughArguments
        & (call.hasParameterAttribute(index, AttributeKind.READ_NONE) ? 0 : BOTH)
        & (call.hasParameterAttribute(index, AttributeKind.READ_ONLY) ? READS : BOTH)
        & (call.hasParameterAttribute(index, AttributeKind.WRITE_ONLY) ? WRITES : BOTH);
  }

  public static int bits(MemoryEffects.Access access) {
    return (access.mayRead() ? READS : 0) | (access.mayWrite() ? WRITES : 0);
  }

  /**
   * Something that is equal for two pointers only if their addresses are, however they are
   * computed.
   */
  public Object keyOf(Value pointer) {
    LinearAddress address = new LinearAddress(pointer, layout);
    if (address.terms.isEmpty()) {
      return address.wrapped(address.offset) == 0
          ? address.base
          : List.of(address.base, address.wrapped(address.offset));
    }
    Map<Object, Long> terms = new HashMap<>();
    for (LinearAddress.Term term : address.terms) {
      terms.merge(List.of(term.value, term.cast), term.scale, Long::sum);
    }
    return List.of(address.base, address.wrapped(address.offset), terms);
  }
}
