package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.BranchWeights;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.Arrays;

/** Turns {@code llvm.expect} into weights on the branches that it decides. */
public final class LowerExpect implements FunctionPass {
  private static final int LIKELY = 2000;

  @Override
  public Change run(FunctionContext context) {
    boolean changed = false;
    for (BasicBlock block : context.function()) {
      for (Instruction at : block) {
        Intrinsic intrinsic = Intrinsic.of(at);
        if (intrinsic == Intrinsic.EXPECT || intrinsic == Intrinsic.EXPECT_WITH_PROBABILITY) {
          if (at.operand(1) instanceof IntConstant expected) {
            double probability =
                intrinsic == Intrinsic.EXPECT || !(at.operand(2) instanceof FloatConstant given)
                    ? LIKELY / (LIKELY + 1.0)
                    : Double.longBitsToDouble(given.bits().longValue());
            weighUsers(at, expected, probability, new ConstantFold(context.layout()), 3);
          }
          at.replaceAllUsesWith(at.operand(0));
          at.erase();
          changed = true;
        }
      }
    }
    return Change.instructionsIf(changed);
  }

  private static void weighUsers(
      Instruction value, IntConstant expected, double probability, ConstantFold folder, int depth) {
    for (Instruction user : value.users()) {
      if (Blocks.isChoice(user) || (user.opcode() == Opcode.SELECT && user.operand(0) == value)) {
        weigh(user, expected, probability);
      } else if (depth > 0
          && Effects.isPure(user.opcode())
          && Arrays.stream(user.operands())
              .allMatch(operand -> operand == value || operand instanceof Constant)
          && folder.fold(
                  user,
                  Arrays.stream(user.operands())
                      .map(operand -> operand == value ? expected : (Constant) operand)
                      .toArray(Constant[]::new))
              instanceof IntConstant result) {
        weighUsers(user, result, probability, folder, depth - 1);
      }
    }
  }

  private static void weigh(Instruction choice, IntConstant expected, double probability) {
    int count = BranchWeights.countFor(choice);
    int likely = choice.opcode() != Opcode.SWITCH && expected.isZero() ? 1 : 0;
    for (int i = 0; choice.opcode() == Opcode.SWITCH && i < choice.caseCount(); i++) {
      likely = choice.caseValue(i) == expected ? i + 1 : likely;
    }
    IrContext ir = choice.context();
    Metadata[] operands = new Metadata[count + 1];
    operands[0] = MdString.of(ir, "branch_weights");
    for (int i = 0; i < count; i++) {
      double share = i == likely ? probability : (1 - probability) / (count - 1);
      operands[i + 1] =
          ValueMetadata.of(
              Constants.integer(
                  ir.intType(Integer.SIZE), Math.max(1, Math.round(share * (LIKELY + 1)))));
    }
    choice.attach(MetadataKinds.PROF, MdNode.tuple(ir, operands));
  }
}
