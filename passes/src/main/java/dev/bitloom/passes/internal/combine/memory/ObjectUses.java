package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that is done with an alloca or a heap allocation whose address goes nowhere else. */
final class ObjectUses {
  /** Casts and getelementptrs of the object, each after the one that it is derived from. */
  final List<Instruction> addresses = new ArrayList<>();

  /** Lifetime markers and frees. */
  final List<Instruction> bookkeeping = new ArrayList<>();

  final List<Instruction> writes = new ArrayList<>();
  final List<Instruction> reads = new ArrayList<>();

  /** Tests of the address for equality with one that is not derived from it. */
  final List<Instruction> tests = new ArrayList<>();

  private final Instruction object;

  private ObjectUses(Instruction object) {
    this.object = object;
  }

  /**
   * The uses; null if one is of another kind, or there are both reads and several writes. The
   * search stops there, so that asking again after each change stays cheap.
   */
  static @Nullable ObjectUses of(Instruction object) {
    ObjectUses uses = new ObjectUses(object);
    for (int i = -1; i < uses.addresses.size(); i++) {
      for (Use use = (i < 0 ? object : uses.addresses.get(i)).firstUse();
          use != null;
          use = use.next()) {
        if (!uses.classify(use) || (!uses.reads.isEmpty() && uses.writes.size() > 1)) {
          return null;
        }
      }
    }
    return uses;
  }

  private boolean classify(Use use) {
    Instruction user = use.user();
    return switch (user.opcode()) {
      case GETELEMENTPTR, BITCAST, ADDRSPACECAST -> user.type().isPointer() && addresses.add(user);
      case LOAD -> ((MemoryAccess) user).isUnordered() && reads.add(user);
      case STORE -> use.index() == 1 && ((MemoryAccess) user).isUnordered() && writes.add(user);
      case ICMP -> isTest(user, use.index()) && tests.add(user);
      case CALL -> classifyCall((Call) user, use.index());
      default -> false;
    };
  }

  private boolean classifyCall(Call call, int index) {
    if (index >= call.argumentCount()) {
      return false;
    }
    return switch (Intrinsic.of(call)) {
      case LIFETIME_START, LIFETIME_END -> bookkeeping.add(call);
      case MEMSET, MEMCPY, MEMMOVE ->
          !MemoryIntrinsicFolds.isVolatile(call)
              && (index == 0 ? writes.add(call) : reads.add(call));
      default ->
          object instanceof Call allocation && index == 0 && HeapCalls.frees(call, allocation)
              ? bookkeeping.add(call)
              : onlyReads(call, index)
                  ? reads.add(call)
                  : onlyFills(call, index) && writes.add(call);
    };
  }

  /**
   * Nothing has seen the address, so the object can be taken to lie wherever the other pointer does
   * not.
   */
  private boolean isTest(Instruction compare, int index) {
    Value other = compare.operand(1 - index);
    return compare.predicate().isEquality()
        && Pointers.stripCasts(compare.operand(index)) == object
        && (other instanceof Constant
            || other instanceof Argument
            || other instanceof MemoryAccess
            || other instanceof Call)
        && other != object
        && !Pointers.isNullValid(compare.function(), object.type().addressSpace());
  }

  /**
   * Whether all that a call does, and all that anyone sees of it, is to write through this
   * argument.
   */
  private static boolean onlyFills(Call call, int index) {
    if (call.hasUses()
        || call.hasBundles()
        || !call.memoryEffects().onlyArgumentMemory()
        || !Effects.alwaysContinues(call)
        || Intrinsic.of(call) != Intrinsic.NONE) {
      return false;
    }
    for (int i = 0; i < call.argumentCount(); i++) {
      if (i != index
          && call.argument(i).type().isPointerOrPointerVector()
          && (call.argument(i) == call.argument(index)
              || !call.hasParameterAttribute(i, AttributeKind.READ_ONLY))) {
        return false;
      }
    }
    return true;
  }

  private static boolean onlyReads(Call call, int index) {
    return Intrinsic.of(call) == Intrinsic.MASKED_LOAD
        || call.hasParameterAttribute(index, AttributeKind.BY_VAL)
        || (Intrinsic.of(call) == Intrinsic.NONE
            && (call.hasParameterAttribute(index, AttributeKind.READ_ONLY)
                || !call.memoryEffects().mayWrite())
            && !call.hasParameterAttribute(index, AttributeKind.NO_ALIAS)
            && Captures.kindOf(call, index) == Captures.Kind.NONE);
  }
}
