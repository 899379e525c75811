package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.IntrinsicNames;
import dev.bitloom.convert.internal.backend.TargetCalls;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** The older forms of targets' intrinsics that got a new name or other operands. */
final class FormerIntrinsics {
  private FormerIntrinsics() {}

  /** Null if the release has no form of it. */
  static @Nullable Value rewrite(String fullName, Call call, Emitter code, TargetCalls older) {
    String name = fullName.substring(Intrinsic.PREFIX.length());
    return switch (name) {
      case "nvvm.barrier.cta.red.and.aligned.all" -> vote("and", call, code, older);
      case "nvvm.barrier.cta.red.or.aligned.all" -> vote("or", call, code, older);
      case "nvvm.barrier.cta.red.popc.aligned.all" -> vote("popc", call, code, older);
      case "nvvm.fabs", "nvvm.fabs.ftz", "nvvm.ex2.approx", "nvvm.ex2.approx.ftz" ->
          call.type().isFloat() && call.type().scalarBits() >= Float.SIZE
              ? older.call(
                  fullName + (call.type().scalarBits() == Float.SIZE ? ".f" : ".d"),
                  call.type(),
                  call.arguments())
              : null;
      // The general intrinsics were these instructions until they learnt to handle subnormals.
      case "amdgcn.exp2" ->
          code.intrinsic(Intrinsic.EXP2, call.type(), call.flags(), call.arguments());
      case "amdgcn.log" ->
          code.intrinsic(Intrinsic.LOG2, call.type(), call.flags(), call.arguments());
      case "x86.rdtscp" -> timeStamp(call, code, older);

      default -> {
        String former = IntrinsicNames.formerTargetName(fullName);
        yield former == null ? null : older.call(former, call.type(), call.arguments());
      }
    };
  }

  /** Only barrier 0 could reduce, and it took and gave integers. */
  private static @Nullable Value vote(
      String operation, Call call, Emitter code, TargetCalls older) {
    Type word = code.context.intType(Integer.SIZE);
    Value result =
        Constants.isZero(call.argument(0))
            ? older.call(
                "llvm.nvvm.barrier0." + operation,
                word,
                code.cast(Opcode.ZEXT, call.argument(1), word))
            : null;
    return result == null || call.type() == word
        ? result
        : code.compare(Predicate.NE, result, word.zero());
  }

  /** It wrote the processor's number through a pointer. */
  private static Value timeStamp(Call call, Emitter code, TargetCalls older) {
    Type number = call.type().part(1);
    MemoryAccess slot = code.slot(number);
    Value time =
        older.callAs(
            "llvm.x86.rdtscp",
            call.type().part(0),
            code.pointerTo(code.context.intType(Byte.SIZE), slot));
    return code.pair(
        call.type(), time, code.insert(Instructions.load(number, slot, slot.alignment())));
  }
}
