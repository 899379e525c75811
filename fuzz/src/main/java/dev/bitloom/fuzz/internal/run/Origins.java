package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The {@link Origin} of each scalar in one frame of a run that is being steered. */
final class Origins {
  private final Run run;
  private final Steering steering;
  private final @Nullable Origin[] byId;

  Origins(Run run, Steering steering, IrFunction function, Lane[][] arguments) {
    this.run = run;
    this.steering = steering;
    this.byId = new Origin[function.valueIdLimit()];
    @Nullable Origin[] passed = run.passed;
    for (int i = 0; i < function.argumentCount(); i++) {
      byId[i] =
          passed != null
              ? passed[i]
              : arguments[i].length == 1 ? steering.ofArgument(i, arguments[i][0]) : null;
    }
  }

  @Nullable Origin of(Value value) {
    if (value instanceof Constant constant) {
      return value.type().isInteger() || value.type().isPointer()
          ? Origin.fixed(run.constants.of(constant)[0])
          : null;
    }
    return value instanceof Instruction || value instanceof Argument ? byId[value.id()] : null;
  }

  @Nullable Origin[] ofOperands(Instruction instruction) {
    @Nullable Origin[] operands = new Origin[instruction.operandCount()];
    Arrays.setAll(operands, i -> of(instruction.operand(i)));
    return operands;
  }

  void set(Value value, @Nullable Origin origin) {
    byId[value.id()] = origin;
  }

  /** Notes what an instruction has just given. */
  void note(Instruction instruction, Lane[][] operands, Lane[] result) {
    if (instruction.opcode() == Opcode.STORE) {
      steering.stored(operands[1][0], of(instruction.operand(0)));
    } else if (result.length != 1) {
      set(instruction, null);
    } else if (instruction.opcode() == Opcode.LOAD) {
      set(
          instruction,
          steering.ofLoad(operands[0][0], result[0], run.shapes.layout().isBigEndian()));
    } else if (instruction instanceof Call) {
      Origin returned = run.returned;
      set(
          instruction,
          returned != null && returned.lane().width() == result[0].width()
              ? returned
              : Origin.fixed(result[0]));
    } else {
      set(instruction, new Origin(result[0], instruction, ofOperands(instruction), null));
    }
  }
}
