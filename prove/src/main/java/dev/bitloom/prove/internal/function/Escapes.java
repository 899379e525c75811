package dev.bitloom.prove.internal.function;

import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Shares no code with the optimizer's analysis of captures, whose results it is there to judge. */
final class Escapes {
  private Escapes() {}

  /** Whether anything but the function's own accesses can get at a local. */
  static boolean mayEscape(Instruction alloca) {
    Set<Instruction> seen = new HashSet<>(List.of(alloca));
    Deque<Instruction> pending = new ArrayDeque<>(seen);
    for (Instruction pointer; (pointer = pending.poll()) != null; ) {
      for (Use use = pointer.firstUse(); use != null; use = use.next()) {
        Instruction user = use.user();
        if (derives(user.opcode())) {
          if (seen.add(user)) {
            pending.add(user);
          }
        } else if (!keepsToItself(user, use.index())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean keepsToItself(Instruction user, int operand) {
    if (user instanceof MemoryAccess access) {
      return access.isUnordered()
          && (access.opcode() == Opcode.LOAD || (access.opcode() == Opcode.STORE && operand == 1));
    }
    return switch (Intrinsic.of(user)) {
      case LIFETIME_START, LIFETIME_END -> true;
      case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE ->
          Constants.isZero(user.operand(3));
      default -> user.opcode() == Opcode.ICMP;
    };
  }

  /** Whether the result of an operation on pointers points where one of them does. */
  static boolean derives(Opcode opcode) {
    return opcode == Opcode.GETELEMENTPTR
        || opcode == Opcode.BITCAST
        || opcode == Opcode.PHI
        || opcode == Opcode.SELECT;
  }

  /** Whether a local is dead until a marker says otherwise. */
  static boolean startsDead(Instruction pointer) {
    for (Use use = pointer.firstUse(); use != null; use = use.next()) {
      if (Intrinsic.of(use.user()) == Intrinsic.LIFETIME_START
          || (use.user().opcode() == Opcode.BITCAST && startsDead(use.user()))) {
        return true;
      }
    }
    return false;
  }
}
