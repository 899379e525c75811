package dev.bitloom.passes.internal.combine.memory;

import static dev.bitloom.ir.Opcode.STORE;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes stores that change nothing or are never seen, and splits those of aggregates. */
public final class StoreFolds {
  private static final int MAX_SPLIT_MEMBERS = 16;

  private StoreFolds() {}

  /**
   * The store stays, as later passes turn it into {@code unreachable}, but its value is not needed.
   */
  public static @Nullable Value toNowhere(Combiner combiner, MemoryAccess store) {
    Value value = store.operand(0);
    return store.isUnordered()
            && !(value instanceof Constant)
            && LoadFolds.isNowhere(store.pointer(), store.function())
        ? combiner.setOperand(store, 0, value.type().poison())
        : null;
  }

  /** Whatever memory held refines poison; and constant memory can only be given what it holds. */
  public static @Nullable Value changesNothing(Combiner combiner, MemoryAccess store) {
    if (!store.isUnordered() || LoadFolds.isNowhere(store.pointer(), store.function())) {
      return null;
    }
    return Constants.isPoison(store.operand(0)) || isConstantMemory(store.pointer())
        ? combiner.erase(store)
        : null;
  }

  static boolean isConstantMemory(Value pointer) {
    return Pointers.underlyingObject(pointer) instanceof GlobalVariable variable
        && variable.isConstant();
  }

  /** Finds the load that this store merely writes back, or an earlier store that nothing saw. */
  public static @Nullable Value lookBack(Combiner combiner, MemoryAccess store) {
    Value address = Pointers.stripCasts(store.pointer());
    if (!store.isUnordered() || !mayFollowAccess(store, address)) {
      return null;
    }
    DataLayout layout = combiner.layout();
    AliasAnalysis aliases = combiner.context().aliases();
    // The store may be changing the type of the memory, so its tag is no proof that others leave
    // that alone.
    Location location =
        Location.untagged(store.pointer(), Location.sizeOf(store.accessType(), layout));
    boolean mayBeSeen = false;
    Instruction earlier = store.previous();
    for (int steps = 0;
        earlier != null && steps < AvailableValues.REACH;
        steps++, earlier = earlier.previous()) {
      if (earlier instanceof MemoryAccess access
          && access.isUnordered()
          && (access.opcode() == STORE || access.opcode() == Opcode.LOAD)
          && AvailableValues.isSameAddress(Pointers.stripCasts(access.pointer()), address)) {
        if (access.opcode() == STORE && !mayBeSeen && covers(store, access, layout)) {
          combiner.erase(access);
          return store;
        }
        if ((access.opcode() == STORE ? access.operand(0) : access) == store.operand(0)
            && (access.isAtomic() || !store.isAtomic())
            && Merging.canMerge(access, store)) {
          Merging.absorbLater(access, store);
          return combiner.erase(store);
        }
      }
      if (aliases.mayModify(earlier, location, null)) {
        return null;
      }
      mayBeSeen =
          mayBeSeen
              || !Effects.alwaysContinues(earlier)
              || aliases.mayAccess(earlier, location, null);
    }
    return null;
  }

  /** A quick test that spares most stores the alias analysis. */
  private static boolean mayFollowAccess(MemoryAccess store, Value address) {
    Instruction earlier = store.previous();
    for (int steps = 0;
        earlier != null && steps < AvailableValues.REACH;
        steps++, earlier = earlier.previous()) {
      if ((earlier.opcode() == STORE || earlier == store.operand(0))
          && earlier instanceof MemoryAccess access
          && AvailableValues.isSameAddress(Pointers.stripCasts(access.pointer()), address)) {
        return true;
      }
    }
    return false;
  }

  private static boolean covers(MemoryAccess later, MemoryAccess earlier, DataLayout layout) {
    long size = Location.sizeOf(earlier.accessType(), layout);
    boolean isPlain = !later.accessType().isAggregate() && size >= 0;
    return (later.accessType() == earlier.accessType()
            || (isPlain && size <= Location.sizeOf(later.accessType(), layout)))
        && (later.isAtomic() || !earlier.isAtomic());
  }

  public static @Nullable Value uncast(Combiner combiner, MemoryAccess store) {
    if (!(store.operand(0) instanceof Instruction cast)
        || cast.opcode() != Opcode.BITCAST
        || !LoadFolds.mayRetype(store, cast.operand(0).type())) {
      return null;
    }
    MemoryAccess direct =
        LoadFolds.inherit(
            combiner.build().store(cast.operand(0), store.pointer(), store.alignment()), store);
    direct.attach(MetadataKinds.ASSIGN_ID, store.attachments().get(MetadataKinds.ASSIGN_ID));
    return combiner.erase(store);
  }

  /** Padding is left whole, since the parts would no longer say that it is undefined. */
  public static @Nullable Value split(Combiner combiner, MemoryAccess store) {
    Type type = store.accessType();
    long count = type.elementCount();
    if (!type.isAggregate()
        || !store.isSimple()
        || count < 0
        || count > MAX_SPLIT_MEMBERS
        || type.isScalable()
        || (count > 1 && hasPadding(type, combiner.layout()))) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    for (int i = 0; i < count; i++) {
      Members.Member member = Members.at(build, combiner.layout(), store, i);
      MemoryAccess part =
          build.store(
              build.extractValue(store.operand(0), i), member.pointer(), member.alignment());
      part.setAttachments(store.attachments().only(LoadFolds.ACCESS_METADATA));
      part.attach(MetadataKinds.ASSIGN_ID, store.attachments().get(MetadataKinds.ASSIGN_ID));
    }
    return combiner.erase(store);
  }

  private static boolean hasPadding(Type aggregate, DataLayout layout) {
    long used = 0;
    for (int i = 0; i < aggregate.elementCount(); i++) {
      used += layout.allocSize(aggregate.elementType(i));
    }
    return used != layout.allocSize(aggregate);
  }

  /** Two blocks that end by storing to one place, and then meet, store a phi after they meet. */
  public static @Nullable Value mergeIntoSuccessor(Combiner combiner, MemoryAccess store) {
    BasicBlock join = jumpTarget(store);
    if (join == null
        || join.useCount() != 2
        || !store.isSimple()
        || join == store.block()
        || store.attachments().has(MetadataKinds.ASSIGN_ID)
        || store.pointer() instanceof UndefConstant) {
      return null;
    }
    List<BasicBlock> sides = join.predecessors();
    BasicBlock other = sides.get(sides.get(0) == store.block() ? sides.size() - 1 : 0);
    if (other == join
        || !(other.terminator().previous() instanceof MemoryAccess twin)
        || twin == store
        || jumpTarget(twin) != join
        || !twin.isSameOperationAs(store)
        || !Merging.canMerge(store, twin)
        || twin.pointer() != store.pointer()
        || (store.pointer() instanceof Instruction made && made.block() == join)) {
      return null;
    }
    Phi stored = combiner.phi(join, store.accessType());
    stored.addIncoming(store.operand(0), store.block());
    stored.addIncoming(twin.operand(0), other);
    MemoryAccess merged =
        combiner
            .build()
            .before(join.firstNonPhi())
            .locatedAt(Merging.location(store, twin))
            .store(stored, store.pointer(), store.alignment());
    merged.setAttachments(Merging.attachments(store.attachments(), twin.attachments()));
    combiner.erase(twin);
    return combiner.erase(store);
  }

  /** Where control goes if an unconditional branch follows the store at once. */
  private static @Nullable BasicBlock jumpTarget(MemoryAccess store) {
    Instruction next = store.next();
    return next != null && next.opcode() == Opcode.BR && !next.isConditionalBranch()
        ? next.successor(0)
        : null;
  }

  public static @Nullable Value coveredFence(Combiner combiner, MemoryAccess fence) {
    return coversFence(fence.next(), fence) || coversFence(fence.previous(), fence)
        ? combiner.erase(fence)
        : null;
  }

  private static boolean coversFence(@Nullable Instruction neighbour, MemoryAccess fence) {
    return neighbour instanceof MemoryAccess other
        && other.opcode() == Opcode.FENCE
        && other.syncScope().equals(fence.syncScope())
        && other.ordering().covers(fence.ordering());
  }
}
