package dev.bitloom.passes.internal.loop;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.Arrays;

/**
 * Regroups an operation on a varying and two invariant values, so that the invariant ones meet
 * before the loop.
 */
final class InvariantParts {
  private InvariantParts() {}

  static boolean split(Instruction outer, Loop loop, FunctionContext context, Instruction entry) {
    if (outer.opcode() == Opcode.GETELEMENTPTR) {
      return swapSteps(outer, loop, context, entry);
    }
    if (!outer.opcode().isIntegerBinary() || !outer.opcode().isCommutative()) {
      return false;
    }
    int side = loop.isInvariant(outer.operand(1)) ? 0 : 1;
    if (!(outer.operand(side) instanceof Instruction inner)
        || inner.opcode() != outer.opcode()
        || !inner.hasOneUse()
        || !loop.isInvariant(outer.operand(1 - side))) {
      return false;
    }
    int varying = loop.isInvariant(inner.operand(1)) ? 0 : 1;
    // A constant is better left outermost, where it becomes part of an address. And a narrow sum
    // needs its nsw to be widened.
    if (!loop.isInvariant(inner.operand(1 - varying))
        || outer.operand(1 - side) instanceof Constant
        || inner.operand(1 - varying) instanceof Constant
        || (outer.hasFlags(Flags.NSW)
            && outer.type().scalarBits() < context.layout().largestNativeWidth())) {
      return false;
    }
    int flags =
        outer.opcode() == Opcode.ADD ? outer.flags() & inner.flags() & Flags.NUW : Flags.NONE;
    Value both =
        new FoldingBuilder(context)
            .before(entry)
            .binary(outer.opcode(), inner.operand(1 - varying), outer.operand(1 - side), flags);
    outer.setOperand(0, inner.operand(varying));
    outer.setOperand(1, both);
    outer.setFlags(flags);
    DeadCode.eraseIfUnused(inner);
    return true;
  }

  /** {@code (base + varying) + invariant} becomes {@code (base + invariant) + varying}. */
  private static boolean swapSteps(
      Instruction outer, Loop loop, FunctionContext context, Instruction entry) {
    if (!(outer.operand(0) instanceof Instruction inner)
        || inner.opcode() != Opcode.GETELEMENTPTR
        || !inner.hasOneUse()
        || context.function().context().hasTypedPointers()
        || !loop.isInvariant(inner.operand(0))
        || loop.isInvariant(inner)
        || !outer.type().isPointer()
        || GepSteps.hasConstantIndices(outer)) {
      return false;
    }
    Value[] first = outer.operands();
    first[0] = inner.operand(0);
    if (!Arrays.stream(first).allMatch(loop::isInvariant)) {
      return false;
    }
    FoldingBuilder build = new FoldingBuilder(context);
    Value[] second = inner.operands();
    second[0] = build.before(entry).gep(outer.sourceElementType(), Flags.NONE, first);
    outer.replaceAllUsesWith(
        build.before(outer).gep(inner.sourceElementType(), Flags.NONE, second));
    DeadCode.eraseIfUnused(outer);
    return true;
  }
}
