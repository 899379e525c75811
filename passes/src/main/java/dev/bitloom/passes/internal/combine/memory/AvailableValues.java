package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.Merging;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks back from a load for an access that already holds what it would read. */
final class AvailableValues {
  /** How many instructions are looked at, which keeps the search constant-time. */
  static final int REACH = 48;

  private final Combiner combiner;
  private final DataLayout layout;
  private final MemoryAccess load;
  private final Value pointer;
  private final Value origin;
  private Pointers.@Nullable Address address;
  private final long size;

  private AvailableValues(Combiner combiner, MemoryAccess load, Value pointer) {
    this.pointer = pointer;
    this.combiner = combiner;
    this.layout = combiner.layout();
    this.load = load;
    this.origin = Pointers.stripSteps(pointer);
    this.size = Location.sizeOf(load.type(), layout);
  }

  /**
   * Makes the value that an unordered load would read through a pointer, cast to its type; else
   * null.
   */
  static @Nullable Supplier<Value> find(Combiner combiner, MemoryAccess load, Value pointer) {
    return new AvailableValues(combiner, load, pointer).search();
  }

  /** The instruction that certainly ran just before, through blocks that have one way in. */
  static @Nullable Instruction before(Instruction instruction) {
    if (instruction.previous() != null) {
      return instruction.previous();
    }
    BasicBlock predecessor = instruction.block().singlePredecessor();
    return predecessor == null ? null : predecessor.terminator();
  }

  private Pointers.Address address() {
    if (address == null) {
      address = Pointers.decompose(pointer, layout);
    }
    return address;
  }

  private @Nullable Supplier<Value> search() {
    Location location = Location.of(load, layout).at(pointer);
    AliasAnalysis aliases = combiner.context().aliases();
    Instruction earlier = before(load);
    for (int steps = 0; earlier != null && steps < REACH; steps++, earlier = before(earlier)) {
      if (earlier == origin && earlier.opcode() == Opcode.ALLOCA && earlier == address().base()) {
        return survivesStores(earlier, location) ? load.type()::undef : null;
      }
      Supplier<Value> known =
          earlier instanceof MemoryAccess access
              ? fromAccess(access)
              : Intrinsic.of(earlier) == Intrinsic.MEMSET
                  ? ready(fromMemset((Call) earlier))
                  : null;
      if (known != null) {
        return survivesStores(earlier, location) ? known : null;
      }
      if (earlier.opcode() != Opcode.STORE && aliases.mayModify(earlier, location, null)) {
        return null;
      }
    }
    return null;
  }

  /** Most searches find no source, so the stores on the way are asked about only afterwards. */
  private boolean survivesStores(Instruction source, Location location) {
    for (Instruction at = before(load); at != null && at != source; at = before(at)) {
      if (at.opcode() == Opcode.STORE
          && combiner.context().aliases().mayModify(at, location, null)) {
        return false;
      }
    }
    return true;
  }

  static @Nullable Supplier<Value> ready(@Nullable Value value) {
    return value == null ? null : () -> value;
  }

  private @Nullable Supplier<Value> fromAccess(MemoryAccess access) {
    boolean isLoad = access.opcode() == Opcode.LOAD;
    if ((!isLoad && access.opcode() != Opcode.STORE) || (load.isAtomic() && !access.isAtomic())) {
      return null;
    }
    // Offsets are costly, and matter only within one object.
    if (Pointers.stripSteps(access.pointer()) != origin) {
      return null;
    }
    Pointers.Address other = Pointers.decompose(access.pointer(), layout);
    if (!isSameAddress(other.base(), address().base())) {
      return null;
    }
    Value value = isLoad ? access : access.operand(0);
    long offset = address().offset() - other.offset();
    Opcode cast = offset == 0 ? losslessCast(value.type(), load.type(), layout) : null;
    if (cast != null) {
      return () -> {
        Merging.absorbLater(access, load);
        return combiner.build().cast(cast, value, load.type());
      };
    }
    long available = Location.sizeOf(value.type(), layout);
    boolean within = offset >= 0 && size >= 0 && offset <= available - size;
    return within && value instanceof Constant stored && !load.isAtomic()
        ? ready(combiner.folder().reinterpret(stored, offset, load.type()))
        : null;
  }

  private @Nullable Value fromMemset(Call memset) {
    Pointers.Address start = Pointers.decompose(memset.argument(0), layout);
    long offset = address().offset() - start.offset();
    if (start.base() != address().base()
        || load.isAtomic()
        || offset < 0
        || size <= 0
        || size > REACH * Long.BYTES
        || offset > Immediates.smallInt(memset.argument(2)) - size
        || !(memset.argument(1) instanceof IntConstant filler)) {
      return null;
    }
    String bytes = String.valueOf((char) filler.longValue()).repeat((int) size);
    return combiner.folder().reinterpret(Constants.string(load.context(), bytes), 0, load.type());
  }

  /** Whether two pointers are one value, or the same getelementptr computed twice. */
  static boolean isSameAddress(Value a, Value b) {
    return a == b
        || (a.opcode() == Opcode.GETELEMENTPTR
            && a instanceof Instruction first
            && b instanceof Instruction second
            && first.isSameOperationAs(second)
            && Arrays.equals(first.operands(), second.operands()));
  }

  /**
   * The cast that reads a value's bytes as another type, else null. Integers do not become
   * pointers.
   */
  static @Nullable Opcode losslessCast(Type from, Type to, DataLayout layout) {
    if (from == to) {
      return Opcode.BITCAST;
    }
    if (from.isPointer()
        && to.isInteger(layout.pointerBits(from.addressSpace()))
        && !layout.isNonIntegral(from)) {
      return Opcode.PTRTOINT;
    }
    boolean plain = from.scalarType().isPointer() || (from.scalarBits() > 0 && to.scalarBits() > 0);
    return plain && Opcode.BITCAST.canCast(from, to) ? Opcode.BITCAST : null;
  }
}
