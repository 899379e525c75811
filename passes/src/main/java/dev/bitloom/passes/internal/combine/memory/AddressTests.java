package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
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

/**
 * An alloca whose address is only ever tested for equality can be taken to lie wherever the other
 * pointers do not.
 */
public final class AddressTests {
  private AddressTests() {}

  /** Decides every test at once, so that they agree. */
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
