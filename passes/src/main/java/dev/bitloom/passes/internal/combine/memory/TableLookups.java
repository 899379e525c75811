package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** Turns a test of an entry of a small constant table into a test of its index. */
public final class TableLookups {
  private TableLookups() {}

  public static @Nullable Value compare(Combiner combiner, Instruction compare) {
    Value tested = compare.operand(0);
    Value mask =
        tested.opcode() == Opcode.AND && tested.operand(1) instanceof Constant
            ? tested.operand(1)
            : null;
    if (!((mask == null ? tested : tested.operand(0)) instanceof MemoryAccess load)
        || load.opcode() != Opcode.LOAD
        || !load.isSimple()
        || !(compare.operand(1) instanceof Constant limit)
        || compare.type().isVector()) {
      return null;
    }
    Value gep = load.pointer();
    int position = indexPosition(gep, combiner.layout());
    long length = position < 0 ? 0 : gep.sourceElementType().elementCount();
    if (length <= 0
        || length > Long.SIZE
        || gep.operand(position).type().scalarBits() <= Byte.SIZE) {
      return null;
    }
    ConstantFold folder = combiner.folder();
    Constant[] operands = new Constant[gep.operandCount()];
    long passing = 0;
    for (int entry = 0; entry < length; entry++) {
      for (int i = 0; i < operands.length; i++) {
        operands[i] =
            i == position
                ? Constants.integer(gep.operand(i).type(), entry)
                : (Constant) gep.operand(i);
      }
      Constant address = folder.fold(gep, operands);
      Constant value = address == null ? null : folder.load(load.type(), address);
      value =
          value == null || mask == null ? value : folder.binary(Opcode.AND, value, (Constant) mask);
      if (value == null
          || !(folder.compare(compare.predicate(), value, limit) instanceof IntConstant outcome)) {
        return null;
      }
      passing |= outcome.longValue() << entry;
    }
    return testIndex(
        combiner.build(),
        gep.operand(position),
        staysInOrder(gep, combiner.layout()) ? 0 : lostBits(gep, combiner.layout()),
        passing,
        -1L >>> -length);
  }

  /** The position of the one variable index of {@code gep [n x T], @table, 0, i, ...}; else -1. */
  private static int indexPosition(Value gep, DataLayout layout) {
    boolean fits =
        gep.opcode() == Opcode.GETELEMENTPTR
            && gep.operandCount() > 2
            && gep.operand(0) instanceof GlobalVariable table
            && table.valueType() == gep.sourceElementType()
            && table.valueType() instanceof ArrayType
            && Constants.isZero(gep.operand(1))
            && (staysInOrder(gep, layout) || lostBits(gep, layout) >= 0);
    for (int i = 3; fits && i < gep.operandCount(); i++) {
      // A later index outside its own array would let the variable one leave the table's range.
      fits =
          Immediates.smallInt(gep.operand(i)) >= 0
              && Immediates.smallInt(gep.operand(i)) < GepSteps.outerType(gep, i).elementCount();
    }
    return fits ? 2 : -1;
  }

  /** A test for a set of indices that is one run, or all but one run; else null. */
  private static @Nullable Value testIndex(
      FoldingBuilder build, Value index, int lostBits, long passing, long all) {
    for (boolean inside : new boolean[] {true, false}) {
      long run = inside ? passing : ~passing & all;
      int start = run == 0 ? 0 : Long.numberOfTrailingZeros(run);
      if (((run >>> start) & ((run >>> start) + 1)) == 0) {
        int width = index.type().scalarBits();
        Value kept = Constants.integer(index.type(), ApInt.lowBits(width, width - lostBits));
        Value count = Constants.integer(index.type(), Long.bitCount(run));
        return build.compare(
            inside ? Predicate.ULT : Predicate.UGE,
            build.binary(Opcode.ADD, build.binary(Opcode.AND, index, kept), -start),
            count);
      }
    }
    return null;
  }

  /** Whether no index outside the table wraps round to an entry of it. */
  private static boolean staysInOrder(Value gep, DataLayout layout) {
    int strideBits =
        Long.SIZE - Long.numberOfLeadingZeros(layout.elementStride(gep.sourceElementType()));
    return gep.hasFlags(Flags.INBOUNDS)
        || gep.operand(2).type().scalarBits() + strideBits
            <= layout.indexBits(gep.type().addressSpace());
  }

  /**
   * How many high bits of the index do not reach the address; negative if the stride is no shift.
   */
  private static int lostBits(Value gep, DataLayout layout) {
    long stride = layout.elementStride(gep.sourceElementType());
    return Long.bitCount(stride) == 1 && gep.operand(2).type() == layout.indexType(gep.type())
        ? Long.numberOfTrailingZeros(stride)
        : -1;
  }
}
