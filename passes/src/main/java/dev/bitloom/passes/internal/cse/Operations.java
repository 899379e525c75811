package dev.bitloom.passes.internal.cse;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Interner;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The latest instruction for each operation on the same operands, in either order if it may be. */
final class Operations {
  private @Nullable Instruction[] table = new Instruction[64];
  private int[] hashes = new int[64];
  private int size;

  @Nullable Instruction find(Instruction instruction) {
    return table[slotFor(instruction, hash(instruction))];
  }

  void put(Instruction instruction) {
    int hash = hash(instruction);
    int slot = slotFor(instruction, hash);
    size += table[slot] == null ? 1 : 0;
    table[slot] = instruction;
    hashes[slot] = hash;
    if (2 * size > table.length) {
      grow();
    }
  }

  private void grow() {
    @Nullable Instruction[] old = table;
    int[] oldHashes = hashes;
    table = new Instruction[4 * old.length];
    hashes = new int[table.length];
    for (int i = 0; i < old.length; i++) {
      Instruction instruction = old[i];
      if (instruction != null) {
        int slot = slotFor(instruction, oldHashes[i]);
        table[slot] = instruction;
        hashes[slot] = oldHashes[i];
      }
    }
  }

  private int slotFor(Instruction instruction, int hash) {
    int slot = hash & (table.length - 1);
    for (Instruction other;
        (other = table[slot]) != null
            && (hashes[slot] != hash || !areEqual(instruction, other)); ) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  static int hash(Instruction instruction) {
    int hash = Interner.mix(instruction.opcode().ordinal(), instruction.type().id());
    int next = 0;
    if (mayBeSwapped(instruction)) {
      int a = key(instruction.operand(next++));
      int b = key(instruction.operand(next++));
      hash = Interner.mix(Interner.mix(hash, Math.min(a, b)), Math.max(a, b));
    } else if (instruction.opcode() == Opcode.EXTRACTVALUE
        || instruction.opcode() == Opcode.INSERTVALUE) {
      hash = Interner.mix(hash, Arrays.hashCode(instruction.indices()));
    } else if (instruction.opcode() == Opcode.GETELEMENTPTR) {
      hash = Interner.mix(hash, instruction.sourceElementType().id());
    }
    while (next < instruction.operandCount()) {
      hash = Interner.mix(hash, key(instruction.operand(next++)));
    }
    return hash ^ (hash >>> 16);
  }

  private static int key(Value value) {
    return value instanceof MetadataValue wrapped
        ? wrapped.metadata().id()
        : value instanceof Constant ? ~value.id() : value.id();
  }

  private static boolean mayBeSwapped(Instruction instruction) {
    if (instruction instanceof Call call) {
      return call.attributes().parameterCount() == 0
          && switch (Intrinsic.of(call)) {
            case SMIN, SMAX, UMIN, UMAX, SADD_SAT, UADD_SAT, MINIMUM, MAXIMUM, FMA, FMULADD -> true;
            case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW, SMUL_WITH_OVERFLOW, UMUL_WITH_OVERFLOW ->
                true;
            default -> false;
          };
    }
    return instruction.opcode().isCommutative() || instruction.opcode().isCompare();
  }

  static boolean areEqual(Instruction a, Instruction b) {
    if (a.isSameOperationAs(b) && haveSameOperands(a, b, 0)) {
      return true;
    }
    return mayBeSwapped(a)
        && (a.opcode().isCompare()
            ? a.opcode() == b.opcode() && a.predicate() == b.predicate().swapped()
            : a.isSameOperationAs(b))
        && a.operand(0) == b.operand(1)
        && a.operand(1) == b.operand(0)
        && haveSameOperands(a, b, 2);
  }

  private static boolean haveSameOperands(Instruction a, Instruction b, int first) {
    for (int i = first; i < a.operandCount(); i++) {
      if (a.operand(i) != b.operand(i)
          && !(a.operand(i) instanceof MetadataValue x
              && b.operand(i) instanceof MetadataValue y
              && x.metadata() == y.metadata())) {
        return false;
      }
    }
    return true;
  }
}
