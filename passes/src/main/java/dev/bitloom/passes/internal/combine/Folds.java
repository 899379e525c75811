package dev.bitloom.passes.internal.combine;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.bits.BitPermutations;
import dev.bitloom.passes.internal.combine.bits.ComparePreimages;
import dev.bitloom.passes.internal.combine.bits.DemandedBits;
import dev.bitloom.passes.internal.combine.bits.FactFolds;
import dev.bitloom.passes.internal.combine.bits.FlagInference;
import dev.bitloom.passes.internal.combine.bits.FloatClassFolds;
import dev.bitloom.passes.internal.combine.bits.OverflowFolds;
import dev.bitloom.passes.internal.combine.bits.Retyping;
import dev.bitloom.passes.internal.combine.bits.TestMerging;
import dev.bitloom.passes.internal.combine.call.CallFolds;
import dev.bitloom.passes.internal.combine.flow.BooleanTrees;
import dev.bitloom.passes.internal.combine.flow.BranchFolds;
import dev.bitloom.passes.internal.combine.flow.OperationOfPhiFolds;
import dev.bitloom.passes.internal.combine.flow.OperationOfSelectFolds;
import dev.bitloom.passes.internal.combine.flow.PhiFolds;
import dev.bitloom.passes.internal.combine.flow.PhiOfOperationFolds;
import dev.bitloom.passes.internal.combine.flow.PhiSlicing;
import dev.bitloom.passes.internal.combine.flow.RecurrenceFolds;
import dev.bitloom.passes.internal.combine.flow.SelectEquivalenceFolds;
import dev.bitloom.passes.internal.combine.flow.SwappedOperandFolds;
import dev.bitloom.passes.internal.combine.memory.AllocationFolds;
import dev.bitloom.passes.internal.combine.memory.LoadFolds;
import dev.bitloom.passes.internal.combine.memory.MemoryIntrinsicFolds;
import dev.bitloom.passes.internal.combine.memory.StoreFolds;
import dev.bitloom.passes.internal.combine.memory.TableLookups;
import dev.bitloom.passes.internal.combine.normal.NormalFormFolds;
import dev.bitloom.passes.internal.combine.pointer.GepFolds;
import dev.bitloom.passes.internal.combine.pointer.NonNullUses;
import dev.bitloom.passes.internal.combine.pointer.PointerCastFolds;
import dev.bitloom.passes.internal.combine.pointer.PointerCompareFolds;
import dev.bitloom.passes.internal.combine.pointer.SelectOfGepFolds;
import dev.bitloom.passes.internal.combine.pointer.TypedPointerFolds;
import dev.bitloom.passes.internal.combine.strict.ConstrainedFolds;
import dev.bitloom.passes.internal.combine.tree.FloatNarrowing;
import dev.bitloom.passes.internal.combine.tree.FreezeFolds;
import dev.bitloom.passes.internal.combine.tree.Inversion;
import dev.bitloom.passes.internal.combine.tree.LowMasks;
import dev.bitloom.passes.internal.combine.tree.Negation;
import dev.bitloom.passes.internal.combine.tree.Regrouping;
import dev.bitloom.passes.internal.combine.tree.Twins;
import dev.bitloom.passes.internal.combine.vector.AggregateFolds;
import dev.bitloom.passes.internal.combine.vector.BitcastFolds;
import dev.bitloom.passes.internal.combine.vector.BlendFolds;
import dev.bitloom.passes.internal.combine.vector.DemandedLanes;
import dev.bitloom.passes.internal.combine.vector.DivisorFolds;
import dev.bitloom.passes.internal.combine.vector.ElementFolds;
import dev.bitloom.passes.internal.combine.vector.Regathering;
import dev.bitloom.passes.internal.combine.vector.ShuffleFolds;
import dev.bitloom.passes.internal.combine.vector.WholeVectorFolds;
import dev.bitloom.passes.internal.rules.Candidates;
import dev.bitloom.passes.internal.rules.Rewriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every rule and fold, in the order in which they are tried on an instruction. */
final class Folds {
  static final FoldTable TABLE = new FoldTable();

  private static final RuleInfo CONSTANT_FOLD =
      new RuleInfo("constant-fold", "ConstantFold.java", 0);

  static final RuleInfo SINK = new RuleInfo("sink-into-arm", "InstCombine.java", 0);

  static {
    PointerCastFolds.register(TABLE);
    GepFolds.register(TABLE);
    TypedPointerFolds.register(TABLE);
    SelectOfGepFolds.register(TABLE);
    PointerCompareFolds.register(TABLE);
    LoadFolds.register(TABLE);
    StoreFolds.register(TABLE);
    AllocationFolds.register(TABLE);
    MemoryIntrinsicFolds.register(TABLE);
    BranchFolds.register(TABLE);
    PhiFolds.register(TABLE);
    PhiOfOperationFolds.register(TABLE);
    PhiSlicing.register(TABLE);
    SelectEquivalenceFolds.register(TABLE);
    ElementFolds.register(TABLE);
    Regathering.register(TABLE);
    DemandedLanes.register(TABLE);
    BlendFolds.register(TABLE);
    DivisorFolds.register(TABLE);
    ShuffleFolds.register(TABLE);
    AggregateFolds.register(TABLE);
    BitcastFolds.register(TABLE);
    FreezeFolds.register(TABLE);
    FloatNarrowing.register(TABLE);
    Negation.register(TABLE);
    Inversion.register(TABLE);
    Regrouping.register(TABLE);
    Twins.register(TABLE);
    LowMasks.register(TABLE);
    BooleanTrees.register(TABLE);
    SwappedOperandFolds.register(TABLE);
    RecurrenceFolds.register(TABLE);
    WholeVectorFolds.register(TABLE);
    TableLookups.register(TABLE);
    NonNullUses.register(TABLE);
    OperationOfSelectFolds.register(TABLE);
    OperationOfPhiFolds.register(TABLE);
    FactFolds.register(TABLE);
    TestMerging.register(TABLE);
    ConstrainedFolds.register(TABLE);
    ComparePreimages.register(TABLE);
    OverflowFolds.register(TABLE);
    BitPermutations.register(TABLE);
    Retyping.register(TABLE);
    DemandedBits.register(TABLE);
    FloatClassFolds.register(TABLE);
    FlagInference.register(TABLE);
    NormalFormFolds.register(TABLE);
    CallFolds.register(TABLE);
  }

  private Folds() {}

  static List<RuleInfo> all() {
    List<RuleInfo> all = new ArrayList<>(TABLE.all());
    all.add(CONSTANT_FOLD);
    all.add(SINK);
    all.addAll(Rewriter.rules());
    return all;
  }

  /** An existing value that the instruction equals, else null. */
  static @Nullable Value simplify(
      Combiner combiner, Instruction instruction, Agenda agenda, Candidates rules) {
    if ((agenda.clues & Clues.HAS_NO_VARIABLE) != 0 && !combiner.isTrial()) {
      Constant folded = combiner.folder().fold(instruction);
      if (folded != null && combiner.fire(CONSTANT_FOLD)) {
        return folded;
      }
    }
    Value result = rules.simplify(combiner.rewriter, instruction);
    return result != null ? result : tryEach(agenda.simplify, combiner, instruction, agenda);
  }

  /** The result of the first rewrite that applies, as {@link Fold#apply} gives it. */
  static @Nullable Value combine(
      Combiner combiner, Instruction instruction, Agenda agenda, Candidates rules) {
    if ((agenda.clues & Clues.ON_COMPOUND) != 0 && foldOperands(combiner, instruction)) {
      return instruction;
    }
    Value result = tryEach(agenda.early, combiner, instruction, agenda);
    if (result == null && instruction.hasUses()) {
      result = rules.combine(combiner.rewriter, instruction);
    }
    return result != null ? result : tryEach(agenda.late, combiner, instruction, agenda);
  }

  private static @Nullable Value tryEach(
      FoldTable.Entry[] entries, Combiner combiner, Instruction instruction, Agenda agenda) {
    RewriteLog log = combiner.log();
    for (FoldTable.Entry entry : entries) {
      Value result = log.allows(entry.info) ? entry.fold.apply(combiner, instruction) : null;
      if (result != null) {
        if (!entry.suits(agenda.clues)) {
          throw new AssertionError(entry.info.name() + " needs fewer clues than it says");
        }
        combiner.fire(entry.info);
        return result;
      }
    }
    return null;
  }

  /** Folds the expressions among the operands, so that patterns see plain constants. */
  private static boolean foldOperands(Combiner combiner, Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof Constant operand && operand.operandCount() > 0) {
        Constant folded = combiner.folded(operand);
        if (folded != operand && combiner.fire(CONSTANT_FOLD)) {
          combiner.setOperand(instruction, i, folded);
          return true;
        }
      }
    }
    return false;
  }
}
