package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.Relocations;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.Merging;
import org.jspecify.annotations.Nullable;

/** Intrinsics and atomics whose result another instruction undoes or repeats. */
public final class IntrinsicPairs {
  private IntrinsicPairs() {}

  public static @Nullable Value productOfNegated(Combiner combiner, Call product) {
    Value left = product.argument(0);
    Value right = product.argument(1);
    if (left.opcode() != Opcode.FNEG || right.opcode() != Opcode.FNEG) {
      return null;
    }
    Merging.dropPromises(product);
    combiner.setOperand(product, 0, left.operand(0));
    return combiner.setOperand(product, 1, right.operand(0));
  }

  /** A pointer that was just signed with a key and discriminator passes the check for those. */
  public static @Nullable Value checkOfSigned(Combiner combiner, Call check) {
    if (!(check.argument(0) instanceof Call signing)
        || Intrinsic.of(signing) != Intrinsic.PTRAUTH_SIGN
        || check.hasBundles()
        || signing.hasBundles()
        || signing.argument(1) != check.argument(1)
        || signing.argument(2) != check.argument(2)) {
      return null;
    }
    Value pointer = signing.argument(0);
    return combiner.replaceAndErase(
        check,
        Intrinsic.of(check) == Intrinsic.PTRAUTH_AUTH
            ? pointer
            : combiner
                .build()
                .intrinsic(
                    Intrinsic.PTRAUTH_SIGN,
                    new Type[0],
                    Flags.NONE,
                    pointer,
                    check.argument(3),
                    check.argument(4)));
  }

  /** A collector moves only objects, so null and undefined pointers stay as they are. */
  public static @Nullable Value relocationOfNothing(Combiner combiner, Call relocation) {
    Value original = Relocations.original(relocation);
    return original != null
            && original.type() == relocation.type()
            && (original instanceof UndefConstant || Constants.isZero(original))
        ? original
        : null;
  }

  /** A strong exchange succeeds just when it finds what it expects. */
  public static @Nullable Value exchangeSucceeded(Combiner combiner, Instruction compare) {
    for (int side = 0; side < 2 && compare.predicate() == Predicate.EQ; side++) {
      Value found = compare.operand(side);
      if (found.opcode() == Opcode.EXTRACTVALUE
          && found.indices()[0] == 0
          && found.operand(0) instanceof MemoryAccess exchange
          && exchange.opcode() == Opcode.CMPXCHG
          && !exchange.hasOption(MemoryAccess.WEAK)
          && exchange.operand(1) == compare.operand(1 - side)) {
        return combiner.build().extractValue(exchange, 1);
      }
    }
    return null;
  }

  /** An exchange that succeeds has found what it expected. */
  public static @Nullable Value selectByExchange(Combiner combiner, Instruction select) {
    Value success = select.operand(0);
    Value exchange = success.opcode() == Opcode.EXTRACTVALUE ? success.operand(0) : success;
    for (int arm = 1;
        arm <= 2 && exchange.opcode() == Opcode.CMPXCHG && select.type().isInteger();
        arm++) {
      Value found = select.operand(arm);
      if (found.opcode() == Opcode.EXTRACTVALUE
          && found.operand(0) == exchange
          && found.indices()[0] == 0
          && select.operand(3 - arm) == exchange.operand(1)) {
        return select.operand(2);
      }
    }
    return null;
  }
}
