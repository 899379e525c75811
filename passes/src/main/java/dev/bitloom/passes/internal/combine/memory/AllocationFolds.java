package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes objects that are never read, never written, or only ever a copy of a constant. */
public final class AllocationFolds {
  private AllocationFolds() {}

  public static @Nullable Value ofAlloca(Combiner combiner, MemoryAccess alloca) {
    ObjectUses uses =
        alloca.hasOption(MemoryAccess.INALLOCA | MemoryAccess.SWIFTERROR)
                || !combiner.maySurvey(alloca)
            ? null
            : ObjectUses.of(alloca);
    if (uses == null) {
      return null;
    }
    // A call that fills the object could have stored its address there.
    boolean addressStaysSecret =
        uses.reads.isEmpty()
            || uses.writes.isEmpty()
            || uses.writes.get(0).opcode() == Opcode.STORE;
    if (addressStaysSecret && decideTests(combiner, uses)) {
      return alloca;
    }
    if (isUnneeded(alloca, uses)) {
      return remove(combiner, alloca, uses);
    }
    return uses.writes.isEmpty() || !uses.tests.isEmpty()
        ? null
        : useOriginal(combiner, alloca, uses);
  }

  public static @Nullable Value ofCall(Combiner combiner, Call call) {
    boolean isCopy = HeapCalls.copiesString(call);
    ObjectUses uses =
        (isCopy || HeapCalls.isAllocation(call)) && combiner.maySurvey(call)
            ? ObjectUses.of(call)
            : null;
    if (uses == null || (isCopy && !uses.reads.isEmpty()) || !isUnneeded(call, uses)) {
      return null;
    }
    decideTests(combiner, uses);
    return remove(combiner, call, uses);
  }

  /** Whether an object is never read, or never written and read only by loads of plain values. */
  private static boolean isUnneeded(Instruction object, ObjectUses uses) {
    for (Instruction read : uses.reads) {
      // Copying out of it still overwrites what the destination held, which may have been poison.
      if (!uses.writes.isEmpty()
          || read instanceof Call
          || (object instanceof Call && read.type() instanceof TargetType)) {
        return false;
      }
    }
    return true;
  }

  /** Removes an object that has no reads or no writes. */
  private static Value remove(Combiner combiner, Instruction object, ObjectUses uses) {
    boolean zeroed = object instanceof Call call && HeapCalls.isZeroed(call);
    for (Instruction read : uses.reads) {
      combiner.replaceAndErase(read, zeroed ? read.type().zero() : read.type().undef());
    }
    describeStoredValues(object, uses.writes);
    new LinkedHashSet<>(uses.writes).forEach(combiner::erase);
    uses.bookkeeping.forEach(combiner::erase);
    for (int i = uses.addresses.size() - 1; i >= 0; i--) {
      combiner.erase(uses.addresses.get(i));
    }
    return combiner.erase(object);
  }

  /** A variable that loses its home is followed through the values that were stored there. */
  private static void describeStoredValues(Instruction object, List<Instruction> writes) {
    for (DebugRecord declaration : object.debugUsers()) {
      if (declaration.kind() != DebugRecord.Kind.DECLARE
          || !(object instanceof MemoryAccess alloca)) {
        continue;
      }
      boolean isPlain =
          declaration.operand(DebugRecord.EXPRESSION) instanceof MdNode expression
              && (expression.numberCount() == 0 || expression.number(0) == Dwarf.OP_LLVM_FRAGMENT);
      for (Instruction write : isPlain ? writes : List.<Instruction>of()) {
        boolean isWhole =
            write.opcode() == Opcode.STORE
                && write.operand(1) == alloca
                && write.operand(0).type() == alloca.accessType();
        Metadata[] operands = declaration.operands();
        operands[DebugRecord.LOCATION] =
            ValueMetadata.of(isWhole ? write.operand(0) : alloca.accessType().poison());
        write.addDebugRecord(
            new DebugRecord(DebugRecord.Kind.VALUE, declaration.debugLocation(), operands));
      }
      declaration.erase();
    }
  }

  /** Reads of an alloca whose only write copies a constant into it read that constant. */
  private static @Nullable Value useOriginal(
      Combiner combiner, MemoryAccess alloca, ObjectUses uses) {
    Instruction copy = uses.writes.get(0);
    Intrinsic intrinsic = Intrinsic.of(copy);
    if ((intrinsic != Intrinsic.MEMCPY && intrinsic != Intrinsic.MEMMOVE)
        || Pointers.stripCasts(copy.operand(0)) != alloca
        || !(copy.operand(1) instanceof Constant source)
        || !(Pointers.stripCasts(source) instanceof GlobalVariable original)
        || !original.isConstant()
        || original.type().addressSpace() != alloca.type().addressSpace()
        || original.threadLocalMode() != GlobalValue.ThreadLocalMode.NONE) {
      return null;
    }
    long size = Pointers.objectSize(alloca, combiner.layout());
    Align stated = original.alignment();
    if (size < 0
        || size > Pointers.objectSize(original, combiner.layout())
        || !(stated == null ? Align.ONE : stated).isAtLeast(alloca.alignment())) {
      return null;
    }
    combiner.erase(copy);
    uses.bookkeeping.forEach(combiner::erase);
    return combiner.build().cast(Opcode.BITCAST, original, alloca.type());
  }

  public static @Nullable Value freeOfNull(Combiner combiner, Call call) {
    return call.argumentCount() > 0 && Constants.isZero(call.argument(0)) && HeapCalls.isFree(call)
        ? combiner.erase(call)
        : null;
  }

  /**
   * Decides every test of the address at once, so that they agree; returns whether there was any.
   */
  private static boolean decideTests(Combiner combiner, ObjectUses uses) {
    for (Instruction test : uses.tests) {
      combiner.replaceAndErase(test, Constants.bool(test.type(), test.predicate() == Predicate.NE));
    }
    return !uses.tests.isEmpty();
  }
}
