package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.InRange;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Remapper;

/** Lowers every constant that a module holds, in its metadata too. */
final class ConstantLowering extends Remapper {
  private final Lowering lowering;

  private ConstantLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    ConstantLowering step = new ConstantLowering(lowering);
    lowering.forEachGlobal(
        global -> {
          step.mapContent(global, global);
          Lowering.forEachInstruction(global, step::remap);
        });
    step.remapNamedMetadata(lowering.module);
  }

  @Override
  protected Constant replacement(Constant constant) {
    if (constant.isPoison() && lowering.lacks(Downgrade.POISON)) {
      lowering.count(Downgrade.POISON);
      return constant.type().undef();
    }
    if (constant instanceof InlineAsm asm && asm.hasOption(InlineAsm.UNWIND)) {
      lowering.require(Feature.ASM_UNWIND);
    } else if (constant instanceof SymbolConstant symbol) {
      return lowerSymbol(symbol);
    }
    return super.replacement(constant);
  }

  private Constant lowerSymbol(SymbolConstant symbol) {
    Constant pointer = symbol.constantOperand(0);
    if (lowering.lacks(Feature.of(symbol.kind()))) {
      if (symbol.kind() == SymbolConstant.Kind.NO_CFI) {
        lowering.count(Downgrade.NO_CFI);
        return pointer;
      }
      if (symbol.kind() == SymbolConstant.Kind.DSO_LOCAL_EQUIVALENT
          && ((GlobalValue) pointer).isDsoLocal()) {
        lowering.count(Downgrade.LOCAL_EQUIVALENT);
        return pointer;
      }
      lowering.require(Feature.of(symbol.kind()));
    }
    if (symbol.kind() == SymbolConstant.Kind.PTRAUTH
        && !symbol.constantOperand(symbol.operandCount() - 1).isZero()) {
      lowering.require(Feature.PTRAUTH_DEACTIVATION_SYMBOL);
    }
    return super.replacement(symbol);
  }

  @Override
  protected Constant rebuild(ConstantExpr expression, Constant[] operands) {
    Opcode opcode = expression.opcode();
    if (opcode == Opcode.GETELEMENTPTR) {
      InRange inRange = expression.inRange();
      if (inRange instanceof InRange.Offsets && lowering.lacks(Downgrade.INRANGE)) {
        lowering.count(Downgrade.INRANGE);
        inRange = null;
      }
      int flags = InstructionLowering.keptFlags(lowering, expression);
      return ConstantExpr.gep(expression.sourceElementType(), flags, inRange, operands);
    }
    if (opcode == Opcode.PTRTOADDR && lowering.lacks(Downgrade.PTRTOADDR)) {
      lowering.count(Downgrade.PTRTOADDR);
      return ConstantExpr.cast(Opcode.PTRTOINT, operands[0], expression.type());
    }
    if (opcode == Opcode.FNEG && lowering.lacks(Downgrade.FNEG)) {
      lowering.count(Downgrade.FNEG);
      Constant minusZero = InstructionLowering.minusZero(expression.type());
      return ConstantExpr.binary(Opcode.FSUB, minusZero, operands[0], Flags.NONE);
    }
    if (opcode == Opcode.SHUFFLEVECTOR && expression.type().isScalable()) {
      lowering.require(Feature.SCALABLE_SHUFFLE_CONSTANT);
    }
    return super.rebuild(expression, operands);
  }
}
