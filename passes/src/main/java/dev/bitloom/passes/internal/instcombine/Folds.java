package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.passes.internal.combine.FoldTable;
import dev.bitloom.passes.internal.combine.RuleInfo;
import dev.bitloom.passes.internal.combine.algebra.FloatNarrowing;
import dev.bitloom.passes.internal.combine.algebra.FreezeFolds;
import dev.bitloom.passes.internal.combine.algebra.Inversion;
import dev.bitloom.passes.internal.combine.algebra.LowMasks;
import dev.bitloom.passes.internal.combine.algebra.Negation;
import dev.bitloom.passes.internal.combine.algebra.OperandCse;
import dev.bitloom.passes.internal.combine.algebra.Reassociation;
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
import dev.bitloom.passes.internal.combine.vector.AggregateFolds;
import dev.bitloom.passes.internal.combine.vector.BitcastFolds;
import dev.bitloom.passes.internal.combine.vector.BlendFolds;
import dev.bitloom.passes.internal.combine.vector.DemandedLanes;
import dev.bitloom.passes.internal.combine.vector.DivisorFolds;
import dev.bitloom.passes.internal.combine.vector.ElementFolds;
import dev.bitloom.passes.internal.combine.vector.Regathering;
import dev.bitloom.passes.internal.combine.vector.ShuffleFolds;
import dev.bitloom.passes.internal.combine.vector.WholeVectorFolds;
import dev.bitloom.passes.internal.rules.Rewriter;
import java.util.ArrayList;
import java.util.List;

/** Every rule and fold, in the order in which they are tried on an instruction. */
final class Folds {
  static final FoldTable TABLE = new FoldTable();

  static final RuleInfo CONSTANT_FOLD = new RuleInfo("constant-fold", "ConstantFold.java", 0);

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
    Reassociation.register(TABLE);
    OperandCse.register(TABLE);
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
}
