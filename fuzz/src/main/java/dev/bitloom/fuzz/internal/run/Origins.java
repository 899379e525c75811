package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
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

  /** Looks for the operand that has stopped the run at an instruction. */
  void failed(Instruction instruction) {
    boolean isCall = instruction instanceof Call;
    if (instruction instanceof Call call
        && call.calledFunction() != null
        && !call.calledFunction().isDeclaration()) {
      // Unless it was an argument, the callee's frame has done so.
      isCall = false;
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      Origin operand =
          instruction.operand(i) instanceof Constant ? null : of(instruction.operand(i));
      if (operand == null) {
        continue;
      }
      Lane lane = operand.lane();
      boolean isAddress =
          instruction instanceof MemoryAccess access
              ? i == access.pointerIndex()
              : isCall && instruction.operand(i).type().isPointer() && lane.object() == null;
      if (isAddress && isFine(instruction, lane)) {
        Lane loaded = Lane.of(ApInt.allOnes(run.shapes.width(instruction.type())));
        Origin value = steering.ofLoad(lane, loaded, run.shapes.layout().isBigEndian());
        steering.failed(
            instruction,
            (input, random) ->
                value.steer(ApInt.of(loaded.width(), random.nextInt(2)), input, random));
      } else if (isAddress || lane.isPoison()) {
        steering.failed(instruction, operand::mend);
      } else if (Intrinsic.of(instruction) == Intrinsic.ASSUME
          || (instruction.opcode().isDivision() && i == 1)
          || (isCall && i == 2 && instruction.operand(i).type().isInteger())) {
        steering.failed(
            instruction, (input, random) -> operand.steer(ApInt.one(lane.width()), input, random));
      }
    }
  }

  /** Whether a load has broken its range, rather than missed its object. */
  private static boolean isFine(Instruction access, Lane pointer) {
    Allocation object = pointer.object();
    return access.opcode() == Opcode.LOAD
        && access.type().isInteger()
        && access.attachments().has(MetadataKinds.RANGE)
        && object != null
        && object.holds(pointer.bits(), 1)
        && pointer.isExact();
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
