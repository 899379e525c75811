package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One activation of a function: its values, and the flow of control through its blocks. */
final class Frame {
  private static final Lane[] NOTHING = {};

  /** How many cases of a switch, or entries of a phi, are searched for the price of a step. */
  private static final int ENTRIES_IN_A_STEP = 64;

  private final Run run;
  private final IrFunction function;
  private final Lane[][] values;
  private final List<Allocation> allocas = new ArrayList<>();

  private @Nullable Origins origins;

  Frame(Run run, IrFunction function) {
    this.run = run;
    this.function = function;
    this.values = new Lane[function.valueIdLimit()][];
  }

  Lane[] execute(Lane[][] arguments) {
    AttributeList attributes = function.attributes();
    if (attributes.function().has(AttributeKind.STRICT_FP)
        || attributes.function().has("denormal-fp-math")
        || attributes.function().has("denormal-fp-math-f32")) {
      run.choices.doubt("the floating-point environment is not modelled");
    }
    for (int i = 0; i < function.argumentCount(); i++) {
      values[i] =
          run.promises.apply(attributes.parameter(i), function.argument(i).type(), arguments[i]);
    }
    origins = run.steering == null ? null : new Origins(run, run.steering, function, arguments);
    try {
      return result(runToReturn());
    } catch (Unwinding exception) {
      if (function.hasAttribute(AttributeKind.NO_UNWIND)) {
        throw Stop.undefined("a nounwind function unwinds");
      }
      throw exception;
    } finally {
      allocas.forEach(alloca -> alloca.setLive(false));
    }
  }

  private Instruction runToReturn() {
    Instruction at = requireNonNull(function.entryBlock().first());
    try {
      while (at.opcode() != Opcode.RET) {
        at = step(at);
      }
    } catch (Stop stop) {
      if (origins != null && stop.ending() != Trace.Ending.HALTED) {
        origins.failed(at);
      }
      throw stop;
    }
    return at;
  }

  /** Runs an instruction, and returns the one that comes next. */
  private Instruction step(Instruction at) {
    run.spend(1);
    if (at.opcode() == Opcode.INVOKE) {
      return invoke(at);
    } else if (!at.opcode().isTerminator()) {
      values[at.id()] = evaluate(at);
      return requireNonNull(at.next());
    }
    BasicBlock next = successor(at);
    if (origins != null && run.steering != null && Blocks.isChoice(at)) {
      run.steering.branched(at, next, origins.of(at.operand(0)));
    }
    return enter(next, at.block());
  }

  /** Makes the call, and returns the instruction that runs next. */
  private Instruction invoke(Instruction invoke) {
    try {
      values[invoke.id()] = evaluate(invoke);
      return enter(invoke.successor(0), invoke.block());
    } catch (Unwinding exception) {
      Instruction pad = enter(invoke.successor(1), invoke.block());
      values[pad.id()] = exception.landAt(pad, run);
      return requireNonNull(pad.next());
    }
  }

  private Lane[] result(Instruction ret) {
    if (function.hasAttribute(AttributeKind.NO_RETURN)) {
      throw Stop.undefined("a noreturn function returns");
    }
    run.returned = origins == null || ret.operandCount() == 0 ? null : origins.of(ret.operand(0));
    return ret.operandCount() == 0
        ? NOTHING
        : run.promises.apply(
            function.attributes().result(), ret.operand(0).type(), value(ret.operand(0)));
  }

  private Lane[] value(Value value) {
    if (value instanceof Constant constant) {
      return run.constants.of(constant);
    }
    return value instanceof MetadataValue || value instanceof BasicBlock
        ? NOTHING
        : values[value.id()];
  }

  private Lane[] evaluate(Instruction instruction) {
    if (instruction.opcode() == Opcode.VA_ARG) {
      throw Stop.unknown("va_arg is not interpreted");
    }
    Lane[][] operands = new Lane[instruction.operandCount()][];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = value(instruction.operand(i));
    }
    return origins == null
        ? evaluate(instruction, operands)
        : follow(instruction, operands, origins);
  }

  private Lane[] follow(Instruction instruction, Lane[][] operands, Origins known) {
    if (instruction instanceof Call) {
      run.passed = known.ofOperands(instruction);
      run.returned = null;
    }
    Lane[] result = evaluate(instruction, operands);
    known.note(instruction, operands, result);
    return result;
  }

  private Lane[] evaluate(Instruction instruction, Lane[][] operands) {
    if (instruction instanceof Call call) {
      if (Intrinsic.of(call) == Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL) {
        run.memory.aliasing.beginScopes();
      }
      return run.promises.apply(call, run.calls.call(call, operands));
    }
    if (!(instruction instanceof MemoryAccess access)) {
      return run.operations.apply(instruction, operands);
    }
    Lane[] result = run.accesses.apply(access, operands, this);
    if (access.opcode() == Opcode.ALLOCA) {
      allocas.add(requireNonNull(result[0].object()));
    }
    return run.promises.apply(access, result);
  }

  private BasicBlock successor(Instruction terminator) {
    return switch (terminator.opcode()) {
      case BR ->
          terminator.successor(
              terminator.isConditionalBranch() && condition(terminator).isZero() ? 1 : 0);
      case SWITCH -> switchTarget(terminator, condition(terminator));
      case RESUME -> throw new Unwinding(value(terminator.operand(0)));
      case INDIRECTBR -> indirectTarget(terminator);
      // So C marks a call that does not return with these arguments, though it may with others.
      case UNREACHABLE ->
          throw terminator.previous() instanceof Call call && run.endedWith(call)
              ? Stop.halted("a call")
              : Stop.undefined("unreachable is reached");
      default -> throw Stop.unknown(terminator.opcode().keyword() + " is not interpreted");
    };
  }

  private ApInt condition(Instruction branch) {
    return Choices.decisive(value(branch.operand(0))[0], "the condition of a branch");
  }

  private BasicBlock switchTarget(Instruction instruction, ApInt value) {
    run.spend(instruction.caseCount() / ENTRIES_IN_A_STEP);
    for (int i = 0; i < instruction.caseCount(); i++) {
      if (instruction.caseValue(i).value().equals(value)) {
        return instruction.caseTarget(i);
      }
    }
    return instruction.successor(0);
  }

  private BasicBlock indirectTarget(Instruction branch) {
    BasicBlock target = run.constants.blockAt(value(branch.operand(0))[0]);
    for (int i = 0; i < branch.successorCount(); i++) {
      if (branch.successor(i) == target) {
        return branch.successor(i);
      }
    }
    throw Stop.unknown("indirectbr goes to no listed block");
  }

  /** Gives a block's phis their values, all at once, and returns what follows them. */
  private Instruction enter(BasicBlock block, BasicBlock from) {
    if (!(block.first() instanceof Phi)) {
      return block.firstNonPhi();
    }
    List<Phi> phis = block.phis();
    run.spend(phis.size() * (1 + phis.get(0).operandCount() / ENTRIES_IN_A_STEP));
    Lane[][] incoming = new Lane[phis.size()][];
    Arrays.setAll(
        incoming, i -> run.operations.flagged(phis.get(i), value(phis.get(i).incomingValue(from))));
    for (int i = 0; i < incoming.length; i++) {
      values[phis.get(i).id()] = incoming[i];
    }
    Origins known = origins;
    if (known != null) {
      @Nullable Origin[] arriving =
          phis.stream().map(phi -> known.of(phi.incomingValue(from))).toArray(Origin[]::new);
      IntStream.range(0, arriving.length).forEach(i -> known.set(phis.get(i), arriving[i]));
    }
    return block.firstNonPhi();
  }
}
