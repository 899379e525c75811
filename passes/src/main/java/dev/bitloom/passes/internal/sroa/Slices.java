package dev.bitloom.passes.internal.sroa;

import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that is done through a pointer, if all of it is at known offsets. */
final class Slices {
  /** Offsets stay far from where arithmetic on them, or on their bits, could overflow. */
  static final long LARGEST_OFFSET = 1L << 48;

  final List<Slice> slices = new ArrayList<>();
  final List<Call> markers = new ArrayList<>();

  /** The phis and selects that the pointer flows into, which are not followed. */
  final Set<Instruction> merges = new LinkedHashSet<>();

  /** The casts and getelementptrs on the way, each after its operand. */
  final List<Instruction> addresses = new ArrayList<>();

  /** Calls that copy or fill nothing. */
  final Set<Call> idle = new LinkedHashSet<>();

  /** Whether each lifetime marker is about the whole object. */
  boolean markersAreWhole = true;

  private final DataLayout layout;
  private final long size;
  private long[] offsets = new long[8];
  private final Map<Call, Integer> copies = new HashMap<>();

  private Slices(DataLayout layout, long size) {
    this.layout = layout;
    this.size = size;
  }

  /** Null if the pointer escapes, or is used at an unknown offset or beyond {@code size} bytes. */
  static @Nullable Slices of(Instruction pointer, long size, DataLayout layout) {
    Slices found = new Slices(layout, size);
    boolean understood = found.visitUses(pointer, 0);
    for (int i = 0; understood && i < found.addresses.size(); i++) {
      understood = found.visitUses(found.addresses.get(i), found.offsets[i]);
    }
    if (!understood) {
      return null;
    }
    if (!found.idle.isEmpty()) {
      found.slices.removeIf(
          slice -> slice.user() instanceof Call call && found.idle.contains(call));
    }
    return found;
  }

  private boolean visitUses(Instruction pointer, long offset) {
    for (Use use = pointer.firstUse(); use != null; use = use.next()) {
      if (!visit(use.user(), use.index(), offset)) {
        return false;
      }
    }
    return true;
  }

  private boolean visit(Instruction user, int operand, long offset) {
    return switch (user.opcode()) {
      case BITCAST, ADDRSPACECAST -> follow(user, offset);
      case GETELEMENTPTR -> {
        ApInt step = Pointers.constantOffset(user, layout);
        yield step != null
            && step.significantBits() < Long.SIZE
            && follow(user, offset + step.signedLongValue());
      }
      case PHI, SELECT -> {
        merges.add(user);
        yield true;
      }
      case LOAD, STORE -> {
        MemoryAccess access = (MemoryAccess) user;
        long length = Location.sizeOf(access.accessType(), layout);
        Slice.Kind kind = user.opcode() == Opcode.LOAD ? Slice.Kind.LOAD : Slice.Kind.STORE;
        yield operand == access.pointerIndex()
            && add(new Slice(kind, user, operand, offset, offset + length, access.isVolatile()));
      }
      case CALL -> !((Call) user).hasBundles() && visitCall((Call) user, operand, offset);
      default -> false;
    };
  }

  private boolean follow(Instruction address, long offset) {
    if (addresses.size() == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    offsets[addresses.size()] = offset;
    addresses.add(address);
    return address.type().isPointer() && Math.abs(offset) < LARGEST_OFFSET;
  }

  private boolean add(Slice slice) {
    slices.add(slice);
    return 0 <= slice.begin() && slice.begin() <= slice.end() && slice.end() <= size;
  }

  private boolean visitCall(Call call, int operand, long offset) {
    return switch (Intrinsic.of(call)) {
      case LIFETIME_START, LIFETIME_END -> {
        markers.add(call);
        markersAreWhole &= offset == 0 && Allocas.marksWhole(call, size);
        yield true;
      }
      case MEMSET, MEMSET_INLINE -> visitRange(Slice.Kind.FILL, call, operand, offset);
      case MEMCPY, MEMCPY_INLINE, MEMMOVE ->
          visitRange(
              operand == 0 ? Slice.Kind.COPY_IN : Slice.Kind.COPY_OUT, call, operand, offset);
      default -> false;
    };
  }

  private boolean visitRange(Slice.Kind kind, Call call, int operand, long offset) {
    boolean known =
        call.argument(2) instanceof IntConstant constant
            && constant.value().activeBits() < Long.SIZE;
    long end = known ? offset + ((IntConstant) call.argument(2)).longValue() : size;
    boolean isVolatile = !Constants.isZero(call.argument(3));
    Slice slice = new Slice(kind, call, operand, offset, end, isVolatile || !known);
    Integer otherEnd = kind == Slice.Kind.FILL ? null : copies.put(call, slices.size());
    if (!isVolatile
        && (end == offset || (otherEnd != null && slices.get(otherEnd).begin() == offset))) {
      idle.add(call);
    }
    if (otherEnd == null) {
      return add(slice);
    }
    // A copy within the object waits until its two ends are in different allocas.
    slices.set(otherEnd, slices.get(otherEnd).pin());
    return add(slice.pin());
  }
}
