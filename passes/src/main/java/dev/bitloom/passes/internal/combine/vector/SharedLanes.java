package dev.bitloom.passes.internal.combine.vector;

import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a lane from an operation that is computed anyway, and that agrees in that lane. */
public final class SharedLanes {
  private static final int MAX_USES = 8;

  private SharedLanes() {}

  /** The first lane of {@code x op y} is also that of {@code splat(x) op y}. */
  public static @Nullable Value firstLane(Combiner combiner, Instruction reader) {
    boolean readsFirstOnly =
        Constants.isZero(reader.operand(reader.opcode() == Opcode.EXTRACTELEMENT ? 1 : 2));
    if (!readsFirstOnly
        || !(reader.operand(0) instanceof Instruction operation)
        || !operation.opcode().isBinary()
        || !operation.hasOneUse()) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      for (Instruction splat : someUsers(operation.operand(side))) {
        if (splat.opcode() != Opcode.SHUFFLEVECTOR
            || splat.operand(0) != operation.operand(side)
            || !Constants.isZero(splat.operand(2))) {
          continue;
        }
        for (Instruction twin : someUsers(splat)) {
          if (differsOnlyIn(twin, operation, side, splat) && combiner.isAvailable(twin, reader)) {
            twin.setFlags(twin.flags() & operation.flags());
            twin.attach(MetadataKinds.FPMATH, null);
            combiner.revisit(twin);
            return combiner.setOperand(reader, 0, twin);
          }
        }
      }
    }
    return null;
  }

  private static boolean differsOnlyIn(
      Instruction twin, Instruction operation, int side, Value splat) {
    if (twin == operation || twin.opcode() != operation.opcode()) {
      return false;
    }
    Value shared = operation.operand(1 - side);
    return (twin.operand(side) == splat && twin.operand(1 - side) == shared)
        || (twin.opcode().isCommutative()
            && twin.operand(1 - side) == splat
            && twin.operand(side) == shared);
  }

  private static List<Instruction> someUsers(Value value) {
    List<Instruction> users = new ArrayList<>();
    for (Use use = value instanceof LocalValue local ? local.firstUse() : null;
        use != null && users.size() < MAX_USES;
        use = use.next()) {
      users.add(use.user());
    }
    return users;
  }
}
