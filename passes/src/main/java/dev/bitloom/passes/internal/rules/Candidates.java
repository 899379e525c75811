package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.RuleInfo;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rules and folds that may match the instructions that look alike to the {@link RuleIndex}. */
public final class Candidates {
  /** Whether those that were ruled out are tried all the same, to prove that they fail. */
  private static final boolean AUDIT = Boolean.getBoolean("bitloom.audit");

  private static final int SLOT_BITS = 15;

  /** Real code repeats a few thousand looks. A race only works one out twice. */
  private static final @Nullable Candidates[] RECENT = new Candidates[1 << SLOT_BITS];

  // The look: four kinds, the predicate and the root's outline; then the operands' outlines.
  private final long whole;
  private final int first;
  private final int second;
  private final int third;

  private final int[][] stages;

  private Candidates(long whole, int[] outlines, int[][] stages) {
    this.whole = whole;
    this.first = outlines[0];
    this.second = outlines[1];
    this.third = outlines[2];
    this.stages = stages;
  }

  /** Those for an instruction, for as long as it and its operands stay as they are. */
  public static Candidates of(Instruction root) {
    int kind = RuleIndex.kind(root);
    boolean isDeep = RuleIndex.isInRules(kind);
    int count = root.operandCount();
    int a = count > 0 ? RuleIndex.kind(root.operand(0)) : RuleTables.ANY;
    int b = count > 1 ? RuleIndex.kind(root.operand(1)) : RuleTables.ANY;
    int c = count > 2 ? RuleIndex.kind(root.operand(2)) : RuleTables.ANY;
    int first = count > 0 ? Outlines.ofOperand(root.operand(0), a, isDeep) : 0;
    int second = count > 1 ? Outlines.ofOperand(root.operand(1), b, isDeep) : 0;
    int third = count > 2 ? Outlines.ofOperand(root.operand(2), c, isDeep) : 0;
    boolean isCompare = root.opcode().isCompare();
    int own = Outlines.ofRoot(root, isDeep);
    long whole =
        (long) (kind << 24 | a << 16 | b << 8 | c) << 24
            | (isCompare ? root.predicate().ordinal() : 0) << 16
            | own;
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
      int code = isCompare ? PredicateCodes.predicate(root, 0, 0) : -1;
      int[] outlines = {first, second, third};
      RuleIndex.Look look = new RuleIndex.Look(code, own, new int[] {a, b, c}, outlines);
      known = new Candidates(whole, outlines, RuleIndex.of(kind).select(look));
      RECENT[slot] = known;
    }
    return known;
  }

  /** Whether no operand is an argument or an instruction. */
  public boolean hasNoVariable() {
    return (whole & RuleTables.NO_VARIABLE) != 0;
  }

  /** Whether some operand is a constant that has operands. */
  public boolean hasCompoundConstant() {
    return (whole & RuleTables.COMPOUND_CONSTANT) != 0;
  }

  /** An existing value or a constant that can replace the instruction, or null. */
  public @Nullable Value simplify(Rewriter rewriter, Instruction root) {
    return tryEach(RuleTables.SIMPLIFY, rewriter, root);
  }

  /** What replaces the instruction; itself if it was changed in place or erased; or null. */
  public @Nullable Value combine(Rewriter rewriter, Instruction root) {
    Value result = tryEach(RuleTables.EARLY, rewriter, root);
    if (result == null && root.hasUses()) {
      result = tryEach(RuleTables.COMBINE, rewriter, root);
    }
    return result != null ? result : tryEach(RuleTables.LATE, rewriter, root);
  }

  private @Nullable Value tryEach(int stage, Rewriter rewriter, Instruction root) {
    for (int address : stages[stage]) {
      Value result = rewriter.apply(address >>> Character.SIZE, (char) address, root);
      if (result != null) {
        return result;
      }
    }
    if (AUDIT) {
      audit(stage, rewriter, root);
    }
    return null;
  }

  private void audit(int stage, Rewriter rewriter, Instruction root) {
    for (int address : RuleIndex.of(RuleIndex.kind(root)).select(null)[stage]) {
      if (Arrays.stream(stages[stage]).noneMatch(tried -> tried == address)
          && rewriter.apply(address >>> Character.SIZE, (char) address, root) != null) {
        RuleInfo hidden = RuleTables.info(address >>> Character.SIZE, (char) address);
        throw new AssertionError("the index hid " + hidden.name() + " of " + hidden.place());
      }
    }
  }
}
