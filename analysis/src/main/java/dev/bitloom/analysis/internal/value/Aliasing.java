package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AtomicOrdering;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayDeque;
import java.util.Deque;

/** A basic alias analysis: distinct objects, and constant offsets from one base. */
public final class Aliasing {
  /** The size of an access that may reach anywhere in its object. */
  public static final long ANY_SIZE = -1;

  private static final int MAX_USES = 64;

  private Aliasing() {}

  /** The bytes that a load or store touches, or {@link #ANY_SIZE}. */
  public static long sizeOf(Type type, DataLayout layout) {
    return type.isScalable() || !type.isSized() ? ANY_SIZE : layout.storeSize(type);
  }

  /** Whether two accesses, both made with the same values of their pointers, may share a byte. */
  public static boolean mayOverlap(
      Value first, long firstSize, Value second, long secondSize, DataLayout layout) {
    // Offsets are costly, and matter only from one origin.
    if (Pointers.stripSteps(first) != Pointers.stripSteps(second)) {
      return mayBeSameObject(Pointers.underlyingObject(first), Pointers.underlyingObject(second));
    }
    Pointers.Address a = Pointers.decompose(first, layout);
    Pointers.Address b = Pointers.decompose(second, layout);
    if (a.base() == b.base()) {
      int spareBits = Math.max(0, Long.SIZE - layout.indexBits(first.type().addressSpace()));
      long ahead = (b.offset() - a.offset()) << spareBits >>> spareBits;
      long behind = -ahead << spareBits >>> spareBits;
      return firstSize < 0
          || secondSize < 0
          || Long.compareUnsigned(ahead, firstSize) < 0
          || Long.compareUnsigned(behind, secondSize) < 0;
    }
    return mayBeSameObject(
        Pointers.underlyingObject(a.base()), Pointers.underlyingObject(b.base()));
  }

  /** Whether two results of {@link Pointers#underlyingObject} may point into the same object. */
  public static boolean mayBeSameObject(Value a, Value b) {
    return a == b
        || !((isIdentified(a) && isIdentified(b)) || isUnknownTo(a, b) || isUnknownTo(b, a));
  }

  /** Whether the value is an object that no other identified one overlaps. */
  public static boolean isIdentified(Value object) {
    return isLocalObject(object)
        || object instanceof GlobalVariable
        || object instanceof IrFunction;
  }

  private static boolean isLocalObject(Value object) {
    if (object instanceof Argument argument) {
      return argument.attributes().has(AttributeKind.BY_VAL)
          || argument.attributes().has(AttributeKind.NO_ALIAS);
    }
    return object.opcode() == Opcode.ALLOCA
        || (object instanceof Call call && call.hasResultAttribute(AttributeKind.NO_ALIAS));
  }

  /**
   * Whether {@code other} came from somewhere that cannot have learned a local object's address.
   */
  private static boolean isUnknownTo(Value object, Value other) {
    if (!isLocalObject(object)) {
      return false;
    }
    return other instanceof Argument || (other.opcode() == Opcode.LOAD && isPrivate(object));
  }

  /** Whether the object is an alloca whose address is only ever accessed, and never passed on. */
  public static boolean isPrivate(Value object) {
    if (object.opcode() != Opcode.ALLOCA) {
      return false;
    }
    Deque<LocalValue> pending = new ArrayDeque<>();
    pending.add((LocalValue) object);
    int budget = MAX_USES;
    for (LocalValue pointer; (pointer = pending.poll()) != null; ) {
      for (Use use = pointer.firstUse(); use != null; use = use.next()) {
        Opcode opcode = use.user().opcode();
        boolean derives =
            opcode == Opcode.GETELEMENTPTR
                || opcode == Opcode.BITCAST
                || opcode == Opcode.ADDRSPACECAST;
        if (--budget < 0 || !(derives || onlyAccesses(use))) {
          return false;
        }
        if (derives) {
          pending.add(use.user());
        }
      }
    }
    return true;
  }

  private static boolean onlyAccesses(Use use) {
    if (use.user() instanceof MemoryAccess access) {
      return use.index() == access.pointerIndex() && !access.isVolatile();
    }
    return use.user() instanceof Call call
        && !call.hasBundles()
        && switch (Intrinsic.of(call)) {
          case LIFETIME_START, LIFETIME_END, MEMCPY, MEMMOVE, MEMSET -> true;
          default -> false;
        };
  }

  /** Whether an instruction may change some bytes, or order another thread's change to them. */
  public static boolean mayModify(
      Instruction instruction, Value pointer, long size, DataLayout layout) {
    return Effects.mayWrite(instruction) && mayTouch(instruction, pointer, size, layout, true);
  }

  /** Whether an instruction may read or change some bytes, or let another thread do so. */
  public static boolean mayAccess(
      Instruction instruction, Value pointer, long size, DataLayout layout) {
    return (Effects.mayRead(instruction) || Effects.mayWrite(instruction))
        && mayTouch(instruction, pointer, size, layout, false);
  }

  private static boolean mayTouch(
      Instruction instruction, Value pointer, long size, DataLayout layout, boolean writesOnly) {
    if (instruction instanceof MemoryAccess access) {
      return access.opcode() == Opcode.FENCE
          || access.ordering().covers(AtomicOrdering.MONOTONIC)
          || mayOverlap(
              access.pointer(), sizeOf(access.accessType(), layout), pointer, size, layout);
    }
    if (!(instruction instanceof Call call)) {
      return true;
    }
    Intrinsic intrinsic = Intrinsic.of(call);
    if (intrinsic == Intrinsic.STACKRESTORE) {
      return true;
    }
    boolean isTransfer = intrinsic == Intrinsic.MEMCPY || intrinsic == Intrinsic.MEMMOVE;
    if (!call.memoryEffects().onlyInaccessibleOrArgumentMemory()
        && !isPrivate(Pointers.underlyingObject(pointer))) {
      return true;
    }
    if (call.memoryEffects().onlyInaccessibleMemory()) {
      return false;
    }
    long length =
        (isTransfer || intrinsic == Intrinsic.MEMSET)
                && call.argument(2) instanceof IntConstant constant
            ? constant.longValue()
            : ANY_SIZE;
    for (int i = 0; i < (isTransfer && writesOnly ? 1 : call.argumentCount()); i++) {
      Value argument = call.argument(i);
      if (argument.type().isPointerOrPointerVector()
          && (argument.type().isVector() || mayOverlap(argument, length, pointer, size, layout))) {
        return true;
      }
    }
    return false;
  }
}
