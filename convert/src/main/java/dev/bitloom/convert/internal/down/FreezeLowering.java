package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import java.util.HashMap;
import java.util.Map;

/**
 * Before {@code freeze}, one value is picked for undef or poison by sending it through a volatile
 * store and load: no optimizer looks through those, and every target has them.
 */
final class FreezeLowering {
  private static final int MOST_MEMBERS = 256;

  private final Lowering lowering;

  private final Map<Type, Value> slots = new HashMap<>();

  private FreezeLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    if (lowering.lacks(Downgrade.FREEZE)) {
      lowering.forEachGlobal(
          global -> Lowering.forEachInstruction(global, new FreezeLowering(lowering)::lower));
    }
  }

  private void lower(Instruction freeze) {
    if (freeze.opcode() != Opcode.FREEZE) {
      return;
    }
    Value operand = freeze.operand(0);
    boolean isKept =
        operand instanceof UndefConstant || isWellDefined(operand) || !freeze.hasUses();
    lowering.count(
        !isKept && operand.type().isScalable() ? Downgrade.SCALABLE_FREEZE : Downgrade.FREEZE);
    Emitter.replace(
        freeze,
        operand instanceof UndefConstant
            ? operand.type().zero()
            : isKept || !operand.type().isSized() || operand.type().isScalable()
                ? operand
                : pinned(new Emitter(lowering, freeze), operand, MOST_MEMBERS));
  }

  static boolean isWellDefined(Value value) {
    if (value instanceof Argument argument) {
      return argument.attributes().has(AttributeKind.NO_UNDEF);
    }
    if (value instanceof Call call) {
      return call.hasResultAttribute(AttributeKind.NO_UNDEF);
    }
    return value instanceof Instruction made
        ? made.opcode() == Opcode.ALLOCA || made.attachments().has(MetadataKinds.NOUNDEF)
        : value instanceof IntConstant
            || value instanceof FloatConstant
            || value instanceof NullConstant
            || value instanceof DataConstant
            || value instanceof GlobalValue;
  }

  private Value pinned(Emitter code, Value value, long mostMembers) {
    Type type = value.type();
    if (type.isAggregate() && type.elementCount() <= mostMembers) {
      Value whole = type.zero();
      for (int i = 0; i < type.elementCount(); i++) {
        Value member =
            pinned(
                code,
                code.insert(Instructions.extractValue(value, i)),
                mostMembers / type.elementCount());
        whole = code.insert(Instructions.insertValue(whole, member, i));
      }
      return whole;
    }
    // A back end may trust the bits that pad a narrow integer in memory.
    int padding = type.scalarType().isInteger() ? -type.scalarBits() & (Byte.SIZE - 1) : 0;
    Type wide =
        padding == 0
            ? type
            : type.withScalarType(lowering.context.intType(type.scalarBits() + padding));
    Align alignment = lowering.module.dataLayout().abiAlignment(wide);
    Value slot = slots.computeIfAbsent(wide, unused -> code.slot(wide, alignment));
    code.insert(Instructions.store(code.cast(Opcode.ZEXT, value, wide), slot, alignment))
        .setOption(MemoryAccess.VOLATILE, true);
    MemoryAccess load = code.insert(Instructions.load(wide, slot, alignment));
    load.setOption(MemoryAccess.VOLATILE, true);
    return code.cast(Opcode.TRUNC, load, type);
  }
}
