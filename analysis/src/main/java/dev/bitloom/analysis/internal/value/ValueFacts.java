package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about the values of one function. Each answer holds for all lanes of a vector,
 * and says nothing of a value that is poison.
 *
 * <p>The context is the instruction at which an answer must hold, so that the conditions that
 * dominate it count. With a null context the answer holds wherever the value does.
 */
public final class ValueFacts {
  /** How many operations deep a question is followed. */
  static final int MAX_DEPTH = 6;

  /** A phi with more entries is not looked through. */
  static final int MAX_PHI_ENTRIES = 16;

  final IrFunction function;
  final DataLayout layout;
  final Conditions conditions;
  final FactCache cache;
  final BitFacts bits = new BitFacts(this);
  final RangeFacts ranges = new RangeFacts(this);
  final NonZeroFacts nonZero = new NonZeroFacts(this);
  final OrderFacts order = new OrderFacts(this);
  final FloatFacts floats = new FloatFacts(this);
  private final ShapeFacts shapes = new ShapeFacts(this);
  private final SafetyFacts safety = new SafetyFacts(this);
  private final Map<FloatFormat, Denormals> denormalInputs = new EnumMap<>(FloatFormat.class);
  private final Map<FloatFormat, Denormals> denormalOutputs = new EnumMap<>(FloatFormat.class);

  /** Each instruction on trial, followed by the place that it stands for. */
  private final List<Instruction> trials = new ArrayList<>();

  public ValueFacts(IrFunction function, Supplier<DominatorTree> dominators) {
    this.function = function;
    this.layout = function.module().dataLayout();
    this.cache = new FactCache(function);
    this.conditions = new Conditions(function, dominators, cache);
  }

  /**
   * Says that many questions will have this context, so that their answers are worth remembering.
   * The caller must then call {@link #forget} whenever it changes the function.
   */
  public void focusOn(Instruction context) {
    cache.moveTo(context);
    // An assumption tells the instructions of one block apart.
    if (conditions.hasAssumption(context.block())) {
      cache.leaveBlock();
    }
  }

  public void forget() {
    cache.forget();
  }

  /**
   * Until {@link #endTrial}, answers for an instruction that will never run are those for a place.
   */
  public void beginTrial(Instruction trial, Instruction place) {
    Instruction real = Objects.requireNonNull(placed(place));
    trials.add(trial);
    trials.add(real);
  }

  public void endTrial() {
    trials.remove(trials.size() - 1);
    trials.remove(trials.size() - 1);
  }

  /** The known bits of an integer or a pointer. */
  public KnownBits knownBits(Value value, @Nullable Instruction context) {
    return bits.of(value, placed(context), 0);
  }

  /** The same, for a caller that has itself come this deep and wants less work done. */
  public KnownBits knownBits(Value value, @Nullable Instruction context, int depth) {
    return bits.of(value, placed(context), depth);
  }

  public boolean areBitsZero(Value value, ApInt mask, @Nullable Instruction context) {
    return mask.isSubsetOf(knownBits(value, context).zeros());
  }

  /** How many of an integer's highest bits are known to be equal; at least 1. */
  public int signBits(Value value, @Nullable Instruction context) {
    return shapes.signBits(value, placed(context), 0);
  }

  /** A range for an integer, as tight as can be found in the signed or the unsigned order. */
  public IntRange range(Value value, boolean signed, @Nullable Instruction context) {
    return range(value, knownBits(value, context), signed, context);
  }

  /** The same, for a caller that has the value's known bits already. */
  public IntRange range(
      Value value, KnownBits known, boolean signed, @Nullable Instruction context) {
    return RangeFacts.within(ranges.of(value, placed(context), 0), known, signed);
  }

  public boolean isNonNegative(Value value, @Nullable Instruction context) {
    return knownBits(value, context).isNonNegative()
        || ranges.of(value, placed(context), 0).isNonNegative();
  }

  public boolean isNegative(Value value, @Nullable Instruction context) {
    return range(value, true, context).signedMax().isNegative();
  }

  /** Whether an integer is not zero, or a pointer not null. */
  public boolean isNonZero(Value value, @Nullable Instruction context) {
    return nonZero.of(value, placed(context), 0);
  }

  public boolean isPowerOfTwo(Value value, boolean orZero, @Nullable Instruction context) {
    return shapes.isPowerOfTwo(value, orZero, placed(context), 0);
  }

  public boolean haveNoCommonBits(Value a, Value b, @Nullable Instruction context) {
    return shapes.haveNoCommonBits(a, b, placed(context));
  }

  /** Whether an add, sub, mul or shl of these operands wraps. */
  public Overflow overflow(
      Opcode opcode, boolean signed, Value a, Value b, @Nullable Instruction context) {
    return order.overflow(opcode, signed, a, b, placed(context));
  }

  public boolean neverOverflows(
      Opcode opcode, boolean signed, Value a, Value b, @Nullable Instruction context) {
    return overflow(opcode, signed, a, b, context) == Overflow.NEVER;
  }

  /** The result of an icmp or fcmp of these operands, or null if it is not known. */
  public @Nullable Boolean compare(
      Predicate predicate, Value a, Value b, @Nullable Instruction context) {
    return compare(predicate, Flags.NONE, a, b, context);
  }

  /** The same for a compare that has these flags. */
  public @Nullable Boolean compare(
      Predicate predicate, int flags, Value a, Value b, @Nullable Instruction context) {
    Relation asked = new Relation(predicate, a, b);
    return order.decide(a instanceof Constant ? asked.swapped() : asked, flags, placed(context));
  }

  /** The truth of a boolean at the context, by the conditions that dominate it; else null. */
  public @Nullable Boolean truthAt(Value condition, Instruction context) {
    return truthAt(Relation.of(condition, true), context);
  }

  public @Nullable Boolean truthAt(Relation relation, Instruction context) {
    return order.byConditions(relation, placed(context));
  }

  /** The truth of {@code other} in each lane where {@code condition} has the given one, or null. */
  public @Nullable Boolean implies(Value condition, boolean truth, Value other) {
    return condition.type() == other.type() ? Implications.of(condition, truth, other, this) : null;
  }

  /** The {@link FloatClass}es that a float can be in. */
  public int floatClasses(Value value, @Nullable Instruction context) {
    return floats.of(value, placed(context), 0);
  }

  /** The classes of a float operand for which a float result can be in the wanted ones. */
  public int classesLeadingTo(
      Value result, Value operand, int wanted, @Nullable Instruction context) {
    return floats.leadingTo(result, operand, wanted, placed(context));
  }

  /** Whether a float is in none of these {@link FloatClass}es. */
  public boolean isNever(Value value, int classes, @Nullable Instruction context) {
    return (floatClasses(value, context) & classes) == 0;
  }

  /** Whether a float's sign bit is set, even if it is a NaN; null if that is not known. */
  public @Nullable Boolean floatSign(Value value, @Nullable Instruction context) {
    return floats.sign(value, placed(context), 0);
  }

  /** How the function reads the subnormal numbers of a float type. */
  public Denormals denormalInputs(Type type) {
    FloatFormat format = type.floatFormat();
    Denormals inputs = denormalInputs.get(format);
    if (inputs == null) {
      inputs = Denormals.ofInputs(function, format);
      denormalInputs.put(format, inputs);
    }
    return inputs;
  }

  /** How it may write them. */
  Denormals denormalOutputs(FloatFormat format) {
    Denormals outputs = denormalOutputs.get(format);
    if (outputs == null) {
      outputs = Denormals.ofOutputs(function, format);
      denormalOutputs.put(format, outputs);
    }
    return outputs;
  }

  public boolean isNotPoison(Value value, @Nullable Instruction context) {
    return isDefined(value, SafetyFacts.POISON, placed(context));
  }

  /** Whether every use of the value sees the same bits, or else poison. */
  public boolean isNotUndef(Value value, @Nullable Instruction context) {
    return isDefined(value, SafetyFacts.UNDEF, placed(context));
  }

  public boolean isNotUndefOrPoison(Value value, @Nullable Instruction context) {
    return isDefined(value, SafetyFacts.UNDEF | SafetyFacts.POISON, placed(context));
  }

  private boolean isDefined(Value value, int faults, @Nullable Instruction context) {
    cache.relyOn(context);
    return safety.isDefined(value, faults, context, 0);
  }

  public Align alignment(Value pointer, @Nullable Instruction context) {
    return Align.ofLog2(Math.min(knownBits(pointer, context).minTrailingZeros(), Align.MAX.log2()));
  }

  /** Whether a load of this many bytes, so aligned, may be added where the program has none. */
  public boolean isSafeToLoad(
      Value pointer, long size, Align alignment, @Nullable Instruction context) {
    return Permissions.mayAddLoads(function)
        && safety.isDereferenceable(pointer, size, placed(context), 0)
        && alignment(pointer, context).isAtLeast(alignment);
  }

  /** Whether the instruction, with the operands that it has, could safely run at the context. */
  public boolean isSpeculatable(Instruction instruction, @Nullable Instruction context) {
    return Effects.isSpeculatable(instruction)
        || safety.isSpeculatable(instruction, placed(context));
  }

  /** The width of an integer or a pointer, or of each lane. */
  int widthOf(Value value) {
    Type type = value.type();
    return type.isPointerOrPointerVector()
        ? layout.pointerBits(type.addressSpace())
        : type.scalarBits();
  }

  /** The depth for a phi's entries: they are many and may loop, so only a glance is taken. */
  static int depthOfEntries(int depth) {
    return Math.max(depth + 1, MAX_DEPTH - 1);
  }

  private @Nullable Instruction placed(@Nullable Instruction context) {
    if (!trials.isEmpty() && context == trials.get(trials.size() - 2)) {
      return trials.get(trials.size() - 1);
    }
    return context != null && context.isAttached() ? context : null;
  }
}
