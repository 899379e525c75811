package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides tests of addresses by where their objects lie. */
public final class AddressTests {
  private static final int MAX_CHOICES = 2;

  private AddressTests() {}

  /**
   * An alloca whose address is only ever tested for equality can be taken to lie wherever the other
   * pointers do not. Decides every test at once, so that they agree.
   */
  public static @Nullable Value decide(Combiner combiner, Instruction compare) {
    for (int side = 0; side < 2 && compare.predicate().isEquality(); side++) {
      if (Pointers.stripSteps(compare.operand(side)) instanceof Instruction alloca
          && alloca.opcode() == Opcode.ALLOCA
          && !Pointers.isNullValid(compare.function(), alloca.type().addressSpace())
          && combiner.maySurvey(alloca)) {
        Set<Instruction> tests = new LinkedHashSet<>();
        if (Captures.forEachUse(alloca, (use, kind) -> keepsSecret(use, kind, tests))
            && tests.remove(compare)) {
          tests.forEach(test -> combiner.replaceAndErase(test, unequal(test)));
          return unequal(compare);
        }
      }
    }
    return null;
  }

  /**
   * What an allocator gives is null or a new object, so never in the frame or a private variable.
   */
  public static @Nullable Value heapAgainstFixed(Combiner combiner, Instruction compare) {
    for (int side = 0; side < 2 && compare.predicate().isEquality(); side++) {
      Value heap = compare.operand(side);
      if (heap.type().isPointer()
          && isFromHeap(heap, 0)
          && isInFixedObject(compare.operand(1 - side), combiner.layout(), 0)
          && !Pointers.isNullValid(compare.function(), heap.type().addressSpace())) {
        return unequal(compare);
      }
    }
    return null;
  }

  private static boolean isFromHeap(Value pointer, int depth) {
    return pointer.opcode() == Opcode.SELECT && depth < MAX_CHOICES
        ? isFromHeap(pointer.operand(1), depth + 1) && isFromHeap(pointer.operand(2), depth + 1)
        : pointer instanceof Call call && HeapCalls.isAllocation(call);
  }

  private static boolean isInFixedObject(Value pointer, DataLayout layout, int depth) {
    if (pointer.opcode() == Opcode.SELECT && depth < MAX_CHOICES) {
      return isInFixedObject(pointer.operand(1), layout, depth + 1)
          && isInFixedObject(pointer.operand(2), layout, depth + 1);
    }
    Pointers.Address address = Pointers.decompose(pointer, layout);
    // A dynamic loader may put thread-local and other libraries' variables on the heap.
    boolean isFixed =
        address.base() instanceof GlobalVariable variable
            ? variable.threadLocalMode() == GlobalValue.ThreadLocalMode.NONE
                && (variable.linkage().isLocal()
                    || variable.visibility() != GlobalValue.Visibility.DEFAULT)
            : Pointers.isInFixedFrame(address.base());
    return isFixed
        && address.offset() >= 0
        && address.offset() < Pointers.objectSize(address.base(), layout);
  }

  private static boolean keepsSecret(Use use, Captures.Kind kind, Set<Instruction> tests) {
    Instruction user = use.user();
    if (kind == Captures.Kind.COMPARES
        && user.opcode() == Opcode.ICMP
        && user.predicate().isEquality()) {
      // Two pointers into the object differ by their offsets, which tells nothing. One that
      // is derived in another way fails the search.
      if (!tests.add(user)) {
        tests.remove(user);
      }
      return true;
    }
    return kind == Captures.Kind.NONE
        ? Intrinsic.of(user) != Intrinsic.ASSUME
        : kind == Captures.Kind.DERIVES && isStep(user);
  }

  private static boolean isStep(Value pointer) {
    return pointer.opcode() == Opcode.GETELEMENTPTR || pointer.opcode() == Opcode.BITCAST;
  }

  private static Constant unequal(Instruction test) {
    return Constants.bool(test.type(), test.predicate() == Predicate.NE);
  }
}
