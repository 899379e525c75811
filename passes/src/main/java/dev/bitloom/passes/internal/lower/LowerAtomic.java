package dev.bitloom.passes.internal.lower;

import dev.bitloom.ir.AtomicOperation;
import dev.bitloom.ir.AtomicOrdering;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;

/** Makes atomic operations plain ones, which is right only for a program with one thread. */
public final class LowerAtomic implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    boolean changed = false;
    for (Instruction instruction : context.function().instructions()) {
      if (instruction instanceof MemoryAccess access && access.isAtomic()) {
        lower(access, new FoldingBuilder(context).before(access));
        changed = true;
      }
    }
    return Change.instructionsIf(changed);
  }

  private static void lower(MemoryAccess access, FoldingBuilder build) {
    switch (access.opcode()) {
      case FENCE -> access.erase();
      case LOAD, STORE -> access.setAtomic(AtomicOrdering.NOT_ATOMIC, "");
      default -> {
        Value operand = access.operand(1);
        MemoryAccess old = build.load(operand.type(), access.pointer(), access.alignment());
        Value result = old;
        Value stored;
        if (access.opcode() == Opcode.CMPXCHG) {
          Value matches = build.compare(Predicate.EQ, old, operand);
          stored = build.select(matches, access.operand(2), old);
          result = build.insertValue(build.insertValue(access.type().poison(), old, 0), matches, 1);
        } else {
          stored = updated(access.operation(), old, operand, build);
        }
        old.setOption(MemoryAccess.VOLATILE, access.isVolatile());
        build
            .store(stored, access.pointer(), access.alignment())
            .setOption(MemoryAccess.VOLATILE, access.isVolatile());
        access.replaceAllUsesWith(result);
        access.erase();
      }
    }
  }

  private static Value updated(
      AtomicOperation operation, Value old, Value operand, FoldingBuilder build) {
    return switch (operation) {
      case XCHG -> operand;
      case ADD, SUB, AND, OR, XOR, FADD, FSUB ->
          build.binary(Opcode.valueOf(operation.name()), old, operand);
      case NAND -> build.not(build.binary(Opcode.AND, old, operand));
      case MAX -> build.select(build.compare(Predicate.SGT, old, operand), old, operand);
      case MIN -> build.select(build.compare(Predicate.SLT, old, operand), old, operand);
      case UMAX -> build.select(build.compare(Predicate.UGT, old, operand), old, operand);
      case UMIN -> build.select(build.compare(Predicate.ULT, old, operand), old, operand);
      case FMAX -> build.intrinsic(Intrinsic.MAXNUM, Flags.NONE, old, operand);
      case FMIN -> build.intrinsic(Intrinsic.MINNUM, Flags.NONE, old, operand);
      case FMAXIMUM -> build.intrinsic(Intrinsic.MAXIMUM, Flags.NONE, old, operand);
      case FMINIMUM -> build.intrinsic(Intrinsic.MINIMUM, Flags.NONE, old, operand);
      case UINC_WRAP ->
          build.select(
              build.compare(Predicate.UGE, old, operand),
              old.type().zero(),
              build.binary(Opcode.ADD, old, 1));
      case UDEC_WRAP -> {
        Value less = build.binary(Opcode.SUB, old, 1);
        yield build.select(build.compare(Predicate.ULT, less, operand), less, operand);
      }
      case USUB_COND, USUB_SAT ->
          build.select(
              build.compare(Predicate.UGE, old, operand),
              build.binary(Opcode.SUB, old, operand),
              operation == AtomicOperation.USUB_SAT ? old.type().zero() : old);
    };
  }
}
