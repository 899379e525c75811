package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.Visits;
import java.util.Arrays;

/**
 * Sums up in one number what a visit to an instruction would see: its expression, the conditions
 * above it, and the accesses before it. A visit is worth repeating only if that has changed. What
 * the number leaves out can cost a fold, and never makes one wrong.
 */
final class Fingerprints {
  private static final long FACTOR = 0x9E37_79B9_7F4A_7C15L;

  /** Folds tell only none, one, two and many uses apart. */
  private static final int MANY_USES = 3;

  private final FunctionContext context;
  private final Visits visits;

  /** By value: what its users see of it. */
  private long[] expressions;

  /** By block: the conditions that hold in it, and its accesses so far. */
  private final long[] conditions;

  private final long[] accesses;
  private int block;

  Fingerprints(FunctionContext context) {
    this.context = context;
    this.visits = context.visits();
    this.expressions = new long[context.function().valueIdLimit()];
    this.conditions = new long[context.function().blockIdLimit()];
    this.accesses = new long[conditions.length];
    for (Argument argument : context.function().arguments()) {
      expressions[argument.id()] =
          mix(
              mix(argument.id(), Math.min(argument.useCount(), MANY_USES)),
              (argument.attributes().has(AttributeKind.NON_NULL) ? 1 : 0)
                  | (argument.attributes().has(AttributeKind.NO_UNDEF) ? 2 : 0));
    }
  }

  /** Starts a block, after those that dominate it. */
  void enter(BasicBlock next) {
    block = next.id();
    BasicBlock only = next.singlePredecessor();
    BasicBlock above = only != null ? only : context.dominators().parent(next);
    long known = above == null ? 0 : conditions[above.id()];
    if (only != null && Blocks.isChoice(only.terminator())) {
      Value condition = only.terminator().operand(0);
      known = mix(known, condition.opcode().isCompare() ? shallow(condition) : name(condition));
    }
    conditions[block] = known;
    accesses[block] = only == null ? 0 : accesses[only.id()];
  }

  /**
   * Takes the block's next instruction, and says whether it differs from how its last visit of this
   * kind found it. That visit is then taken as made.
   */
  boolean isNew(Instruction instruction, Visits.Kind kind) {
    int id = instruction.id();
    if (id >= expressions.length) {
      expressions = Arrays.copyOf(expressions, 2 * id + 1);
    }
    long own = mix(id + 1L, (long) instruction.flags() << 8 | uses(instruction));
    Attachments attachments = instruction.attachments();
    for (int i = 0; i < attachments.size(); i++) {
      own = mix(own, attachments.nodeAt(i).id());
    }
    long whole = own;
    for (int i = 0; i < instruction.operandCount(); i++) {
      Value operand = instruction.operand(i);
      boolean isSummed =
          operand instanceof LocalValue
              && !(operand instanceof BasicBlock)
              && !(instruction instanceof Phi)
              && operand.id() < expressions.length;
      whole = mix(whole, isSummed ? expressions[operand.id()] : name(operand));
    }
    long seen = withSurroundings(instruction, own, whole);
    Use use = instruction.firstUse();
    if (use != null && use.next() == null) {
      seen = mix(seen, (long) use.user().id() << 32 | use.user().block().id());
    }
    return visits.record(id, seen, kind) || looksAtItsUsers(instruction);
  }

  /** Also notes what the users see: no analysis looks behind a load or an unknown call. */
  private long withSurroundings(Instruction instruction, long own, long whole) {
    int id = instruction.id();
    if (instruction instanceof MemoryAccess access) {
      expressions[id] = own;
      Instruction next = access.next();
      accesses[block] = mix(accesses[block], whole);
      return mix(accesses[block], next != null && next.opcode() == Opcode.BR ? shallow(next) : 0);
    }
    if (instruction instanceof Call call) {
      long attributes =
          (long) call.attributes().hashCode() << 32 ^ call.calleeAttributes().hashCode();
      boolean isIntrinsic = Intrinsic.of(call) != Intrinsic.NONE;
      expressions[id] = mix(isIntrinsic ? whole : own, attributes);
      if (!call.memoryEffects().mayWrite()) {
        return mix(mix(whole, attributes), isIntrinsic ? conditions[block] : 0);
      }
      if (Intrinsic.of(call) == Intrinsic.ASSUME) {
        conditions[block] = mix(conditions[block], whole);
      }
      accesses[block] = mix(accesses[block], expressions[id]);
      return mix(mix(whole, attributes), isIntrinsic ? accesses[block] : 0);
    }
    Opcode opcode = instruction.opcode();
    expressions[id] = opcode.isCompare() ? mix(whole, instruction.predicate().ordinal()) : whole;
    boolean ignoresConditions = opcode == Opcode.GETELEMENTPTR || opcode == Opcode.BITCAST;
    return ignoresConditions ? whole : mix(expressions[id], conditions[block]);
  }

  /** Whether the folds for an instruction go by what comes after it, which is not summed up. */
  private static boolean looksAtItsUsers(Instruction instruction) {
    return switch (instruction.opcode()) {
      case PHI, ALLOCA, FREEZE, UNREACHABLE, FENCE -> true;
      case CALL -> LibraryFunction.of((Call) instruction) != null;
      default -> false;
    };
  }

  private static int uses(Instruction instruction) {
    return Math.min(instruction.useCount(), MANY_USES);
  }

  private static long shallow(Value value) {
    long sum = name(value);
    for (int i = 0; i < value.operandCount(); i++) {
      sum = mix(sum, name(value.operand(i)));
    }
    return sum;
  }

  /** Blocks, other local values and constants are each numbered on their own. */
  private static long name(Value value) {
    return 4L * value.id()
        + (value instanceof BasicBlock ? 1 : value instanceof LocalValue ? 2 : 3);
  }

  private static long mix(long sum, long next) {
    long product = (sum * FACTOR + next) * FACTOR;
    return product ^ (product >>> 32);
  }
}
