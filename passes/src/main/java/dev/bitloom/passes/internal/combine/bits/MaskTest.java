package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.KnownBits;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** A boolean seen as the test {@code (value & mask) == bits}, or as its opposite. */
record MaskTest(Value value, ApInt mask, ApInt bits, boolean equal) {
  /** Reads a condition with the given truth; null if it is no such test. */
  static @Nullable MaskTest of(Value condition, boolean truth) {
    Value negated = Logic.notOperand(condition);
    Value plain = negated != null ? negated : condition;
    boolean holds = truth == (negated == null);
    if (plain.opcode() == Opcode.TRUNC) {
      return new MaskTest(plain, ApInt.one(1), ApInt.one(1), holds).inward();
    }
    ApInt bound = plain.opcode() == Opcode.ICMP ? Immediates.splatInt(plain.operand(1)) : null;
    if (bound == null) {
      return null;
    }
    IntRange passing = IntRange.satisfying(plain.predicate(), bound);
    boolean inside = isAlignedBlock(passing);
    IntRange block = inside ? passing : passing.inverse();
    return isAlignedBlock(block)
        ? new MaskTest(plain.operand(0), block.span().not(), block.first(), inside == holds)
            .inward()
        : null;
  }

  private static boolean isAlignedBlock(IntRange range) {
    ApInt span = range.span();
    return !range.isEmpty()
        && !range.isFull()
        && (span.isZero() || span.isMask())
        && !range.first().intersects(span);
  }

  /**
   * The same test of the value beneath masks, shifts and truncations; one bit is tested for
   * equality.
   */
  private MaskTest inward() {
    MaskTest test = this;
    for (int i = 0; i < 3; i++) {
      MaskTest inner = test.ofOperand();
      test = inner != null ? inner : test;
    }
    return !test.equal && test.mask.isPowerOfTwo()
        ? new MaskTest(test.value, test.mask, test.bits.xor(test.mask), true)
        : test;
  }

  private @Nullable MaskTest ofOperand() {
    if (value.opcode() == Opcode.TRUNC) {
      int width = value.operand(0).type().scalarBits();
      return new MaskTest(value.operand(0), mask.zext(width), bits.zext(width), equal);
    }
    if (value.opcode() == Opcode.LSHR) {
      int amount = Demands.amount(value);
      return amount < 0 || bits.ushlOverflows(amount)
          ? null
          : new MaskTest(value.operand(0), mask.shl(amount), bits.shl(amount), equal);
    }
    ApInt kept = value.opcode() == Opcode.AND ? Immediates.splatInt(value.operand(1)) : null;
    return kept != null && bits.isSubsetOf(kept)
        ? new MaskTest(value.operand(0), mask.and(kept), bits, equal)
        : null;
  }

  /** The values of a range that pass; null if they are no range, or that cannot be seen. */
  @Nullable IntRange within(IntRange range) {
    if (range.isEmpty() || range.first().ule(range.last())) {
      return withinPrefix(range);
    }
    IntRange high = withinPrefix(IntRange.closed(range.first(), ApInt.allOnes(mask.width())));
    IntRange low = withinPrefix(IntRange.closed(ApInt.zero(mask.width()), range.last()));
    return high == null || low == null ? null : high.exactUnion(low);
  }

  /** The range fixes the highest bits. If the mask goes on from there, the pattern is a block. */
  private @Nullable IntRange withinPrefix(IntRange range) {
    KnownBits prefix = range.knownBits();
    ApInt fixed = prefix.mask().or(mask);
    ApInt first = prefix.ones().or(bits);
    boolean matches = !prefix.ones().xor(bits).intersects(prefix.mask().and(mask));
    if (matches && !fixed.negate().isPowerOfTwo()) {
      return null;
    }
    IntRange block =
        matches ? IntRange.closed(first, first.or(fixed.not())) : IntRange.empty(mask.width());
    return range.exactIntersection(equal ? block : block.inverse());
  }

  MaskTest inverse() {
    return new MaskTest(value, mask, bits, !equal);
  }

  /** Whether the two patterns disagree on a bit that both fix. */
  boolean contradicts(MaskTest other) {
    return bits.xor(other.bits).intersects(mask.and(other.mask));
  }

  /** The one test that holds just when both of these, on the same value, do; else null. */
  @Nullable MaskTest and(MaskTest other) {
    if (!equal && other.equal) {
      return other.and(this);
    }
    if (!equal) {
      // Two excluded patterns that differ in one bit make that bit irrelevant.
      ApInt difference = bits.xor(other.bits);
      return mask.equals(other.mask) && difference.isPowerOfTwo()
          ? new MaskTest(value, mask.xor(difference), bits.and(other.bits), false)
          : null;
    }
    if (contradicts(other)) {
      return other.equal ? never() : this;
    }
    ApInt extra = other.mask.andNot(mask);
    if (other.equal || extra.isPowerOfTwo()) {
      ApInt more = other.equal ? other.bits : extra.andNot(other.bits);
      return new MaskTest(value, mask.or(extra), bits.or(more), true);
    }
    return extra.isZero() ? never() : null;
  }

  private MaskTest never() {
    return new MaskTest(value, ApInt.zero(mask.width()), ApInt.zero(mask.width()), false);
  }

  int cost() {
    return mask.isZero() ? 0 : mask.isAllOnes() ? 1 : 2;
  }

  Value build(FoldingBuilder build) {
    Type type = value.type();
    if (mask.isZero()) {
      return Constants.bool(type.withScalarType(type.context().boolType()), equal);
    }
    Value masked =
        mask.isAllOnes() ? value : build.binary(Opcode.AND, value, Constants.integer(type, mask));
    return build.compare(
        equal ? Predicate.EQ : Predicate.NE, masked, Constants.integer(type, bits));
  }
}
