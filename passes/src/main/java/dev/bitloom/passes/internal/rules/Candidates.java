package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Traits;
import org.jspecify.annotations.Nullable;

/** The rules that may match the instructions that look alike to the {@link RuleIndex}. */
public final class Candidates {
  private static final int SLOT_BITS = 15;

  /** Real code repeats a few thousand looks. A race only works one out twice. */
  private static final @Nullable Candidates[] RECENT = new Candidates[1 << SLOT_BITS];

  private static final Candidates NONE =
      new Candidates(0, new int[RuleIndex.OPERANDS], new int[0], new int[0]);

  // The look: the kinds, the predicate and the root's outline, a byte each; the operands' outlines.
  private final long whole;
  private final int first;
  private final int second;
  private final int third;

  // The addresses of rules, as the index gives them.
  private final int[] simplifying;
  private final int[] combining;

  private Candidates(long whole, int[] outlines, int[] simplifying, int[] combining) {
    this.whole = whole;
    this.first = outlines[0];
    this.second = outlines[1];
    this.third = outlines[2];
    this.simplifying = simplifying;
    this.combining = combining;
  }

  /** The rules for an instruction, for as long as it and its operands stay as they are. */
  public static Candidates of(Instruction root) {
    int kind = RuleIndex.kind(root);
    if (kind == RuleTables.ANY) {
      return NONE;
    }
    int a = RuleIndex.kind(root, 0);
    int b = RuleIndex.kind(root, 1);
    int c = RuleIndex.kind(root, 2);
    int predicate = root.opcode().isCompare() ? root.predicate().ordinal() : 0;
    int own = Outlines.ofRoot(root);
    long whole = (long) (kind << 24 | a << 16 | b << 8 | c) << 16 | predicate << 8 | own;
    int first = Outlines.ofOperand(root, 0);
    int second = Outlines.ofOperand(root, 1);
    int third = Outlines.ofOperand(root, 2);
    long hash =
        (((whole * 1_000_003 + first) * 1_000_003 + second) * 1_000_003 + third)
            * 0x9E37_79B9_7F4A_7C15L;
    int slot = (int) (hash >>> -SLOT_BITS);
    Candidates known = RECENT[slot];
    if (known == null
        || known.whole != whole
        || known.first != first
        || known.second != second
        || known.third != third) {
      int code = root.opcode().isCompare() ? PredicateCodes.predicate(root, 0, 0) : -1;
      int[] outlines = {first, second, third};
      RuleIndex.Look look = new RuleIndex.Look(code, own, new int[] {a, b, c}, outlines);
      RuleIndex index = RuleIndex.of(kind);
      known = new Candidates(whole, outlines, index.select(true, look), index.select(false, look));
      RECENT[slot] = known;
    }
    return known;
  }

  /** An existing value or a constant that can replace the instruction, or null. */
  public @Nullable Value simplify(Rewriter rewriter, Instruction root) {
    return tryEach(true, rewriter, root);
  }

  /** A replacement that was built before the instruction, or null. */
  public @Nullable Value combine(Rewriter rewriter, Instruction root) {
    return tryEach(false, rewriter, root);
  }

  private @Nullable Value tryEach(boolean simplify, Rewriter rewriter, Instruction root) {
    for (int address : simplify ? simplifying : combining) {
      Value result = rewriter.apply(address >>> Character.SIZE, (char) address, root);
      if (result != null) {
        return result;
      }
    }
    if (Traits.AUDIT) {
      RuleIndex.of(RuleIndex.kind(root)).audit(simplify, rewriter, root);
    }
    return null;
  }
}
