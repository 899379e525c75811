package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.LegalIntegers;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** Computes the operand of an integer cast in the cast's own type, so that casts disappear. */
public final class Retyping {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_STEPS = 64;

  /** What {@link #dirtyBits} gives for an expression that cannot be widened. */
  private static final int IMPOSSIBLE = Integer.MAX_VALUE / 2;

  private final Combiner combiner;
  private final ValueFacts facts;
  private final Instruction root;
  private final Type type;
  private int stepsLeft = MAX_STEPS;

  /** How many casts from the new type would go. */
  private int castsSaved;

  private Retyping(Combiner combiner, Instruction root) {
    this.combiner = combiner;
    this.facts = combiner.facts();
    this.root = root;
    this.type = root.type();
  }

  public static @Nullable Value narrow(Combiner combiner, Instruction trunc) {
    Value source = trunc.operand(0);
    Retyping retyping = new Retyping(combiner, trunc);
    return retyping.isWorthTrying(source) && retyping.canNarrow(source, 0)
        ? retyping.rebuild(source)
        : null;
  }

  public static @Nullable Value widen(Combiner combiner, Instruction extension) {
    Value source = extension.operand(0);
    Retyping retyping = new Retyping(combiner, extension);
    Use use = extension.firstUse();
    if (!retyping.isWorthTrying(source)
        || source.type().isBoolOrBoolVector()
        || (extension.hasOneUse() && use != null && use.user().opcode() == Opcode.TRUNC)) {
      return null;
    }
    int dirty = retyping.dirtyBits(source, 0);
    boolean signed = extension.opcode() == Opcode.SEXT;
    if (dirty >= IMPOSSIBLE || (signed && (dirty > 0 || retyping.castsSaved == 0))) {
      return null;
    }
    Value wide = retyping.rebuild(source);
    int width = extension.type().scalarBits();
    int kept = source.type().scalarBits() - dirty;
    FoldingBuilder build = combiner.build().before(extension);
    if (signed) {
      return combiner.facts().signBits(wide, extension) > width - kept
          ? wide
          : build.binary(Opcode.ASHR, build.binary(Opcode.SHL, wide, width - kept), width - kept);
    }
    ApInt mask = ApInt.lowBits(width, kept);
    return combiner.facts().areBitsZero(wide, mask.not(), extension)
        ? wide
        : build.binary(Opcode.AND, wide, Constants.integer(wide.type(), mask));
  }

  private boolean isWorthTrying(Value source) {
    int width = type.scalarBits();
    boolean common =
        width < source.type().scalarBits() && (width == 8 || width == 16 || width == 32);
    return source instanceof Instruction
        && !source.opcode().isCast()
        && (type.isVector()
            || common
            || LegalIntegers.isNoWorse(combiner.layout(), source.type(), type));
  }

  /** Whether the value is to be had in the new type for nothing. */
  private boolean isFree(Value value) {
    if (isResize(value) && value.operand(0).type() == type) {
      castsSaved += value.hasOneUse() ? 1 : 0;
      return true;
    }
    return Immediates.isImmediate(value);
  }

  private boolean mayRebuild(Value value, int depth) {
    return value instanceof Instruction
        && value.hasOneUse()
        && depth < MAX_DEPTH
        && --stepsLeft >= 0;
  }

  private boolean canNarrow(Value value, int depth) {
    if (isFree(value)) {
      return true;
    }
    if (!mayRebuild(value, depth)) {
      return false;
    }
    if (isResize(value)) {
      return true;
    }
    boolean all =
        value.opcode().isIntegerBinary()
            || value.opcode() == Opcode.SELECT
            || value.opcode() == Opcode.PHI;
    for (int i = firstOperand(value); all && i < value.operandCount(); i++) {
      all = canNarrow(value.operand(i), depth + 1);
    }
    return all && ignoresHighBits((Instruction) value);
  }

  private boolean ignoresHighBits(Instruction step) {
    Opcode opcode = step.opcode();
    int width = type.scalarBits();
    int dropped = step.type().scalarBits() - width;
    if (opcode.isDivision()) {
      Value a = step.operand(0);
      Value b = step.operand(1);
      // A narrow signed division must also stay clear of the one quotient that overflows.
      return opcode == Opcode.UDIV || opcode == Opcode.UREM
          ? facts.knownBits(a, step).minLeadingZeros() >= dropped
              && facts.knownBits(b, step).minLeadingZeros() >= dropped
          : facts.signBits(b, step) > dropped
              && facts.signBits(a, step)
                  > dropped
                      + (facts.range(b, true, step).contains(ApInt.allOnes(width + dropped))
                          ? 1
                          : 0);
    }
    if (!opcode.isShift()) {
      return true;
    }
    int most = facts.knownBits(step.operand(1), step).unsignedMax().limitedValue(width);
    ApInt shiftedIn = ApInt.lowBits(width + dropped, most).shl(width);
    return most < width
        && switch (opcode) {
          case LSHR -> facts.areBitsZero(step.operand(0), shiftedIn, step);
          case ASHR -> facts.signBits(step.operand(0), step) > dropped;
          default -> true;
        };
  }

  /** How many of the value's high bits, all zero now, would hold junk if it were computed wider. */
  private int dirtyBits(Value value, int depth) {
    if (isFree(value)) {
      return 0;
    }
    if (!mayRebuild(value, depth)) {
      return IMPOSSIBLE;
    }
    return switch (value.opcode()) {
      case TRUNC, ZEXT, SEXT -> 0;
      case SHL, LSHR -> {
        int amount = Demands.amount(value);
        int dirty = amount < 0 ? IMPOSSIBLE : dirtyBits(value.operand(0), depth + 1);
        int moved = dirty + (value.opcode() == Opcode.SHL ? -amount : amount);
        yield dirty >= IMPOSSIBLE ? dirty : Math.max(0, Math.min(moved, value.type().scalarBits()));
      }
      case AND, OR, XOR -> dirtyBitsOfLogic(value, depth);
      case ADD, SUB, MUL, SELECT, PHI -> {
        boolean clean = true;
        for (int i = firstOperand(value); clean && i < value.operandCount(); i++) {
          clean = dirtyBits(value.operand(i), depth + 1) == 0;
        }
        yield clean ? 0 : IMPOSSIBLE;
      }
      default -> IMPOSSIBLE;
    };
  }

  private int dirtyBitsOfLogic(Value logic, int depth) {
    int left = dirtyBits(logic.operand(0), depth + 1);
    int right = left >= IMPOSSIBLE ? left : dirtyBits(logic.operand(1), depth + 1);
    int dirty = Math.max(left, right);
    if (dirty == 0 || dirty >= IMPOSSIBLE) {
      return dirty;
    }
    ApInt junk = ApInt.highBits(logic.type().scalarBits(), dirty);
    boolean othersZero = facts.areBitsZero(logic.operand(left > right ? 1 : 0), junk, root);
    if (logic.opcode() == Opcode.AND) {
      return othersZero ? Math.min(left, right) : dirty;
    }
    return othersZero ? dirty : IMPOSSIBLE;
  }

  private Value rebuild(Value value) {
    if (value instanceof Constant constant && Immediates.isImmediate(constant)) {
      return combiner.build().resize(constant, type, root.opcode() == Opcode.SEXT);
    }
    if (isResize(value)) {
      Value source = value.operand(0);
      return source.type() == type
          ? source
          : combiner
              .build()
              .before((Instruction) value)
              .resize(source, type, value.opcode() == Opcode.SEXT);
    }
    Instruction step = (Instruction) value;
    Value[] operands = step.operands();
    for (int i = firstOperand(step); i < operands.length; i++) {
      operands[i] = rebuild(operands[i]);
    }
    Instruction twin = twin(step, operands);
    twin.takeName(step);
    return combiner.build().before(step).insert(twin);
  }

  private Instruction twin(Instruction step, Value[] operands) {
    if (step instanceof Phi old) {
      Phi phi = Instructions.phi(type);
      for (int i = 0; i < operands.length; i++) {
        phi.addIncoming(operands[i], old.incomingBlock(i));
      }
      return phi;
    }
    if (step.opcode() == Opcode.SELECT) {
      Instruction select = Instructions.select(operands[0], operands[1], operands[2]);
      select.setAttachments(step.attachments());
      return select;
    }
    Instruction binary = Instructions.binary(step.opcode(), operands[0], operands[1]);
    binary.setFlags(root.opcode() == Opcode.TRUNC ? step.flags() & Flags.EXACT : Flags.NONE);
    return binary;
  }

  private static int firstOperand(Value step) {
    return step.opcode() == Opcode.SELECT ? 1 : 0;
  }

  private static boolean isResize(Value value) {
    return value.opcode() == Opcode.TRUNC
        || value.opcode() == Opcode.ZEXT
        || value.opcode() == Opcode.SEXT;
  }
}
