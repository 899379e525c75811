package dev.bitloom.passes.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.Denormals;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.analysis.internal.value.Poison;
import dev.bitloom.analysis.internal.value.Relation;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.LegalIntegers;
import dev.bitloom.passes.internal.combine.RuleInfo;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs the compiled rules on one function, and gives them its analyses and its builder. */
public final class Rewriter {
  final Combiner combiner;
  private final ValueFacts facts;
  final FoldingBuilder builder;
  private final ResultLanes results = new ResultLanes();
  private @Nullable Instruction root;

  public Rewriter(Combiner combiner) {
    this.combiner = combiner;
    facts = combiner.facts();
    builder = combiner.build();
  }

  /** Every fold, and every rule with the line of its first rewrite. */
  public static List<RuleInfo> rules() {
    Map<String, RuleInfo> first = new TreeMap<>();
    int[] sizes = RuleTables.sizes();
    for (int family = 0; family < sizes.length; family++) {
      for (int i = 0; i < sizes[family]; i++) {
        RuleInfo rule = RuleTables.info(family, i);
        first.merge(rule.name(), rule, (a, b) -> a.line() <= b.line() ? a : b);
      }
    }
    return List.copyOf(first.values());
  }

  /** Tries one rewrite. */
  @Nullable Value apply(int family, int rule, Instruction instruction) {
    if (family != RuleTables.FOLDS) {
      root = instruction;
      return RuleTables.apply(family, rule, this, instruction);
    }
    // A rule asks for leave once it has matched; a fold cannot be stopped halfway.
    if (combiner.log().isRestricted() && !combiner.log().allows(JavaFolds.info(rule))) {
      return null;
    }
    Value result = JavaFolds.apply(rule, this, instruction);
    if (result != null) {
      combiner.fire(JavaFolds.info(rule));
    }
    return result;
  }

  boolean fire(RuleInfo rule) {
    return combiner.fire(rule);
  }

  boolean has(Intrinsic intrinsic) {
    return intrinsic.existsIn(combiner.release());
  }

  boolean has(Opcode opcode) {
    return opcode.releases().contains(combiner.release());
  }

  /** Whether an {@code or} is disjoint, or a cast nneg: by its flag, where the release has that. */
  boolean keepsPromise(Value value) {
    boolean isOr = value.opcode() == Opcode.OR;
    int flag = isOr ? Flags.DISJOINT : Flags.NNEG;
    if (Flags.restrict(value.opcode(), value.type(), flag) != Flags.NONE) {
      return value.hasFlags(flag);
    }
    return isOr
        ? haveNoCommonBits(value.operand(0), value.operand(1))
        : isNonNegative(value.operand(0));
  }

  boolean isDesirable(int from, int to) {
    return LegalIntegers.isDesirable(combiner.layout(), from, to);
  }

  int indexWidth(Value pointer) {
    return combiner.layout().indexBits(pointer.type().addressSpace());
  }

  /** Whether a pointer is no wider than an index. */
  boolean isFlat(Value pointer) {
    return combiner.layout().pointerBits(pointer.type().addressSpace()) == indexWidth(pointer);
  }

  boolean isIntegral(Value pointer) {
    return !combiner.layout().isNonIntegral(pointer.type().addressSpace());
  }

  /** An element's size in bytes; -1 if it is not fixed, or too large for the pointer's indices. */
  long sizeOf(Type element, Value pointer) {
    long size = Pointers.fixedSize(element, combiner.layout());
    return Long.SIZE - Long.numberOfLeadingZeros(size) <= indexWidth(pointer) ? size : -1;
  }

  boolean keepsSubnormals(Value value) {
    return facts.denormalInputs(value.type()) == Denormals.IEEE
        && Denormals.ofOutputs(combiner.context().function(), value.type().floatFormat())
            == Denormals.IEEE;
  }

  boolean mayAddFloatCode(Value unused) {
    return Permissions.mayAddFloatCode(combiner.context().function());
  }

  ApInt zeros(Value value) {
    return facts.knownBits(value, root).zeros();
  }

  ApInt ones(Value value) {
    return facts.knownBits(value, root).ones();
  }

  int signBits(Value value) {
    return facts.signBits(value, root);
  }

  ApInt lowest(Value value, boolean signed) {
    IntRange range = facts.range(value, signed, root);
    return signed ? range.signedMin() : range.unsignedMin();
  }

  ApInt highest(Value value, boolean signed) {
    IntRange range = facts.range(value, signed, root);
    return signed ? range.signedMax() : range.unsignedMax();
  }

  boolean isNonZero(Value value) {
    return facts.isNonZero(value, root);
  }

  boolean isNonNegative(Value value) {
    return facts.isNonNegative(value, root);
  }

  boolean isNegative(Value value) {
    return facts.isNegative(value, root);
  }

  boolean isPowerOfTwo(Value value, boolean orZero) {
    return facts.isPowerOfTwo(value, orZero, root);
  }

  boolean haveNoCommonBits(Value a, Value b) {
    return facts.haveNoCommonBits(a, b, root);
  }

  boolean isKnown(int predicate, Value a, Value b) {
    if (PredicateCodes.isAlways(predicate) || PredicateCodes.isNever(predicate)) {
      return PredicateCodes.isAlways(predicate);
    }
    return Boolean.TRUE.equals(facts.compare(PredicateCodes.toPredicate(predicate), a, b, root));
  }

  /**
   * Whether a branch or an assumption says so, which costs less to find out than all that is known.
   */
  boolean isGiven(int predicate, Value a, Value b) {
    if (PredicateCodes.isAlways(predicate) || PredicateCodes.isNever(predicate)) {
      return PredicateCodes.isAlways(predicate);
    }
    Relation relation = new Relation(PredicateCodes.toPredicate(predicate), a, b);
    return Boolean.TRUE.equals(facts.truthAt(relation, requireNonNull(root)));
  }

  boolean neverWraps(Opcode opcode, boolean signed, Value a, Value b) {
    return facts.neverOverflows(opcode, signed, a, b, root);
  }

  boolean implies(Value condition, boolean truth, Value other, boolean otherTruth) {
    Boolean implied = facts.implies(condition, truth, other);
    return implied != null && implied == otherTruth;
  }

  int floatClasses(Value value) {
    return facts.floatClasses(value, root);
  }

  boolean hasClearSign(Value value) {
    return Boolean.FALSE.equals(facts.floatSign(value, root));
  }

  boolean isNeverPoison(Value value) {
    return facts.isNotPoison(value, root);
  }

  boolean isNeverUndef(Value value) {
    return facts.isNotUndef(value, root);
  }

  boolean isNeverUndefOrPoison(Value value) {
    return facts.isNotUndefOrPoison(value, root);
  }

  boolean impliesPoison(Value value, Value implied) {
    return Poison.implies(value, implied);
  }

  void put(int slot, int lane, ApInt value) {
    results.put(slot, lane, value);
  }

  void put(int slot, int lane, SoftFloat value) {
    results.put(slot, lane, value.bits());
  }

  Constant take(int slot, int lanes, Type type) {
    return results.take(slot, lanes, type);
  }

  Value addFlags(int flags) {
    Instruction changed = requireNonNull(root);
    changed.setFlags(changed.flags() | flags);
    return changed;
  }

  Value gep(int flags, IndexPath path, Value... baseAndSingles) {
    return builder.gep(path.sourceElementType(), flags, path.operands(baseAndSingles));
  }

  Value binary(Opcode opcode, int flags, Value a, Value b) {
    return builder.binary(opcode, a, b, flags);
  }

  Value compare(int predicate, int flags, Value a, Value b) {
    if (PredicateCodes.isAlways(predicate) || PredicateCodes.isNever(predicate)) {
      return Constants.bool(Matchers.shaped(a, 1), PredicateCodes.isAlways(predicate));
    }
    return builder.compare(PredicateCodes.toPredicate(predicate), a, b, flags);
  }

  Value cast(Opcode opcode, int flags, Value value, Type type) {
    boolean extension = opcode == Opcode.ZEXT || opcode == Opcode.SEXT;
    boolean narrows = extension && type.scalarBits() < Matchers.width(value);
    return builder.cast(narrows ? Opcode.TRUNC : opcode, value, type, flags);
  }

  Value select(int flags, Value condition, Value ifTrue, Value ifFalse) {
    return builder.select(condition, ifTrue, ifFalse, flags);
  }

  Value shuffle(Value a, Value b, Value mask) {
    return builder.shuffle(a, b, (Constant) mask);
  }

  Value freeze(Value value) {
    return builder.freeze(value);
  }

  Value fneg(int flags, Value value) {
    return builder.fneg(value, flags);
  }

  Value field(Value pair, int index) {
    return builder.extractValue(pair, index);
  }

  Value call(Intrinsic intrinsic, int flags, Value... arguments) {
    if (intrinsic == Intrinsic.ABS || intrinsic == Intrinsic.CTLZ || intrinsic == Intrinsic.CTTZ) {
      Constant poisons = Constants.bool(arguments[0].context().boolType(), flags != Flags.NONE);
      return builder.intrinsic(intrinsic, Flags.NONE, arguments[0], poisons);
    }
    if (intrinsic == Intrinsic.PTRMASK) {
      Type[] overloads = {arguments[0].type(), arguments[1].type()};
      return builder.intrinsic(intrinsic, overloads, flags, arguments);
    }
    return builder.intrinsic(intrinsic, flags, arguments);
  }

  Value call(Intrinsic intrinsic, int flags, Type result, Value a, Value b) {
    return builder.intrinsic(intrinsic, new Type[] {result, a.type()}, flags, a, b);
  }
}
