package dev.bitloom.analysis.internal.induction;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the integers and pointers of one loop change from one iteration to the next. The loop needs
 * one edge in and one edge back.
 */
public final class ScalarEvolution {
  private static final int MOST_DEPTH = 8;
  private static final int MOST_TERMS = 6;
  private static final int MOST_WORK = 200;

  private record Question(Value value, Opcode extension, int width) {}

  final Loop loop;
  final DataLayout layout;
  final EntryFacts entry;
  private final BasicBlock predecessor;
  private final BasicBlock latch;
  private final TripCounts counts;
  private final Map<Question, Optional<Evolution>> answers = new HashMap<>();

  /** The phi whose step is being worked out, which meanwhile stands for itself. */
  private @Nullable Phi open;

  private int work;

  public ScalarEvolution(Loop loop, ValueFacts facts, DominatorTree tree) {
    this.loop = loop;
    this.layout = loop.header().function().module().dataLayout();
    this.predecessor = requireNonNull(loop.predecessor());
    this.latch = requireNonNull(loop.latch());
    // Without a preheader, only the header knows which way the branch into the loop went.
    this.entry =
        new EntryFacts(
            facts,
            loop.preheader() != null ? predecessor.terminator() : loop.header().firstNonPhi());
    this.counts = new TripCounts(this, tree);
  }

  public TripCounts counts() {
    return counts;
  }

  /** The width in which a type's values evolve, or 0 if they are not followed. */
  int widthOf(Type type) {
    if (type.isPointer()) {
      int space = type.addressSpace();
      return layout.isNonIntegral(space) || layout.indexBits(space) != layout.pointerBits(space)
          ? 0
          : layout.indexBits(space);
    }
    return type.isInteger() ? type.scalarBits() : 0;
  }

  /** Null if the value is no linear function of the iteration. */
  public @Nullable Evolution of(Value value) {
    work = 0;
    return widthOf(value.type()) == 0
        ? null
        : evolve(value, Opcode.NONE, widthOf(value.type()), MOST_DEPTH);
  }

  /**
   * Whether an integer or a pointer is poison before it wraps round, by the flags that lead to it.
   */
  boolean isFlaggedNotToWrap(Value value, boolean signed) {
    if (value.type().isPointer()) {
      return !signed && stepsInBounds(value);
    }
    work = 0;
    return evolve(
            value,
            signed ? Opcode.SEXT : Opcode.ZEXT,
            2 * value.type().scalarBits() + 2,
            MOST_DEPTH)
        != null;
  }

  private boolean stepsInBounds(Value pointer) {
    Value base =
        pointer.opcode() == Opcode.GETELEMENTPTR && pointer.hasFlags(Flags.INBOUNDS)
            ? pointer.operand(0)
            : pointer;
    Value next =
        base instanceof Phi phi && phi.block() == loop.header() ? phi.incomingValue(latch) : null;
    return next != null
        && next.opcode() == Opcode.GETELEMENTPTR
        && next.hasFlags(Flags.INBOUNDS)
        && next.operand(0) == base
        && (pointer == base || pointer == next);
  }

  /** Whether an evolution with a constant step keeps its direction for as long as the loop runs. */
  public boolean staysInRange(Evolution evolution, boolean signed) {
    return counts.bounds().stream().anyMatch(count -> staysInRange(evolution, count, signed));
  }

  /** The same for so many iterations. */
  public boolean staysInRange(Evolution evolution, Sum count, boolean signed) {
    if (!evolution.step().isConstant()) {
      return false;
    }
    ApInt step = evolution.step().constant();
    int width = step.width();
    if (step.abs().isOne() && count.width() <= width) {
      Sum last = evolution.after(count);
      if (step.isOne()
          ? entry.isBelow(evolution.start(), last, signed, false)
          : entry.isBelow(last, evolution.start(), signed, false)) {
        return true;
      }
    }
    IntRange start = entry.range(evolution.start(), signed);
    BigInteger travel =
        step.toSigned().multiply(entry.range(count, false).unsignedMax().toUnsigned());
    BigInteger first =
        signed
            ? (step.isNegative() ? start.signedMin() : start.signedMax()).toSigned()
            : (step.isNegative() ? start.unsignedMin() : start.unsignedMax()).toUnsigned();
    BigInteger last = first.add(travel);
    return signed ? last.bitLength() < width : last.signum() >= 0 && last.bitLength() <= width;
  }

  /**
   * Whether {@code a < b} holds when the loop is entered, or {@code a <= b} if not {@code
   * strictly}.
   */
  public boolean isBelow(Sum a, Sum b, boolean signed, boolean strictly) {
    return entry.isBelow(a, b, signed, strictly);
  }

  /**
   * The evolution of a value once it is extended to a width. An extension goes through an operation
   * that does not wrap in its sense.
   */
  private @Nullable Evolution evolve(Value value, Opcode extension, int width, int depth) {
    if (value instanceof IntConstant constant) {
      return Evolution.invariant(Sum.of(constant.value()).resize(width, extension == Opcode.SEXT));
    }
    Question question = new Question(value, extension, width);
    Optional<Evolution> known = open == null ? answers.get(question) : null;
    if (known != null) {
      return known.orElse(null);
    }
    boolean isInvariant = loop.isInvariant(value);
    Evolution result =
        value != open
                && depth > 0
                && work++ < MOST_WORK
                && value.operandCount() > 0
                && (!(value instanceof Phi) || !isInvariant)
                && !Effects.mayTrap(value)
            ? takeApart(value, extension, width, depth - 1)
            : null;
    if (result != null
        && (result.start().terms().size() > MOST_TERMS
            || result.step().terms().size() > MOST_TERMS)) {
      result = null;
    }
    if (result == null
        && (isInvariant || value == open)
        && !(value instanceof UndefConstant)
        && !Effects.mayTrap(value)) {
      Sum whole =
          value instanceof NullConstant
              ? Sum.of(widthOf(value.type()), 0)
              : Sum.of(new Sum.Opaque(value), widthOf(value.type()));
      result = Evolution.invariant(whole.resize(width, extension == Opcode.SEXT));
    }
    if (result != null && isInvariant && extension == Opcode.NONE) {
      entry.noteSpelling(result.start(), value);
    }
    if (open == null && (result != null || depth == MOST_DEPTH)) {
      answers.put(question, Optional.ofNullable(result));
    }
    return result;
  }

  private @Nullable Evolution takeApart(Value value, Opcode extension, int width, int depth) {
    Opcode opcode = value.opcode();
    if (value instanceof Phi phi) {
      return phi.block() == loop.header() && open == null
          ? ofPhi(phi, extension, width, depth)
          : null;
    }
    Value first = value.operand(0);
    if (opcode == Opcode.ZEXT || (opcode == Opcode.SEXT && extension != Opcode.ZEXT)) {
      Evolution signed =
          opcode == Opcode.SEXT || (value.hasFlags(Flags.NNEG) && !loop.isInvariant(first))
              ? evolve(first, Opcode.SEXT, width, depth)
              : null;
      return signed != null || opcode == Opcode.SEXT
          ? signed
          : evolve(first, Opcode.ZEXT, width, depth);
    }
    if (extension == Opcode.NONE && widthOf(first.type()) > 0) {
      if (opcode == Opcode.TRUNC) {
        Evolution wide = evolve(first, extension, first.type().scalarBits(), depth);
        return wide == null
            ? null
            : new Evolution(wide.start().resize(width, false), wide.step().resize(width, false));
      } else if (opcode == Opcode.GETELEMENTPTR) {
        return ofAddress(value, width, depth);
      } else if ((opcode == Opcode.PTRTOINT || opcode == Opcode.BITCAST)
          && first.type().isPointer()
          && widthOf(first.type()) == width) {
        return evolve(first, extension, width, depth);
      }
    }
    boolean isDisjoint = opcode == Opcode.OR && value.hasFlags(Flags.DISJOINT);
    boolean isLinear =
        opcode == Opcode.ADD
            || opcode == Opcode.SUB
            || opcode == Opcode.MUL
            || opcode == Opcode.SHL;
    if (!isDisjoint
        && !(isLinear
            && (extension == Opcode.NONE
                || value.hasFlags(extension == Opcode.SEXT ? Flags.NSW : Flags.NUW)))) {
      return null;
    }
    Evolution left = evolve(first, extension, width, depth);
    if (opcode == Opcode.SHL) {
      return left != null
              && value.operand(1) instanceof IntConstant amount
              && amount.value().limitedValue(width) < value.type().scalarBits()
          ? left.times(Sum.of(ApInt.oneBit(width, (int) amount.longValue())))
          : null;
    }
    Evolution right = left == null ? null : evolve(value.operand(1), extension, width, depth);
    if (left == null || right == null) {
      return null;
    }
    if (opcode == Opcode.MUL) {
      return (loop.isInvariant(value) && !right.start().isConstant())
          ? null
          : right.isInvariant()
              ? left.times(right.start())
              : left.isInvariant() ? right.times(left.start()) : null;
    }
    return left.plus(opcode == Opcode.SUB ? right.times(Sum.of(width, -1)) : right);
  }

  private @Nullable Evolution ofAddress(Value gep, int width, int depth) {
    Evolution address =
        gep.sourceElementType().isScalable()
            ? null
            : evolve(gep.operand(0), Opcode.NONE, width, depth);
    Type type = gep.sourceElementType();
    for (int i = 1; address != null && i < gep.operandCount(); i++) {
      Value index = gep.operand(i);
      if (i > 1 && type instanceof StructType struct) {
        int field = (int) ((IntConstant) index).longValue();
        address =
            address.plus(Evolution.invariant(Sum.of(width, layout.fieldOffset(struct, field))));
        type = struct.field(field);
        continue;
      }
      int bits = index.type().scalarBits();
      Evolution steps =
          bits > width
              ? null
              : evolve(index, bits < width ? Opcode.SEXT : Opcode.NONE, width, depth);
      address =
          steps == null
              ? null
              : address.plus(
                  steps.times(
                      Sum.of(width, i == 1 ? layout.allocSize(type) : layout.elementStride(type))));
      type = i == 1 ? type : type.part(0);
    }
    return address;
  }

  private @Nullable Evolution ofPhi(Phi phi, Opcode extension, int width, int depth) {
    open = phi;
    Evolution self = evolve(phi, extension, width, 0);
    Evolution next = evolve(phi.incomingValue(latch), extension, width, MOST_DEPTH);
    open = null;
    Sum step = self == null || next == null ? null : next.start().minus(self.start());
    Evolution start =
        step == null || mentions(step, phi)
            ? null
            : evolve(phi.incomingValue(predecessor), extension, width, depth);
    return step == null || start == null ? null : new Evolution(start.start(), step);
  }

  private static boolean mentions(Sum sum, Value value) {
    for (Sum.Atom atom : sum.terms().keySet()) {
      if (atom instanceof Sum.Opaque opaque
          ? opaque.value() == value
          : atom instanceof Sum.Cast cast
              ? mentions(cast.operand(), value)
              : mentions(((Sum.Binary) atom).left(), value)
                  || mentions(((Sum.Binary) atom).right(), value)) {
        return true;
      }
    }
    return false;
  }
}
