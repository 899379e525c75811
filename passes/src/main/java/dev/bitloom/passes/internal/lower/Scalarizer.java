package dev.bitloom.passes.internal.lower;

import com.google.common.collect.ImmutableList;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Leftovers;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.manager.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Does the operations on fixed vectors lane by lane. Vectors stay only where a call or a result
 * needs one.
 */
public final class Scalarizer implements FunctionPass {
  private static final int MOST_LANES = 256;

  private final boolean splitsAccesses;

  public Scalarizer(Parameters parameters) {
    this.splitsAccesses = parameters.flag("load-store", false);
  }

  @Override
  public Change run(FunctionContext context) {
    return Change.instructionsIf(new Run(context).all());
  }

  private static int laneCount(Type type) {
    return type.kind() == TypeKind.FIXED_VECTOR && type.elementCount() <= MOST_LANES
        ? (int) type.elementCount()
        : 0;
  }

  /** The work on one function. */
  private final class Run {
    private final FunctionContext context;
    private final FoldingBuilder build;
    private final Map<Value, Value[]> lanesOf = new HashMap<>();
    private final List<Instruction> replaced = new ArrayList<>();

    Run(FunctionContext context) {
      this.context = context;
      this.build = new FoldingBuilder(context);
    }

    boolean all() {
      for (BasicBlock block : context.dominators().graph().reversePostOrder()) {
        for (Instruction instruction : ImmutableList.copyOf(block)) {
          build.before(instruction);
          if (split(instruction)) {
            replaced.add(instruction);
          }
        }
      }
      replaced.stream().filter(Phi.class::isInstance).forEach(phi -> connect((Phi) phi));
      Leftovers leftovers = new Leftovers();
      for (Instruction instruction : replaced) {
        if (instruction.hasUses()) {
          Value whole = gathered(instruction);
          instruction.replaceAllUsesWith(whole);
          leftovers.add(whole);
        }
      }
      for (Instruction instruction : replaced) {
        instruction.erase();
      }
      leftovers.sweep();
      return !replaced.isEmpty();
    }

    private Value lane(Value value, int index) {
      Value[] lanes = lanesOf.get(value);
      return lanes != null
          ? lanes[index]
          : value.type().isVector() ? build.extractElement(value, index) : value;
    }

    private boolean split(Instruction whole) {
      if (whole.opcode() == Opcode.STORE) {
        return splitStore((MemoryAccess) whole);
      } else if (whole.opcode() == Opcode.EXTRACTELEMENT) {
        Value[] source = lanesOf.get(whole.operand(0));
        int index =
            whole.operand(1) instanceof IntConstant number
                ? number.value().limitedValue(MOST_LANES)
                : MOST_LANES;
        if (source != null && index < source.length) {
          whole.replaceAllUsesWith(source[index]);
        }
        return source != null && index < source.length;
      }
      Value[] lanes = new Value[laneCount(whole.type())];
      if (lanes.length == 0 || !canSplit(whole, lanes.length)) {
        return false;
      }
      Arrays.setAll(lanes, index -> scalar(whole, index));
      lanesOf.put(whole, lanes);
      return true;
    }

    private boolean canSplit(Instruction whole, int count) {
      return switch (whole.opcode()) {
        case LOAD -> canSplit((MemoryAccess) whole);
        case PHI ->
            whole.block().firstInsertionPoint() != null
                && whole.block().predecessors().stream()
                    .allMatch(
                        from ->
                            Blocks.isJump(from.terminator()) || Blocks.isChoice(from.terminator()));
        case INSERTELEMENT ->
            whole.operand(2) instanceof IntConstant index
                && index.value().limitedValue(count) < count;
        case SHUFFLEVECTOR -> laneCount(whole.operand(0).type()) > 0;
        case SELECT, FREEZE, FNEG, ICMP, FCMP -> true;
        default ->
            whole.opcode().isBinary()
                || (whole.opcode().isCast() && laneCount(whole.operand(0).type()) == count);
      };
    }

    /** Lanes that do not fill their bytes are packed, and have no address. */
    private boolean canSplit(MemoryAccess access) {
      Type lane = access.accessType().scalarType();
      return splitsAccesses
          && access.isSimple()
          && laneCount(access.accessType()) > 0
          && context.layout().sizeInBits(lane) == Byte.SIZE * context.layout().allocSize(lane);
    }

    private Value scalar(Instruction whole, int index) {
      Type type = whole.type().scalarType();
      return switch (whole.opcode()) {
        case LOAD ->
            build.load(
                type, address((MemoryAccess) whole, index), alignment((MemoryAccess) whole, index));
        case PHI -> build.insert(Instructions.phi(type));
        case INSERTELEMENT ->
            ((IntConstant) whole.operand(2)).longValue() == index
                ? whole.operand(1)
                : lane(whole.operand(0), index);
        case SHUFFLEVECTOR -> {
          int source = ShuffleMasks.lanes(whole)[index];
          int width = laneCount(whole.operand(0).type());
          yield source == ShuffleMasks.UNDEFINED
              ? type.undef()
              : lane(whole.operand(source / width), source % width);
        }
        default -> {
          Value[] operands = new Value[whole.operandCount()];
          Arrays.setAll(operands, i -> lane(whole.operand(i), index));
          Instruction part =
              whole.opcode().isCast()
                  ? Instructions.cast(whole.opcode(), operands[0], type)
                  : whole.copy(UnaryOperator.identity(), operands);
          part.setName("");
          yield build.insert(part);
        }
      };
    }

    private boolean splitStore(MemoryAccess store) {
      int count = canSplit(store) ? laneCount(store.accessType()) : 0;
      for (int index = 0; index < count; index++) {
        build.store(lane(store.operand(0), index), address(store, index), alignment(store, index));
      }
      return count > 0;
    }

    private Value address(MemoryAccess access, int index) {
      Type lane = access.accessType().scalarType();
      Value first = build.pointerTo(lane, access.pointer());
      return index == 0
          ? first
          : build.gep(
              lane, Flags.NONE, first, IntConstant.of(lane.context().intType(Integer.SIZE), index));
    }

    private Align alignment(MemoryAccess access, int index) {
      long offset = index * context.layout().allocSize(access.accessType().scalarType());
      return offset == 0
          ? access.alignment()
          : access.alignment().min(Align.of(Long.lowestOneBit(offset)));
    }

    private void connect(Phi whole) {
      Value[] lanes = Objects.requireNonNull(lanesOf.get(whole));
      for (int entry = 0; entry < whole.operandCount(); entry++) {
        BasicBlock from = whole.incomingBlock(entry);
        build.before(from.terminator());
        for (int index = 0; index < lanes.length; index++) {
          Phi phi = (Phi) lanes[index];
          phi.addIncoming(
              phi.indexOf(from) >= 0 ? phi.incomingValue(from) : lane(whole.operand(entry), index),
              from);
        }
      }
    }

    private Value gathered(Instruction whole) {
      build.before(
          whole instanceof Phi
              ? Objects.requireNonNull(whole.block().firstInsertionPoint())
              : whole);
      Value vector = whole.type().poison();
      Value[] lanes = Objects.requireNonNull(lanesOf.get(whole));
      for (int index = 0; index < lanes.length; index++) {
        vector = build.insertElement(vector, lanes[index], index);
      }
      return vector;
    }
  }
}
