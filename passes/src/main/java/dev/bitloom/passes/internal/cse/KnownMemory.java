package dev.bitloom.passes.internal.cse;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Lifetimes;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.memory.MemorySsa;
import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the value that a load would read, in the write or the earlier load that shows it. */
public final class KnownMemory {
  /** How many earlier loads of one address are tried. */
  private static final int MOST_CANDIDATES = 6;

  /**
   * Where a value can be had. Making it may insert instructions, so that waits until it is wanted.
   */
  public record Source(@Nullable Instruction access, Supplier<Value> value) {}

  private final FunctionContext context;
  private final DataLayout layout;
  private final int effort;
  private final Map<Object, List<MemoryAccess>> loads = new HashMap<>();

  /** By pointer, the first access with {@code !invariant.group} on the current path. */
  private final Map<Value, MemoryAccess> invariants = new HashMap<>();

  /** A search gives up after it has looked at {@code effort} writes. */
  public KnownMemory(FunctionContext context, int effort) {
    this.context = context;
    this.layout = context.layout();
    this.effort = effort;
  }

  public void noteLoad(MemoryAccess load) {
    loads
        .computeIfAbsent(context.aliases().keyOf(load.pointer()), unused -> new ArrayList<>(2))
        .add(load);
  }

  void noteInvariant(MemoryAccess access) {
    // After inlining, one alloca may be the locals of many calls.
    if (access.attachments().has(MetadataKinds.INVARIANT_GROUP)
        && AliasAnalysis.objectsOf(access.pointer()).stream()
            .noneMatch(object -> object.opcode() == Opcode.ALLOCA)
        && invariantBefore(access) == null) {
      invariants.put(Pointers.stripCasts(access.pointer()), access);
    }
  }

  /** All accesses with {@code !invariant.group} through one pointer have the same value. */
  private @Nullable MemoryAccess invariantBefore(MemoryAccess access) {
    MemoryAccess earlier =
        access.attachments().has(MetadataKinds.INVARIANT_GROUP)
            ? invariants.get(Pointers.stripCasts(access.pointer()))
            : null;
    return earlier != null
            && earlier.isAttached()
            && earlier.accessType() == access.accessType()
            && context.dominators().dominates(earlier, access)
        ? earlier
        : null;
  }

  MemorySsa.State clobber(MemorySsa.State state, Location location) {
    return context.memory().clobber(state, location, effort);
  }

  /** For a simple load, from what precedes it on every path. */
  @Nullable Source sourceOf(MemoryAccess load) {
    MemoryAccess invariant = invariantBefore(load);
    if (invariant != null) {
      return new Source(
          invariant, () -> invariant.opcode() == Opcode.LOAD ? invariant : invariant.operand(0));
    }
    Location location = context.aliases().locationOf(load);
    MemorySsa.State state =
        load.attachments().has(MetadataKinds.INVARIANT_LOAD)
            ? null
            : clobber(context.memory().before(load), location);
    return find(state, location, load.type(), load);
  }

  /** The earlier access which shows that a store writes what is there already; else null. */
  public @Nullable Instruction holderOf(MemoryAccess store) {
    Value value = store.operand(0);
    boolean isCopyBack =
        value instanceof MemoryAccess load
            && load.opcode() == Opcode.LOAD
            && load.isUnordered()
            && context.aliases().distance(load.pointer(), store.pointer()) == 0;
    if (!isCopyBack && value.hasOneUse()) {
      return null;
    }
    Location location = context.aliases().locationOf(store);
    // A store must be held against every write, whatever its type, since it may be changing that.
    MemorySsa.State state =
        clobber(
            context.memory().before(store), Location.untagged(location.pointer(), location.size()));
    if (isCopyBack && context.memory().isAtOrBefore(state, (Instruction) value)) {
      return (Instruction) value;
    }
    Instruction write = state.write();
    if (write instanceof MemoryAccess earlier) {
      return earlier.opcode() == Opcode.STORE
              && earlier.operand(0) == value
              && context.aliases().distance(earlier.pointer(), store.pointer()) == 0
          ? earlier
          : null;
    }
    return write != null
            && value instanceof Constant
            && contents(write, location, value.type()) == value
        ? write
        : null;
  }

  /**
   * What a location holds just before {@code place}.
   *
   * @param clobber the latest state that may have changed it; null if nothing can
   */
  @Nullable Source find(
      MemorySsa.@Nullable State clobber, Location location, Type type, Instruction place) {
    Instruction write = clobber == null ? null : clobber.write();
    Source stored = write == null ? null : fromWrite(write, location, type);
    if (stored != null) {
      return stored;
    }
    List<MemoryAccess> earlier =
        loads.getOrDefault(context.aliases().keyOf(location.pointer()), List.of());
    for (int i = earlier.size() - 1, tries = 0; i >= 0 && tries < MOST_CANDIDATES; i--, tries++) {
      MemoryAccess load = earlier.get(i);
      if (load.isAttached()
          && isSameBits(load.type(), type)
          && load != place
          && context.dominators().dominates(load, place)
          && (clobber == null || context.memory().isAtOrBefore(clobber, load))) {
        return new Source(load, () -> recast(load, type, requireNonNull(load.next())));
      }
    }
    Value object = Pointers.underlyingObject(location.pointer());
    boolean isFresh =
        clobber != null
            && object instanceof Instruction made
            && made.opcode() == Opcode.ALLOCA
            && context.memory().isAtOrBefore(clobber, made);
    return isFresh ? new Source(null, type::undef) : null;
  }

  private @Nullable Source fromWrite(Instruction write, Location location, Type type) {
    Constant constant = contents(write, location, type);
    if (constant != null) {
      return new Source(null, () -> constant);
    }
    if (write.opcode() != Opcode.STORE) {
      return null;
    }
    Value value = write.operand(0);
    long offset = context.aliases().distance(write.operand(1), location.pointer());
    if (offset == 0 && isSameBits(value.type(), type)) {
      return new Source(write, () -> recast(write.operand(0), type, write));
    }
    long size = Location.sizeOf(value.type(), layout);
    boolean isPart =
        value.type().isInteger()
            && value.type().scalarBits() == size * Byte.SIZE
            && covers(size, offset, location)
            && (type.isInteger() || type.isFloat())
            && type.scalarBits() == location.size() * Byte.SIZE
            && (type.isInteger() || type.scalarBits() <= Long.SIZE);
    if (!isPart) {
      return null;
    }
    return new Source(
        write,
        () -> {
          FoldingBuilder build = new FoldingBuilder(context).before(write);
          long shift =
              Byte.SIZE * (layout.isBigEndian() ? size - location.size() - offset : offset);
          Value shifted =
              shift == 0 ? write.operand(0) : build.binary(Opcode.LSHR, write.operand(0), shift);
          return build.cast(
              Opcode.BITCAST,
              build.resize(shifted, type.context().intType(type.scalarBits()), false),
              type);
        });
  }

  private static boolean covers(long size, long offset, Location part) {
    return part.hasSize() && offset >= 0 && offset <= size - part.size();
  }

  /** The constant that a write leaves in a location, else null. */
  private @Nullable Constant contents(Instruction write, Location location, Type type) {
    ConstantFold folder = new ConstantFold(layout);
    if (write.opcode() == Opcode.STORE) {
      long offset =
          write.operand(0) instanceof Constant
              ? context.aliases().distance(write.operand(1), location.pointer())
              : AliasAnalysis.UNKNOWN;
      return covers(Location.sizeOf(write.operand(0).type(), layout), offset, location)
          ? folder.reinterpret((Constant) write.operand(0), offset, type)
          : null;
    }
    if (!(write instanceof Call call) || type.kind() == TypeKind.TARGET) {
      return null;
    }
    Value object = Pointers.underlyingObject(location.pointer());
    if (object == call) {
      LibraryFunction function = LibraryFunction.of(call);
      return function == LibraryFunction.CALLOC && !layout.isNonIntegral(type)
          ? type.zero()
          : function == LibraryFunction.MALLOC || function == LibraryFunction.NEW
              ? type.undef()
              : null;
    }
    if (Lifetimes.markedObject(call, Intrinsic.LIFETIME_START) == object) {
      return type.undef();
    }
    boolean sets = Fills.is(call, Intrinsic.MEMSET);
    long offset =
        sets || Fills.is(call, Intrinsic.MEMCPY)
            ? context.aliases().distance(call.argument(0), location.pointer())
            : AliasAnalysis.UNKNOWN;
    if (offset < 0
        || !covers(Fills.lengthOf(call), offset, location)
        || !(call.argument(1) instanceof Constant from)
        || location.size() > Long.SIZE) {
      return null;
    }
    if (sets) {
      return from instanceof IntConstant
          ? folder.reinterpret(
              Constants.splat(VectorType.fixed(from.type(), (int) location.size()), from), 0, type)
          : null;
    }
    Pointers.Address source = Pointers.decompose(from, layout);
    Constant initializer =
        source.base() instanceof GlobalVariable variable && variable.isConstant()
            ? variable.definitiveInitializer()
            : null;
    return initializer != null
            && covers(
                Location.sizeOf(initializer.type(), layout), source.offset() + offset, location)
        ? folder.reinterpret(initializer, source.offset() + offset, type)
        : null;
  }

  /**
   * A pointer made of a number would be based on nothing, and poison in one lane must not spread to
   * others.
   */
  private static boolean isSameBits(Type from, Type to) {
    return from == to
        || (Opcode.BITCAST.canCast(from, to)
            && from.hasShapeOf(to)
            && from.kind() != TypeKind.X86_AMX
            && to.kind() != TypeKind.X86_AMX);
  }

  private Value recast(Value value, Type type, Instruction place) {
    return value.type() == type
        ? value
        : new FoldingBuilder(context).before(place).cast(Opcode.BITCAST, value, type);
  }

  /** The value, for a load that is about to be replaced by it. */
  static Value take(Source source, MemoryAccess load) {
    if (source.access instanceof MemoryAccess earlier) {
      Merging.absorbLater(earlier, load);
    }
    return source.value.get();
  }
}
